"""/silencio: a person's quiet hours, set by buttons or as `23-8 Madrid`."""

import re
import time

from telegram_bot.chat import zones
from telegram_bot.chat.context import Context
from telegram_bot.chat.wishes import meanings
from telegram_bot.screens.quiet import OFF, ON, USUAL, panel
from telegram_bot.tables.commands import SetQuietHours
from telegram_bot.tables.quiet import DAY_MINUTES, LONGEST_HOURS, QuietHours
from tutor.parse import fold

MAX_TEXT = 100

_TIME = r"([0-9]{1,2})(?:[:.h]([0-5][0-9]))? ?(?:([ap])\.? ?m\b\.?|h(?:rs?|oras?)?\b\.?)?"
_SPAN = re.compile(rf"[^0-9]*?{_TIME}[^0-9]+?{_TIME}(?![0-9])(.*)")


def quiet(ctx: Context, text: str) -> None:
    if not ctx.private:
        ctx.lead_to_private("quiet", "quiet")
        return
    hours, words = ctx.chat.quiet or USUAL, fold(text[:MAX_TEXT]).replace("−", "-").strip()
    if meanings("quiet").get(words) == "off":
        _set(ctx, None)
    elif words:
        _set(ctx, hours := _read(ctx, words, hours))
    page = panel(ctx.lang, ctx.user, hours, ON if ctx.chat.quiet else OFF, time.time())
    ctx.post(page.text, page.keyboard)


def tap_quiet(ctx: Context, page: str, start: str, end: str, zone: str) -> None:
    if not ctx.private or max(int(start), int(end)) >= DAY_MINUTES or not zones.exists(zone):
        raise ctx.decline("old_button")
    hours = QuietHours(int(start), int(end), zone)
    _set(ctx, None if int(page) == OFF else hours)
    shown = panel(ctx.lang, ctx.user, hours, int(page), time.time())
    ctx.edit(shown.text, shown.keyboard)


def _set(ctx: Context, hours: QuietHours | None) -> None:
    if hours and not hours.allowed:
        raise ctx.decline("quiet_too_long", limit=LONGEST_HOURS)
    if hours == ctx.chat.quiet:
        return
    ctx.chat.quiet = hours
    ctx.store.chats.save(ctx.chat)
    for table in ctx.store.tables.open_for(ctx.user):
        if table.plays(ctx.user):
            ctx.run(table, SetQuietHours(ctx.user, hours))


def _read(ctx: Context, words: str, old: QuietHours) -> QuietHours:
    """Hours, a place, or both."""
    start, end, place = old.start, old.end, words
    if span := None if zones.OFFSET.fullmatch(words) else _SPAN.fullmatch(words):
        start, end, place = (
            _minutes(ctx, *span.groups()[:3]),
            _minutes(ctx, *span.groups()[3:6]),
            span[7],
        )
        # "De 11 a 8" is said of the night.
        if not span[3] and 7 * 60 <= start < 13 * 60 and end < start:
            start = (start + 12 * 60) % DAY_MINUTES
    if not zones.OFFSET.search(place):
        named = re.findall(r"[\w/]+", place)
        place = " ".join(word for word in named if meanings("quiet").get(word) != "filler")
    if (zone := zones.find(place) if place else old.zone) is None:
        raise ctx.decline("unknown_zone" if span else "which_quiet")
    return QuietHours(start, end, zone)


def _minutes(ctx: Context, hour: str, minute: str | None, half: str | None) -> int:
    if int(hour) > (12 if half else 24):
        raise ctx.decline("which_quiet")
    hours = int(hour) % 12 + 12 * (half == "p") if half else int(hour) % 24
    return 60 * hours + int(minute or 0)
