"""Finding a time zone by what people call it."""

import re
from functools import cache
from zoneinfo import available_timezones

from telegram_bot.screens.quiet import zone_name
from tutor.parse import fold
from tutor.text import LANGUAGES, data

OFFSET = re.compile(r"(?:utc|gmt) ?([+-]) ?0?([0-9]{1,2})(?::00)?")


def find(place: str) -> str | None:
    """By its IANA name, its city, its offset, or its name on our buttons."""
    if offset := OFFSET.search(place):
        place = f"utc{offset[1]}{offset[2]}"
    return _zones().get(_key(place))


def exists(zone: str) -> bool:
    return zone in _zones().values()


def _key(name: str) -> str:
    return re.sub(r"[ _]|\bde\b", "", fold(name))


@cache
def _zones() -> dict[str, str]:
    known = sorted(zone for zone in available_timezones() if "/" in zone or zone == "UTC")
    named = [
        (name, zone) for lang in LANGUAGES for zone, name in data(lang, "options")["zones"].items()
    ]
    pairs = [
        *((zone, zone) for zone in known),
        *((zone_name(zone), zone) for zone in known),
        *named,
    ]
    return {_key(name): zone for name, zone in pairs}
