"""The settings message, and what each of its buttons can be set to."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import asdict

from engine import OFICIAL, PRESETS, START_DICE, HouseRules
from telegram_bot.screens.buttons import Tap, button, label, rows
from telegram_bot.store.jobs import Button, Page
from telegram_bot.store.records import Chat, Pace
from tutor import rulebook
from tutor.players import Level
from tutor.text import LANGUAGES, data, say

_SWITCH = {"1": True, "0": False}

# Each key's values, by how callback data writes them, in the order that tapping goes through them.
OPTIONS: dict[str, Mapping[str, Any]] = {
    "preset": PRESETS,
    **{key: _SWITCH for key, value in asdict(OFICIAL).items() if isinstance(value, bool)},
    "max_dice": {"": None, **{str(n): n for n in (START_DICE, 6, 7)}},
    "start_dice": {str(n): n for n in (START_DICE, 4, 3, 2)},
    "pace": {pace: pace for pace in Pace},
    "rival": {level: level for level in Level},
    "hints": _SWITCH,
    "tutor": _SWITCH,
    "lang": {lang: lang for lang in LANGUAGES},
}
DONE = "done"


def current(chat: Chat, lang: str) -> dict[str, Any]:
    """The value of every key of `OPTIONS`."""
    settings = chat.settings
    return asdict(settings.rules) | {
        "preset": settings.rules,
        "pace": settings.pace,
        "rival": chat.rival,
        "hints": settings.hints,
        "tutor": chat.tutor,
        "lang": lang,
    }


def panel(chat: Chat, lang: str, clock: float, running: bool, done: bool = False) -> Page:
    rules, now, private = chat.settings.rules, current(chat, lang), chat.id > 0
    language = data(lang, "words")["name"]
    text = say(
        lang,
        "settings.done" if done else "settings.panel",
        preset=rules.preset,
        house=[
            rulebook.house_line(lang, key, rules)
            for key in (rules.changed() if done else HouseRules.__struct_fields__)
        ],
        now=now,
        clock=None if private else clock,
        language=language,
        running=running,
    )
    if done:
        return Page(text)

    def cycle(key: str, text: str) -> Button:
        codes, values = list(OPTIONS[key]), list(OPTIONS[key].values())
        following = (values.index(now[key]) + 1) % len(codes) if now[key] in values else 0
        return button(text, Tap.SETTING, chat.panel, key, codes[following])

    presets = [
        button(
            label(lang, "preset", name=name, on=p == rules), Tap.SETTING, chat.panel, "preset", name
        )
        for name, p in PRESETS.items()
    ]
    house = [cycle(k, rulebook.house_label(lang, k, rules)) for k in HouseRules.__struct_fields__]
    others = [
        cycle(key, label(lang, "setting", name=key, value=language if key == "lang" else now[key]))
        for key in ("rival" if private else "pace", "hints", "tutor", "lang")
    ]
    close = button(label(lang, "done"), Tap.SETTING, chat.panel, DONE, "")
    return Page(text, [presets, *rows(house, 2), *rows(others, 2), [close]])
