"""The chat page over HTTP, served to its own origin only."""

import re
from importlib.resources import files

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from telegram_bot.app.server import PATH, Mount
from telegram_bot.sandbox.actions import ACTIONS
from telegram_bot.sandbox.session import Session
from telegram_bot.sandbox.standin import NotPossible
from tutor.text import DEFAULT_LANGUAGE, LANGUAGES, data

BODY_LIMIT = 64 * 1024

_SESSION = web.AppKey("session", Session)
_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?")  # any port, as it may be forwarded
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_STATIC = {
    file.name: file
    for file in (files("telegram_bot.sandbox") / "static").iterdir()
    if file.name.rpartition(".")[2] in _TYPES
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-src 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def application(session: Session, mount: Mount | None = None) -> web.Application:
    app = web.Application(middlewares=[_own_origin], client_max_size=BODY_LIMIT)
    app[_SESSION] = session
    app.add_routes(
        [
            web.get("/", _static),
            web.get("/static/{name}", _static),
            web.get("/words", _words),
            web.get("/photo/{chat:-?[0-9]{1,18}}/{message:[0-9]{1,18}}", _photo),
            web.post("/api/{action}", _act),
        ]
    )
    if mount:
        app.router.add_get(PATH, mount.handle)
    return app


@web.middleware
async def _own_origin(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Host stops DNS rebinding; Origin, which browsers put on every POST, stops other sites."""
    host = request.headers.get("Host", "")
    own = f"http://{host}"
    origin = request.headers.get("Origin", own if request.method in ("GET", "HEAD") else None)
    if not _HOST.fullmatch(host.lower()) or origin != own:
        response: web.StreamResponse = _refusal(403, "foreign")
    else:
        response = await handler(request)
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


async def _static(request: web.Request) -> web.Response:
    name = request.match_info.get("name", "index.html")
    if name not in _STATIC:
        return _refusal(404, "not_found")
    kind = _TYPES[name.rpartition(".")[2]]
    return web.Response(body=_STATIC[name].read_bytes(), content_type=kind, charset="utf-8")


async def _words(_: web.Request) -> web.Response:
    return _json({language: data(language, "sandbox") for language in LANGUAGES})


async def _photo(request: web.Request) -> web.Response:
    chat = request.app[_SESSION].world.chats.get(int(request.match_info["chat"]))
    message = chat.messages.get(int(request.match_info["message"])) if chat else None
    if message is None or message.photo is None:
        return _refusal(404, "not_found")
    return web.Response(body=message.photo.content, content_type=message.photo.mime)


async def _act(request: web.Request) -> web.Response:
    kind = ACTIONS.get(request.match_info["action"])
    if kind is None:
        return _refusal(404, "not_found")
    try:
        action = msgspec.json.decode(await request.read(), type=kind)
    except web.HTTPRequestEntityTooLarge:
        return _refusal(413, "too_long")
    except (msgspec.DecodeError, ValueError) as error:
        return _refusal(400, "bad_request", detail=str(error))
    try:
        return _json(await action.run(request.app[_SESSION]))
    except NotPossible as error:
        return _refusal(400, str(error))


def _refusal(status: int, key: str, **more: str) -> web.Response:
    """The page words `error` in its player's language; `message` is for anyone else."""
    message = data(DEFAULT_LANGUAGE, "sandbox")["errors"][key]
    return _json({"error": key, "message": message, **more}, status)


def _json(value: object, status: int = 200) -> web.Response:
    body = msgspec.json.encode(value)
    return web.Response(status=status, body=body, content_type="application/json")
