"""The message on which a person sets their quiet hours. Every button holds the whole setting."""

from datetime import datetime
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from telegram_bot.screens.buttons import Tap, button, close, label, rows
from telegram_bot.store.jobs import Button, Page
from telegram_bot.tables.quiet import DAY_MINUTES, QuietHours
from tutor.text import data, say

OFF, ON, ZONES = range(3)
USUAL = QuietHours(23 * 60, 8 * 60, "America/Santiago")


def panel(lang: str, user: int, hours: QuietHours, page: int, now: float) -> Page:
    def key(text: str, page: int, **changed: object) -> Button:
        new = replace(hours, **changed)
        return button(text, Tap.QUIET, page, new.start, new.end, new.zone)

    zones: dict[str, str] = data(lang, "options")["zones"]
    local = datetime.fromtimestamp(now, ZoneInfo(hours.zone))
    text = say(
        lang,
        "settings.quiet",
        on=page != OFF,
        hours=hours,
        zone=zones.get(hours.zone) or zone_name(hours.zone),
        local=local.hour * 60 + local.minute,
    )
    if page == ZONES:
        return Page(text, rows([key(name, ON, zone=zone) for zone, name in zones.items()], 3))
    if page == OFF:
        return Page(text, [[key(label(lang, "quiet_on", hours=hours), ON)], [close(lang, user)]])
    shifts = [
        [
            key(label(lang, "quiet_edge", edge=edge, minute=minute), ON, **{edge: minute})
            for minute in ((getattr(hours, edge) + by) % DAY_MINUTES for by in (-60, 60))
        ]
        for edge in ("start", "end")
    ]
    last = [key(label(lang, "quiet_zone"), ZONES), key(label(lang, "quiet_off"), OFF)]
    return Page(text, [*shifts, last, [close(lang, user, "done")]])


def zone_name(zone: str) -> str:
    """IANA writes fixed offsets with the opposite sign."""
    if zone.startswith("Etc/GMT"):
        return f"UTC{-int(zone.removeprefix('Etc/GMT') or 0):+}"
    return zone.rpartition("/")[2].replace("_", " ")
