"""Rendering `templates/`. A sentence is a macro: `say("es", "board.turn", name=...)`."""

import html
import re
import time
import tomllib
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

DEFAULT_LANGUAGE = "es"
LANGUAGES = tuple(
    sorted(
        (
            folder.name
            for folder in files("templates").iterdir()
            if (folder / "words.toml").is_file()
        ),
        key=lambda lang: (lang != DEFAULT_LANGUAGE, lang),
    )
)
POPUP_LIMIT = 200

_TAG = re.compile(r"<[^>]*>")
_BLANK_LINES = re.compile(r"\n{3,}")


def keycaps(dice: Iterable[int]) -> str:
    """Dice as keycap digits, which mean dice and nothing else."""
    return "".join(f"{die}\ufe0f\u20e3" for die in dice)


@cache
def _environment(lang: str) -> Environment:
    """Rooted at the language's folder, so that templates import each other without naming it."""
    environment = Environment(
        loader=PackageLoader("templates", lang),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters["keycaps"] = keycaps
    environment.filters["utc"] = lambda moment, form: time.strftime(form, time.gmtime(moment))
    environment.filters["day"] = lambda moment: datetime.fromtimestamp(moment, UTC)
    return environment


@cache
def _macro(lang: str, key: str) -> Callable[..., str]:
    page, _, name = key.rpartition(".")
    macro: Callable[..., str] = getattr(_environment(lang).get_template(f"{page}.j2").module, name)
    return macro


def load(*pages: str) -> None:
    """Compile these pages in every language now, rather than at their first use."""
    for lang in LANGUAGES:
        for page in pages:
            _ = _environment(lang).get_template(f"{page}.j2").module


def say(lang: str, key: str, /, **values: object) -> Markup:
    """Render macro NAME of `templates/LANG/PAGE.j2`, for `key` "PAGE.NAME", as Telegram's HTML.

    Values are escaped unless they are `Markup`, such as the result of another `say`.
    """
    return Markup(_BLANK_LINES.sub("\n\n", str(_macro(lang, key)(**values)).strip()))


def plain(text: str) -> str:
    """Rendered HTML as bare text, for pop-ups, buttons and terminals."""
    return html.unescape(_TAG.sub("", str(text)))


def length(text: str) -> int:
    """The length of bare text as Telegram counts it, in UTF-16 code units."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


@cache
def data(lang: str, name: str) -> dict[str, Any]:
    """The contents of `templates/LANG/NAME.toml`."""
    return tomllib.loads((files("templates") / lang / f"{name}.toml").read_text(encoding="utf-8"))
