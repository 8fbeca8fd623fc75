"""Running a tournament: opening each round's tables, taking their results, and telling people.

A table's end comes back here within the command that caused it. So a tournament is saved before
any of its tables is commanded, and not touched afterwards.
"""

import time
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from telegram_bot.chat import displays, notices, opening, referee
from telegram_bot.chat.runtime import Runtime
from telegram_bot.club import competing
from telegram_bot.club.tournament import Heat, Stage, Tournament
from telegram_bot.screens import tournament as screens
from telegram_bot.store.jobs import Live, Page, Send
from telegram_bot.store.places import Place, TableKind
from telegram_bot.store.tournaments import Hosted
from telegram_bot.tables.commands import Begin, Close, Leave
from telegram_bot.tables.model import Ending, Lobby, Person, Seat, Table
from tutor.text import say

KIND = "tournament"
SIGN_UP_SECONDS = 3 * 24 * 3600
# Between rounds, for the last reveal and the results to be read.
BREAK_SECONDS = 15
# A round with real cups is called after this long, by the dice that are left.
CUPS_SECONDS = 2 * 3600
# The champion's picture goes to the last round's players too, if they are no more than these.
PICTURES_IN_PRIVATE = 12


def save(runtime: Runtime, hosted: Hosted, tournament: Tournament | None = None) -> None:
    hosted.tournament = tournament or hosted.tournament
    if hosted.tournament.stage is Stage.SIGN_UP:
        hosted.due = time.time() + SIGN_UP_SECONDS
    elif not hosted.tournament.open:
        hosted.due = None
    runtime.store.tournaments.save(hosted)
    notices.refresh(runtime, hosted.chat, Live(KIND, hosted.id))


def start_round(runtime: Runtime, hosted: Hosted) -> None:
    """Open each table that is drawn and has no game."""
    for heat in hosted.tournament.under_way:
        if heat.game is None:
            opener = _open_with_cups if hosted.tournament.cups else _open_table
            hosted.tournament = competing.opened(
                hosted.tournament, heat, opener(runtime, hosted, heat)
            )
    hosted.due = time.time() + CUPS_SECONDS if hosted.tournament.cups else None
    hosted.notice.page = ""
    save(runtime, hosted)


def _open_table(runtime: Runtime, hosted: Hosted, heat: Heat) -> int:
    chats, entrants = runtime.store.chats, hosted.tournament.entrants
    seats = tuple(
        Seat(one.name, one.user, own_name=one.own_name, quiet=chats.get(one.user or 0).quiet)
        for one in (entrants[player] for player in heat.players)
    )
    draft = Table(0, Lobby(0), hosted.tournament.settings, seats=seats, club=hosted.chat)
    where = Place(0, TableKind.PRIVATE, hosted.chat, hosted.notice.topic, hosted.title)
    draft = replace(draft, fixture=screens.fixture(hosted, heat))
    table, place = opening.place_table(runtime, draft, where)
    table = runtime.run(table, Begin())
    for user in table.users:
        stop_watching(runtime, hosted, user)
        if not chats.get(user).asleep(time.time()):
            displays.post(place, user, ring_on=table.turn_number)
    runtime.store.places.save(place)
    return table.id


def _open_with_cups(runtime: Runtime, hosted: Hosted, heat: Heat) -> int:
    entrants, rules = hosted.tournament.entrants, hosted.tournament.settings.rules
    people = [Person(entrants[p].user or 0, entrants[p].name) for p in heat.players]
    fixture = screens.fixture(hosted, heat)
    return referee.open_fixture(runtime, hosted.chat, hosted.title, people, rules, fixture)


def stop_watching(runtime: Runtime, hosted: Hosted, user: int) -> None:
    for heat in () if hosted.tournament.cups else hosted.tournament.under_way:
        at = runtime.find(heat.game or 0)
        if at and user in at.place.displays and not at.table.plays(user):
            displays.remove(runtime, at.place, user)
            runtime.store.places.save(at.place)


def take_result(
    runtime: Runtime, hosted: Hosted, heat: Heat, ranks: Sequence[int], missing: Collection[int]
) -> None:
    hosted.tournament = tournament = competing.record(hosted.tournament, heat, ranks, missing)
    ended = next(other for other in tournament.heats if other.players == heat.players)
    for player in heat.players:
        if user := _reachable(runtime, tournament, player):
            page = screens.result(hosted, ended, player, _lang(runtime, hosted, user))
            runtime.store.outbox.put(user, Send(page, silent=True))
    if tournament.under_way:
        save(runtime, hosted)
    elif tournament.last_round or not runtime.config.pacing:
        advance(runtime, hosted)
    else:
        hosted.due = time.time() + BREAK_SECONDS
        save(runtime, hosted)


def call_round(runtime: Runtime, hosted: Hosted) -> None:
    """End every game with real cups as it stands."""
    for heat in hosted.tournament.under_way:
        ranks, missing = referee.call_off(runtime, heat.game or 0)
        take_result(runtime, hosted, heat, ranks or [1] * len(heat.players), missing)


def advance(runtime: Runtime, hosted: Hosted) -> None:
    hosted.tournament = competing.advance(hosted.tournament, runtime.tables.conditions.dice)
    if hosted.tournament.open:
        start_round(runtime, hosted)
        return
    save(runtime, hosted)
    tournament, chats = hosted.tournament, runtime.store.chats
    last = {tournament.champion or 0, *(p for heat in tournament.heats for p in heat.players)}
    for chat in (hosted.chat, *filter(None, (_reachable(runtime, tournament, p) for p in last))):
        lang, drawn = _lang(runtime, hosted, chat), chat < 0 or len(last) <= PICTURES_IN_PRIVATE
        job = Send(
            screens.champion(hosted, lang, private=chat > 0),
            hosted.notice.topic if chat < 0 else 0,
            silent=chat > 0,
            table=-hosted.id,
            picture=screens.picture(tournament, lang)
            if drawn and chats.get(chat).pictures
            else None,
        )
        runtime.store.outbox.put(chat, job)


def take_out(runtime: Runtime, hosted: Hosted, user: int, barred: bool = False) -> None:
    """Out of the tournament, and of the game that they are playing in it."""
    tournament = competing.withdraw(hosted.tournament, user, barred)
    save(runtime, hosted, tournament)
    if barred:
        _tell(runtime, hosted, user, "dropped")
    if (heat := tournament.heat_of(user)) is None:
        return
    if tournament.cups:
        referee.withdraw(runtime, heat.game or 0, user)
    elif (table := runtime.store.tables.get(heat.game or 0)) and table.open and table.plays(user):
        runtime.run(table, Leave(user))


def cancel(runtime: Runtime, hosted: Hosted) -> None:
    """Finished games still count for the ranking. Those under way count for nobody."""
    tournament = hosted.tournament
    save(runtime, hosted, replace(tournament, stage=Stage.CANCELLED))
    for heat in tournament.under_way:
        if tournament.cups:
            referee.call_off(runtime, heat.game or 0)
        elif (table := runtime.store.tables.get(heat.game or 0)) and table.open:
            runtime.run(table, Close(Ending.CANCELLED))
    playing = (player for heat in tournament.under_way for player in heat.players)
    for player in {*playing, *competing.contenders(tournament)} if tournament.rounds else ():
        _tell(runtime, hosted, tournament.entrants[player].user, "called_off")


def _tell(runtime: Runtime, hosted: Hosted, user: int | None, what: str) -> None:
    if user and runtime.store.chats.has_opened(user):
        text = say(_lang(runtime, hosted, user), f"tournament.{what}", title=hosted.title)
        runtime.store.outbox.put(user, Send(Page(text), silent=True))


def _reachable(runtime: Runtime, tournament: Tournament, player: int) -> int | None:
    user = tournament.entrants[player].user
    return (
        user
        if user and user not in tournament.barred and runtime.store.chats.has_opened(user)
        else None
    )


def _lang(runtime: Runtime, hosted: Hosted, chat: int) -> str:
    chats = runtime.store.chats
    return chats.get(chat).language(chats.get(hosted.chat).language())
