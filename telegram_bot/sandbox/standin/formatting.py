"""Telegram's HTML, parsed to text and entities as strictly as Telegram parses it."""

import re
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from telegram_bot.sandbox.standin.errors import ApiError, bad_request
from telegram_bot.sandbox.standin.model import Entity, User
from tutor.text import length

ENTITY_LIMIT = 100  # Telegram drops the rest without a word

_TAGS = {
    **dict.fromkeys(("b", "strong"), "bold"),
    **dict.fromkeys(("i", "em"), "italic"),
    **dict.fromkeys(("u", "ins"), "underline"),
    **dict.fromkeys(("s", "strike", "del"), "strikethrough"),
    **dict.fromkeys(("span", "tg-spoiler"), "spoiler"),
    "a": "text_link",
    "code": "code",
    "pre": "pre",
    "blockquote": "blockquote",
    "tg-time": "date_time",
}
_NAME = re.compile(r"</?([^\s>]*)")
_ATTRIBUTE = re.compile(r"""\s+([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([a-zA-Z0-9.-]+)))?""")
_TAG_END = re.compile(r"\s*>")
_ESCAPE = re.compile(r"&(?:(lt|gt|amp|quot)(?![a-zA-Z])|#([0-9]{1,7})|#x([0-9a-fA-F]{1,6}));?")
_NAMED = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
_USER_LINK = re.compile(r"tg://user\?id=([0-9]{1,18})")
_COMMAND = re.compile(r"(?<![\w/<>])/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?(?![\w/<>])")
_URL = re.compile(r"""(?<![\w@./])(?:https?://|t\.me/)[^\s<>"«»]*[^\s<>"«».,:;'?!)]""")
_UNIX_TIME = re.compile(r"[1-9][0-9]{0,9}")
_TIME_FORMAT = re.compile(r"r|w?[dD]?[tT]?")
_OPAQUE = ("code", "pre", "text_link", "text_mention")  # nothing is detected inside these
_BLANK = " \t\r\n"


def detect(text: str) -> tuple[Entity, ...]:
    """The `/commands` and bare links that Telegram marks in any text, in order."""
    if "/" not in text:
        return ()
    links = _find("url", _URL, text)
    commands = _apart(_find("bot_command", _COMMAND, text), links)
    return tuple(sorted([*links, *commands], key=_outermost_first))


def _find(kind: str, pattern: re.Pattern[str], text: str) -> list[Entity]:
    return [
        Entity(kind, length(text[: found.start()]), length(found[0]))
        for found in pattern.finditer(text)
    ]


def _apart(entities: Iterable[Entity], others: list[Entity]) -> list[Entity]:
    """The entities that overlap none of the others."""
    return [
        one
        for one in entities
        if not any(
            one.offset < other.offset + other.length and other.offset < one.offset + one.length
            for other in others
        )
    ]


def parse(
    source: str, parse_mode: str | None, users: Mapping[int, User]
) -> tuple[str, tuple[Entity, ...]]:
    """The text that a user sees, trimmed, and its entities, outermost first."""
    if parse_mode and parse_mode.lower() != "html":
        raise bad_request("unsupported parse_mode")
    whole, marked = _parse_html(source, users) if parse_mode else (source, [])
    text = whole.strip(_BLANK)
    cut, size = len(whole) - len(whole.lstrip(_BLANK)), length(text)
    entities = []
    for entity in marked:
        start, end = max(entity.offset - cut, 0), min(entity.offset + entity.length - cut, size)
        if start < end:
            entities.append(replace(entity, offset=start, length=end - start))
    entities.sort(key=_outermost_first)
    del entities[ENTITY_LIMIT:]
    if detected := detect(text):
        entities += _apart(detected, [entity for entity in entities if entity.type in _OPAQUE])
        entities.sort(key=_outermost_first)
    return text, tuple(entities)


def _outermost_first(entity: Entity) -> tuple[int, int]:
    return entity.offset, -entity.length


def _parse_html(source: str, users: Mapping[int, User]) -> tuple[str, list[Entity]]:
    pieces: list[str] = []
    entities: list[Entity] = []
    opened: list[tuple[str, dict[str, str], int]] = []
    at = units = 0
    while True:
        tag = _NAME.search(source, at)
        pieces.append(_unescape(source[at : tag.start() if tag else None]))
        units += length(pieces[-1])
        if tag is None:
            break
        name, closing = tag[1].lower(), tag[0].startswith("</")
        if not closing and name not in _TAGS:
            raise _refusal(f'Unsupported start tag "{name}"', tag)
        at, attributes = tag.end(), {}
        while not closing and (found := _ATTRIBUTE.match(source, at)):
            attributes[found[1].lower()] = _unescape(found[2] or found[3] or found[4] or "")
            at = found.end()
        if not (end := _TAG_END.match(source, at)):
            raise _refusal(f"Unclosed {'end' if closing else 'start'} tag", tag)
        at = end.end()
        if not closing:
            if name == "span" and attributes.get("class") != "tg-spoiler":
                raise _refusal('Tag "span" must have class "tg-spoiler"', tag)
            opened.append((name, attributes, units))
            continue
        if not opened:
            raise _refusal("Unexpected end tag", tag)
        expected, attributes, start = opened.pop()
        if name and name != expected:
            raise _refusal(
                "Unmatched end tag", tag, f', expected "</{expected}>", found "</{name}>"'
            )
        if entity := _entity(Entity(_TAGS[expected], start, units - start), attributes, users):
            entities.append(entity)
    if opened:
        reason = f'Can\'t find end tag corresponding to start tag "{opened[-1][0]}"'
        raise bad_request(f"can't parse entities: {reason}")
    return "".join(pieces), entities[::-1]


def _entity(entity: Entity, attributes: dict[str, str], users: Mapping[int, User]) -> Entity | None:
    if entity.type == "blockquote" and "expandable" in attributes:
        return replace(entity, type="expandable_blockquote")
    if entity.type == "date_time":
        return _date_time(entity, attributes.get("unix", ""), attributes.get("format", ""))
    if entity.type != "text_link":
        return entity
    url = attributes.get("href", "")
    if link := _USER_LINK.fullmatch(url):
        user = users.get(int(link[1]))
        return replace(entity, type="text_mention", user=user) if user else None
    return replace(entity, url=url) if url.startswith(("http://", "https://", "tg://")) else None


def _date_time(entity: Entity, unix: str, form: str) -> Entity:
    if not _UNIX_TIME.fullmatch(unix):
        raise bad_request("can't parse entities: Invalid Unix time specified")
    if not _TIME_FORMAT.fullmatch(form):
        raise bad_request("can't parse entities: Invalid date format specified")
    return replace(entity, unix_time=int(unix), date_time_format=form or None)


def _refusal(what: str, tag: re.Match[str], detail: str = "") -> ApiError:
    offset = len(tag.string[: tag.start()].encode())
    return bad_request(f"can't parse entities: {what} at byte offset {offset}{detail}")


def _unescape(text: str) -> str:
    return _ESCAPE.sub(_character, text) if "&" in text else text


def _character(found: re.Match[str]) -> str:
    if found[1]:
        return _NAMED[found[1]]
    code = int(found[2]) if found[2] else int(found[3], 16)
    if 0xD800 <= code <= 0xDFFF:
        raise bad_request("text must be encoded in UTF-8")
    return chr(code) if 0 < code <= 0x10FFFF else found[0]
