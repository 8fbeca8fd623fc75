"""The settings message, and what each of its buttons can be set to."""

from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup
from msgspec.structs import asdict, replace

from engine import OFICIAL, PRESETS, START_DICE, HouseRules
from telegram_bot.screens.buttons import Tap, button, command, label, rows
from telegram_bot.store.chats import Chat
from telegram_bot.store.jobs import Button, Page
from telegram_bot.tables import timing
from telegram_bot.tables.model import Pace, Settings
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
    "pictures": _SWITCH,
    "lang": {lang: lang for lang in LANGUAGES},
}
DONE = "done"


def current(chat: Chat, settings: Settings, lang: str) -> dict[str, Any]:
    """The value of every key of `OPTIONS`."""
    return asdict(settings.rules) | {
        "preset": with_five_dice(settings.rules),
        "pace": settings.pace,
        "rival": chat.rival,
        "hints": settings.hints,
        "tutor": chat.tutor,
        "pictures": chat.pictures,
        "lang": lang,
    }


def with_five_dice(rules: HouseRules) -> HouseRules:
    """A short game is still played by its preset."""
    return replace(rules, start_dice=START_DICE)


def value_label(lang: str, key: str, now: Mapping[str, Any], rules: HouseRules, live: float) -> str:
    """A setting with its value, as on its button."""
    if key in HouseRules.__struct_fields__:
        return rulebook.house_label(lang, key, rules)
    value = now[key]
    if key == "preset":
        value = value.preset
    elif key == "pace":
        value = timing.turn_seconds(value, live)
    elif key == "lang":
        value = data(lang, "words")["name"]
    return label(lang, "setting", name=key, value=value)


def panel(
    chat: Chat,
    settings: Settings,
    lang: str,
    *,
    owner: int,
    live: float,
    running: bool,
    changes: Sequence[Markup] = (),
    done: bool = False,
) -> Page:
    """`settings` are those of the open lobby, if there is one, and otherwise the chat's."""
    rules, now, private = settings.rules, current(chat, settings, lang), chat.id > 0
    text = say(
        lang,
        "settings.panel",
        done=done,
        preset=now["preset"].preset,
        house=[
            rulebook.house_line(lang, key, rules)
            for key in (rules.changed() if done else HouseRules.__struct_fields__)
        ],
        now=now,
        clock=timing.turn_seconds(settings.pace, live),
        private=private,
        language=data(lang, "words")["name"],
        running=running,
        changes=changes,
    )
    if done:
        return Page(text)

    def cycle(key: str) -> Button:
        options = {p: p for p in timing.paces(live)} if key == "pace" else OPTIONS[key]
        codes, values = list(options), list(options.values())
        following = (values.index(now[key]) + 1) % len(codes) if now[key] in values else 0
        text = value_label(lang, key, now, rules, live)
        return button(text, Tap.SETTING, owner, key, codes[following])

    presets = [
        button(
            label(lang, "preset", name=name, on=p == now["preset"]),
            Tap.SETTING,
            owner,
            "preset",
            name,
        )
        for name, p in PRESETS.items()
    ]
    keys = [*HouseRules.__struct_fields__, "pace", "hints", "tutor", "pictures"]
    others = [*map(cycle, [*keys, "rival", "lang"] if private else [*keys, "lang"])]
    last = [command(lang, "quiet")] if private else []
    last.append(button(label(lang, "done"), Tap.SETTING, owner, DONE, ""))
    return Page(text, [presets, *rows(others, 2), last])
