"""Reading the words after a command that opens a table: `/cacho privado corto 12 h`."""

import re
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from engine import MAX_PLAYERS
from telegram_bot.chat.context import Context
from telegram_bot.screens.lobby import SHORT_DICE
from telegram_bot.tables import timing
from telegram_bot.tables.model import Pace, Settings
from tutor.parse import fold
from tutor.players import Level
from tutor.text import LANGUAGES, data, say

_SECONDS = {"seconds": 1, "minutes": 60, "hours": 3600}


class Wishes(NamedTuple):
    """What the words after a command ask of a new table."""

    settings: Settings
    private: bool
    computers: list[Level]


def read_wishes(ctx: Context, text: str) -> Wishes:
    """In a group, words that mean nothing here are chatter."""
    settings, private, computers = ctx.chat.settings, False, []
    paces = {timing.turn_seconds(pace, ctx.runtime.live_seconds): pace for pace in Pace}
    for number, word in re.findall(
        r"(?:([0-9]{1,5}) ?)?([^\W\d]+)", fold(re.sub(r"@\w+", "", text))
    ):
        meaning = meanings("table").get(word)
        if level := levels().get(word):
            computers.append(level)
        elif meaning == "private":
            private = True
        elif meaning == "short":
            settings = replace(settings, rules=replace(settings.rules, start_dice=SHORT_DICE))
        elif number and meaning in _SECONDS:
            if (pace := paces.get(int(number) * _SECONDS[meaning])) is None:
                raise ctx.decline("unknown_clock")
            settings = replace(settings, pace=pace)
        elif ctx.private:
            raise ctx.decline("unknown_wish")
    if len(computers) >= MAX_PLAYERS:
        raise ctx.decline("table_full", limit=MAX_PLAYERS)
    return Wishes(settings, private or settings.pace.slow, computers)


@cache
def meanings(section: str) -> dict[str, str]:
    """By word, its key in that section of any language's `options.toml`."""
    return {
        word: meaning
        for lang in LANGUAGES
        for meaning, words in data(lang, "options")[section].items()
        for word in words.split()
    }


@cache
def levels() -> dict[str, Level]:
    return {
        fold(say(lang, "words.level", key=level)): level for lang in LANGUAGES for level in Level
    }
