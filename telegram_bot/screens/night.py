"""A planned game's messages, and those of /avisame."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from enum import StrEnum

from markupsafe import Markup

from engine import MAX_PLAYERS
from telegram_bot.club import plans
from telegram_bot.club.plans import Guest, Plan, Reply
from telegram_bot.screens.buttons import button, label, private_link, rows
from telegram_bot.screens.quiet import zone_name
from telegram_bot.store.jobs import Button, Keyboard, Page, Style
from telegram_bot.store.nights import Night
from tutor.text import data, plain, say

BELL_LINK = "bell"
STAMP = "%Y%m%d%H%M"
DAYS_OFFERED = 8
HOURS_OFFERED = (12, 16, 17, 18, 19, 19.5, 20, 20.5, 21, 21.5, 22, 23)
# Telegram notifies only the first 50 people whom a message mentions.
NAMES_SHOWN = 50


class Verb(StrEnum):
    NIGHT = "N"  # planned game, what to do, its value
    BELL = "NB"  # group, 1 for on


def week(plan: Plan) -> str:
    return f"{plan.wall:%Y%m%d}"


def _label(lang: str, what: str, value: object = "", **v: object) -> str:
    return plain(say(lang, "night.button", what=what, value=value, v=v))


def _key(
    lang: str, night: Night, what: str, value: object = "", style: Style | None = None, **v: object
) -> Button:
    return button(_label(lang, what, value, **v), Verb.NIGHT, night.id, what, value, style=style)


def _zone(plan: Plan, lang: str) -> str:
    return str(data(lang, "options")["zones"].get(plan.zone) or zone_name(plan.zone))


def notice(night: Night, lang: str, now: float) -> Page:
    plan = night.plan
    if plan.step is None:
        text = say(
            lang,
            "night.draft",
            plan=plan,
            zone=_zone(plan, lang),
            day=night.day,
            readings=night.readings,
        )
        return Page(text, _drafting(night, lang, plans.wall_clock(now, plan.zone)))
    going = plan.replying(Reply.YES)
    text = say(
        lang,
        "night.planned",
        plan=plan,
        zone=_zone(plan, lang),
        replies={reply: [guest.name for guest in plan.replying(reply)] for reply in Reply},
        shown=NAMES_SHOWN,
        crowded=not plan.tournament and len(going) > MAX_PLAYERS,
        cancelling=night.notice.page == "cancel",
    )
    if night.notice.page == "cancel":
        keep = Button(label(lang, "rather_not"), _key(lang, night, "keys").data)
        ways = ("skip", "cancel") if plan.weekly else ("cancel",)
        harms = [_key(lang, night, way, week(plan), "danger", weekly=plan.weekly) for way in ways]
        return Page(text, [_answers(night, lang), harms, [keep]])
    return Page(
        text,
        [
            _answers(night, lang),
            [_key(lang, night, "another"), _key(lang, night, "keys", "cancel")],
        ],
    )


def _answers(night: Night, lang: str) -> list[Button]:
    styles: dict[Reply, Style] = {Reply.YES: "success"}
    return [
        _key(lang, night, "reply", f"{reply}-{week(night.plan)}", styles.get(reply), reply=reply)
        for reply in Reply
    ]


def _drafting(night: Night, lang: str, now: datetime) -> Keyboard:
    plan, discard = night.plan, _key(lang, night, "discard")
    zone, other_day = _key(lang, night, "keys", "zones"), _key(lang, night, "day")
    if night.notice.page == "zones":
        named: dict[str, str] = data(lang, "options")["zones"]
        keys = [button(name, Verb.NIGHT, night.id, "zone", key) for key, name in named.items()]
        return [*rows(keys, 3), [_key(lang, night, "keys")]]
    if plan.wall:
        switches = [
            _key(lang, night, name, int(not on), on=on)
            for name, on in (
                ("weekly", plan.weekly),
                ("tournament", plan.tournament),
                ("short", plan.short),
            )
        ]
        return [
            *rows(switches, 2),
            [other_day, zone],
            [discard, _key(lang, night, "confirm", style="success")],
        ]
    if night.readings:
        keys = [
            _key(lang, night, "time", f"{wall:{STAMP}}", wall=wall, dated=True)
            for wall in night.readings
        ]
        return [*rows(keys, 1), [other_day, discard]]
    if night.day:
        walls = (datetime.combine(night.day, time()) + timedelta(hours=h) for h in HOURS_OFFERED)
        keys = [
            _key(lang, night, "time", f"{w:{STAMP}}", wall=w, dated=False) for w in walls if w > now
        ]
        return [*rows(keys, 4), [other_day, discard]]
    days = [now.date() + timedelta(days=ahead) for ahead in range(DAYS_OFFERED)]
    keys = [
        _key(lang, night, "day", f"{day:%Y%m%d}", day=day, ahead=n) for n, day in enumerate(days)
    ]
    return [*rows(keys, 4), [zone, discard]]


def reminder(night: Night, lang: str) -> Page:
    text = say(
        lang, "night.reminder", title=night.title, plan=night.plan, zone=_zone(night.plan, lang)
    )
    return Page(text, [_answers(night, lang)])


def reminder_in_group(plan: Plan, lang: str, guests: Sequence[Guest]) -> Markup:
    return say(lang, "night.reminder_in_group", plan=plan, guests=guests[:NAMES_SHOWN])


def ended(plan: Plan, lang: str, how: str, following: Plan | None) -> Page:
    """`how` is opened, cancelled, missed or blocked."""
    called = plan.replying(Reply.YES) + plan.replying(Reply.MAYBE)
    text = say(
        lang,
        "night.ended",
        plan=plan,
        how=how,
        guests=called[:NAMES_SHOWN] if how != "missed" else [],
        given_up=plan.weekly and not following and how != "cancelled",
    )
    return Page(text)


def bell(lang: str, name: str, chat: int, on: bool, bot: str | None) -> Page:
    """With `bot`, the person has yet to open their private chat."""
    keys = [[button(_label(lang, "bell", n), Verb.BELL, chat, n) for n in (1, 0)]]
    if bot:
        keys.insert(0, [private_link(label(lang, "open_private"), bot, BELL_LINK)])
    return Page(say(lang, "night.bell", name=name, on=on, unopened=bool(bot)), keys)


def rung(lang: str, title: str, chat: int, bot: str, start: str, tournament: bool) -> Page:
    seat = private_link(_label(lang, "seat", tournament), bot, start)
    off = button(_label(lang, "bell", 0), Verb.BELL, chat, 0)
    return Page(say(lang, "night.rung", title=title, tournament=tournament), [[seat, off]])
