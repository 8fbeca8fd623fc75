"""/torneo and its buttons: signing up, choosing how it is played, and what an organiser may do."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from msgspec.structs import replace

from engine import START_DICE
from telegram_bot.chat import bells, choosing
from telegram_bot.chat.context import Context, Declined
from telegram_bot.chat.runtime import Runtime
from telegram_bot.chat.tournaments import running, watching
from telegram_bot.chat.wishes import meanings, read_wishes
from telegram_bot.club import competing
from telegram_bot.club.competing import Objected, Objection
from telegram_bot.club.tournament import FEWEST, MOST, ROUNDS, Format, Stage, Tournament
from telegram_bot.screens import tournament as screens
from telegram_bot.screens.buttons import close
from telegram_bot.screens.lobby import SHORT_DICE
from telegram_bot.store.notices import Notice
from telegram_bot.store.tournaments import Hosted
from telegram_bot.tables.model import Person
from tutor.parse import fold
from tutor.text import plain

_KEYS = re.compile(r"main|options|cancel|call|(drop|sure)\.[0-9]+")


def tournament(ctx: Context, text: str) -> None:
    if ctx.private:
        raise _refuse(ctx, "for_groups")
    words = re.findall(r"[0-9]{1,9}|[^\W\d]+", fold(text))
    wished = {meanings("tournament").get(word) for word in words}
    if hosted := ctx.store.tournaments.open_in(ctx.chat.id):
        if "cancel" not in wished:
            show = [[screens.key(ctx.lang, hosted, "show")]]
            raise Declined(_refuse(ctx, "second").text, show)
        _check_organiser(ctx, hosted)
        running.cancel(ctx.runtime, hosted)
        ctx.post(ctx.say("tournament.cancelled", begun=bool(hosted.tournament.rounds)))
        return
    if "cancel" in wished:
        raise _refuse(ctx, "none")
    draft = Tournament(ctx.user, read_wishes(ctx, text).settings, cups="cups" in wished)
    if wished & {"points", "rounds"}:
        draft = replace(draft, format=Format.POINTS, length=_length(ctx, words) or draft.length)
    ctx.spend()
    ctx.settle_language()
    hosted = Hosted(draft, ctx.chat.id, Notice(ctx.topic), ctx.intent.title)
    open_sign_up(ctx.runtime, hosted, [ctx.person], rings=True)


def _length(ctx: Context, words: Sequence[str]) -> int | None:
    """The number that is no part of a clock."""
    for word, following in zip(words, [*words[1:], ""], strict=True):
        if word.isdigit() and meanings("table").get(following) not in (
            "seconds",
            "minutes",
            "hours",
        ):
            if int(word) not in ROUNDS:
                raise _refuse(ctx, "bad_length", least=ROUNDS[0], most=ROUNDS[-1])
            return int(word)
    return None


def open_sign_up(runtime: Runtime, hosted: Hosted, people: Sequence[Person], rings: bool) -> None:
    """Or add people to one that is open already."""
    for person in people:
        with suppress(Objected):
            hosted.tournament = competing.sign_up(hosted.tournament, person.user, person.name)
    hosted.notice.post_anew(rings)
    running.save(runtime, hosted)
    spared = [one.user for one in hosted.tournament.entrants]
    bells.ring(runtime, hosted.chat, hosted.title, screens.LINK + hosted.code, spared, True)


def signing_up(ctx: Context) -> Hosted | None:
    """The sign-up that /unirme and /empezar are about, in a group with no lobby."""
    hosted = None if ctx.private or ctx.named else ctx.store.tournaments.open_in(ctx.chat.id)
    if hosted is None or hosted.tournament.stage is not Stage.SIGN_UP:
        return None
    return None if any(at.table.in_lobby for at in choosing.nearby(ctx)) else hosted


def follow(ctx: Context, code: str) -> None:
    """The link from the group, or from a bell: into the sign-up, or else to its tables."""
    hosted = ctx.store.tournaments.by_code(code)
    if hosted is None or not hosted.tournament.open:
        raise _refuse(ctx, Objection.OVER)
    if hosted.tournament.stage is Stage.PLAYING:
        watching.offer(ctx, hosted)
        return
    with _objections(ctx, hosted):
        if hosted.tournament.place_of(ctx.user) is None:
            hosted.tournament = competing.sign_up(hosted.tournament, ctx.user, ctx.name)
    running.save(ctx.runtime, hosted)
    ctx.post(ctx.say("tournament.welcome", title=hosted.title))


def tap(ctx: Context, number: str, what: str, value: str) -> None:
    hosted = ctx.store.tournaments.get(int(number))
    if hosted is None or not (hosted.chat == ctx.chat.id or (ctx.private and what in _IN_PRIVATE)):
        raise ctx.decline("old_button")
    player = hosted.tournament.place_of(ctx.user)
    if what == "place" and hosted.tournament.rounds:
        if player is None:
            raise _refuse(ctx, Objection.NOT_IN)
        ctx.tell(plain(screens.place(hosted, player, ctx.lang)))
    elif not hosted.tournament.open:
        raise _refuse(ctx, Objection.OVER)
    elif what == "back" and player is None:
        raise _refuse(ctx, Objection.NOT_IN)
    elif what in ("join", "back"):
        join(ctx, hosted)
    elif what == "begin":
        begin(ctx, hosted)
    elif what in ("watch", "unwatch"):
        watching.tap(ctx, hosted, what, again=bool(value))
    elif what == "leave":
        _leave(ctx, hosted, value)
    elif what == "show":
        ctx.spend()
        hosted.notice.post_anew()
        running.save(ctx.runtime, hosted)
        ctx.delete()
    elif what == "keys" and _KEYS.fullmatch(value):
        if player is None or {value, hosted.notice.page} - {"", "main", "options"}:
            _check_organiser(ctx, hosted)
        ctx.spend(edit=True)
        hosted.notice.page = value
        running.save(ctx.runtime, hosted)
    else:
        _check_organiser(ctx, hosted)
        with _objections(ctx, hosted):
            _organise(ctx, hosted, what, value)


_IN_PRIVATE = ("back", "leave", "watch", "unwatch")


def join(ctx: Context, hosted: Hosted) -> None:
    """Someone with no private chat is signed up all the same, and led there."""
    with _objections(ctx, hosted):
        running.save(ctx.runtime, hosted, competing.sign_up(hosted.tournament, ctx.user, ctx.name))
    if not ctx.store.chats.has_opened(ctx.user):
        ctx.lead_to_private("tournament", screens.LINK + hosted.code)
    else:
        ctx.toast("comes_back" if hosted.tournament.rounds else "signed_up")


def begin(ctx: Context, hosted: Hosted) -> None:
    _check_organiser(ctx, hosted)
    with _objections(ctx, hosted):
        hosted.tournament = competing.begin(hosted.tournament, ctx.runtime.tables.conditions.dice)
    running.start_round(ctx.runtime, hosted)


def leave(ctx: Context) -> bool:
    """Answer /salir for someone who is in a tournament and has no table here to leave."""
    user = ctx.intent.user
    if user is None or ctx.named or any(at.table.plays(user) for at in choosing.nearby(ctx)):
        return False
    for hosted in ctx.store.tournaments.naming(user):
        if (ctx.private or hosted.chat == ctx.chat.id) and competing.still_in(
            hosted.tournament, user
        ):
            _leave(ctx, hosted, "")
            return True
    return False


def _leave(ctx: Context, hosted: Hosted, asked: str) -> None:
    """Once it has begun there is no way back, so the leaver is asked, in a message of their own."""
    if asked and asked != str(ctx.user):
        raise ctx.decline("not_yours")
    with _objections(ctx, hosted):
        competing.withdraw(hosted.tournament, ctx.user)
    if hosted.tournament.rounds and not asked:
        yes = screens.key(ctx.lang, hosted, "leave", ctx.user, "danger")
        keys = [[close(ctx.lang, ctx.user, "rather_not"), yes]]
        ctx.post(ctx.say("tournament.sure_to_leave", name=ctx.name), keys)
        return
    running.take_out(ctx.runtime, hosted, ctx.user)
    ctx.confirm("left_tournament")
    if asked:
        ctx.delete()


def _organise(ctx: Context, hosted: Hosted, what: str, value: str) -> None:
    now, number = hosted.tournament, int(value) if value.isdigit() else None
    if what in ("cancel", "call", "drop"):
        hosted.notice.page = ""
    if what == "cancel":
        running.cancel(ctx.runtime, hosted)
    elif what == "call" and now.cups and now.under_way and number == len(now.rounds):
        running.call_round(ctx.runtime, hosted)
    elif what == "drop" and number and number not in now.barred:
        running.take_out(ctx.runtime, hosted, number, barred=True)
    elif what in ("call", "drop"):
        raise ctx.decline("old_button")
    elif now.stage is not Stage.SIGN_UP:
        raise Objected(Objection.BEGUN)
    elif what == "format" and value in tuple(Format):
        running.save(ctx.runtime, hosted, replace(now, format=Format(value)))
    elif what == "length" and number in ROUNDS:
        running.save(ctx.runtime, hosted, replace(now, length=number))
    elif what == "cups":
        running.save(ctx.runtime, hosted, replace(now, cups=bool(number)))
    elif what == "dice" and number in (SHORT_DICE, START_DICE):
        settings = replace(now.settings, rules=replace(now.settings.rules, start_dice=number))
        running.save(ctx.runtime, hosted, replace(now, settings=settings))
    else:
        raise ctx.decline("old_button")


def _check_organiser(ctx: Context, hosted: Hosted) -> None:
    organiser = hosted.tournament.organiser
    if (organiser is None or ctx.intent.user != organiser) and not ctx.admin:
        raise ctx.for_admins("not_the_organiser")


@contextmanager
def _objections(ctx: Context, hosted: Hosted) -> Iterator[None]:
    try:
        yield
    except Objected as objected:
        count = len(hosted.tournament.entrants)
        raise _refuse(ctx, objected.objection, count=count, least=FEWEST, most=MOST) from None


def _refuse(ctx: Context, why: str, **values: int) -> Declined:
    return Declined(plain(ctx.say("tournament.refusal", why=why, v=values)))
