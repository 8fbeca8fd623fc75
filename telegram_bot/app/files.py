"""The page, its scripts and its words, each with the headers that keep it to this origin."""

import hashlib
from functools import cache
from importlib.resources import files
from typing import NamedTuple
from urllib.parse import urlsplit

import msgspec
from aiohttp import web

from tutor.text import DEFAULT_LANGUAGE, LANGUAGES, data

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


class File(NamedTuple):
    body: bytes
    kind: str

    @property
    def tag(self) -> str:
        return f'"{hashlib.sha256(self.body).hexdigest()[:16]}"'


@cache
def everything() -> dict[str, File]:
    """By what follows `/app` in a path."""
    found = {
        "" if file.name == "index.html" else f"/{file.name}": File(file.read_bytes(), kind)
        for file in (files("telegram_bot.app") / "static").iterdir()
        if (kind := _TYPES.get(file.name.rpartition(".")[2]))
    }
    for lang in LANGUAGES:
        words = msgspec.json.encode({"lang": lang, **data(lang, "live")})
        found[f"/words/{lang}"] = File(words, "application/json")
    return found


def serve(request: web.Request, name: str, public_url: str) -> web.Response:
    if name.startswith("/words/") and name not in everything():
        name = f"/words/{DEFAULT_LANGUAGE}"
    if (file := everything().get(name)) is None:
        raise web.HTTPNotFound
    # Older WebViews do not count a socket to the page's own host as 'self'.
    socket = "wss://" + urlsplit(public_url).netloc.rpartition("@")[2].encode("idna").decode()
    headers = {
        "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
        f"img-src 'self'; connect-src 'self' {socket}; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'self' https://web.telegram.org",
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-cache",
        "ETag": file.tag,
    }
    if file.tag in request.headers.get("If-None-Match", ""):
        return web.Response(status=304, headers=headers)
    return web.Response(body=file.body, content_type=file.kind, charset="utf-8", headers=headers)
