"""A refereed game's result: to the ranking, and to the tournament that waits for it."""

import time
from collections.abc import Sequence

from engine import HouseRules
from telegram_bot.chat.referee import panels
from telegram_bot.chat.runtime import Runtime
from telegram_bot.club.refereeing.game import Game, Leaves, Player
from telegram_bot.screens.referee import Screen
from telegram_bot.store.jobs import Send
from telegram_bot.store.referee import Sheet
from telegram_bot.tables.model import Fixture, Person
from telegram_bot.tables.names import unique
from telegram_bot.tables.rating import Finisher


def open_fixture(
    runtime: Runtime,
    chat: int,
    title: str,
    people: Sequence[Person],
    rules: HouseRules,
    fixture: Fixture,
) -> int:
    """A tournament's game, with its seats in the order of `people`. The group is told nothing."""
    players: list[Player] = []
    for person in people:
        players.append(Player(unique(person.name, [p.name for p in players]), person.user))
    sheet, store = Sheet(Game(players, rules, fixture), chat, title=title), runtime.store
    store.refereed.add(sheet, time.time())
    for person in people:
        if store.chats.has_opened(person.user):
            page = Screen(panels.language(runtime, sheet, person.user), sheet).invitation()
            store.outbox.put(person.user, Send(page))
    return sheet.id


def withdraw(runtime: Runtime, game: int, user: int) -> None:
    """The player leaves, and ranks last if they still had dice. If that ends it, it is final."""
    sheet = runtime.store.refereed.get(game)
    if sheet is None or sheet.game.closed or (seat := sheet.game.seat_of(user)) is None:
        return
    sheet.game.record(Leaves(seat, for_good=True))
    sheet.undone = None
    if sheet.game.score.over:
        accept(runtime, sheet)
    else:
        panels.changed(runtime, sheet)


def call_off(runtime: Runtime, game: int) -> tuple[list[int], Sequence[int]]:
    """Close it as it stands: each seat's place, and the seats that left. Nothing, if it is gone.

    It counts for the ranking only if it had been won, and lacked only the players' word.
    """
    if (sheet := runtime.store.refereed.get(game)) is None:
        return [], ()
    score = sheet.game.score
    if not sheet.game.closed and score.over:
        _count_for_all(runtime, sheet)
    elif not sheet.game.closed:
        sheet.game.close()
        panels.changed(runtime, sheet)
    return score.ranks, score.withdrawn


def accept(runtime: Runtime, sheet: Sheet) -> None:
    """Take a fixture's result."""
    _count_for_all(runtime, sheet)
    score = sheet.game.score
    for activity in runtime.activities:
        activity.refereed(sheet.id, score.ranks, score.withdrawn)


def _count_for_all(runtime: Runtime, sheet: Sheet) -> None:
    """Signing up for the tournament confirmed it for every player."""
    for seat, player in enumerate(sheet.game.players):
        if player.user:
            sheet.game.confirm(seat, player.user)
    count(runtime, sheet)


def count(runtime: Runtime, sheet: Sheet, own_name: tuple[int, str] | None = None) -> None:
    """Close the game, and rate who has confirmed it. `own_name` is a seat's name in Telegram."""
    game, score = sheet.game, sheet.game.score
    game.close()
    names = dict(enumerate(game.names)) | dict([own_name] if own_name else [])
    people = [
        Finisher(
            game.players[seat].user if game.players[seat].confirmed else None,
            names[seat],
            rank,
            won=seat == score.table.winner,
            at_fault=seat in score.withdrawn,
        )
        for rank, seat in enumerate(score.order, 1)
    ]
    runtime.store.ratings.count(sheet.chat, f"cups:{sheet.id}", people, time.time())
    panels.changed(runtime, sheet)
