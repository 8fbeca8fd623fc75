"""Every way in which a tournament changes, from its sign-up to its champion."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from random import Random

from msgspec.structs import replace

from telegram_bot.club.draw import draw
from telegram_bot.club.standings import standings
from telegram_bot.club.tournament import (
    FEWEST,
    MOST,
    Entrant,
    Format,
    Heat,
    Stage,
    Status,
    Tournament,
)
from telegram_bot.tables.names import unique


class Objection(StrEnum):
    OVER = "over"
    BEGUN = "begun"
    FULL = "full"
    TOO_FEW = "too_few"
    ALREADY_IN = "already_in"
    NOT_IN = "not_in"
    BARRED = "barred"


class Objected(Exception):
    def __init__(self, objection: Objection) -> None:
        self.objection = objection


def sign_up(tournament: Tournament, user: int, name: str) -> Tournament:
    """Or come back, for the next round of one that is played for points."""
    player = tournament.place_of(user)
    if not tournament.open:
        raise Objected(Objection.OVER)
    if user in tournament.barred:
        raise Objected(Objection.BARRED)
    if player is not None and may_come_back(tournament, player):
        return _set(tournament, player, status=Status.IN)
    if player is not None and tournament.entrants[player].status is Status.IN:
        raise Objected(Objection.ALREADY_IN)
    if tournament.stage is not Stage.SIGN_UP:
        raise Objected(Objection.BEGUN)
    if len(tournament.entrants) >= MOST:
        raise Objected(Objection.FULL)
    shown = unique(name, [one.name for one in tournament.entrants])
    entrant = Entrant(shown, user, None if shown == name else name)
    return replace(
        tournament, entrants=(*tournament.entrants, entrant), organiser=tournament.organiser or user
    )


def may_come_back(tournament: Tournament, player: int) -> bool:
    absent = tournament.entrants[player].status is Status.ABSENT
    return absent and tournament.format is Format.POINTS and not tournament.last_round


def withdraw(tournament: Tournament, user: int, barred: bool = False) -> Tournament:
    """Taking them out of a game that they are playing is the caller's job."""
    player = tournament.place_of(user)
    if not tournament.open:
        raise Objected(Objection.OVER)
    if player is None or tournament.entrants[player].status is Status.GONE:
        raise Objected(Objection.NOT_IN)
    tournament = replace(tournament, barred=tournament.barred + (user,) * barred)
    if tournament.stage is Stage.PLAYING:
        return _set(tournament, player, status=Status.GONE)
    return replace(tournament, entrants=tuple(e for e in tournament.entrants if e.user != user))


def hand_over(tournament: Tournament, user: int) -> Tournament:
    """An organiser who is no longer there is followed by someone who is."""
    if tournament.organiser != user:
        return tournament
    heirs = (e.user for e in tournament.entrants if e.status is Status.IN and e.user != user)
    return replace(tournament, organiser=next(heirs, None))


def rename(tournament: Tournament, user: int, alias: str) -> Tournament:
    if (player := tournament.place_of(user)) is None:
        return tournament
    name = unique(alias, [one.name for one in tournament.entrants])
    return _set(tournament, player, name=name, own_name=None)


def forget(tournament: Tournament, user: int) -> Tournament:
    """Of someone who has been renamed, and has handed over and withdrawn if they could."""
    if (player := tournament.place_of(user)) is not None:
        tournament = _set(tournament, player, user=None)
    return replace(tournament, barred=tuple(other for other in tournament.barred if other != user))


def begin(tournament: Tournament, rng: Random) -> Tournament:
    if tournament.stage is not Stage.SIGN_UP:
        raise Objected(Objection.BEGUN if tournament.open else Objection.OVER)
    if len(tournament.entrants) < FEWEST:
        raise Objected(Objection.TOO_FEW)
    drawn = tuple(rng.sample(tournament.entrants, len(tournament.entrants)))
    return _seat(replace(tournament, entrants=drawn, stage=Stage.PLAYING), range(len(drawn)), rng)


def opened(tournament: Tournament, heat: Heat, game: int) -> Tournament:
    return _swap(tournament, heat, replace(heat, game=game))


def record(
    tournament: Tournament, heat: Heat, ranks: Sequence[int], missing: Collection[int]
) -> Tournament:
    """`ranks` is by seat, and `missing` are the seats that were away or left."""
    absent = tuple(
        player
        for seat, player in enumerate(heat.players)
        if seat in missing or tournament.entrants[player].status is Status.GONE
    )
    ended = replace(heat, ranks=tuple(ranks), absent=absent)
    if tournament.format is Format.KNOCKOUT:
        best = ended.order[: places_through(tournament)]
        ended = replace(ended, through=tuple(player for player in best if player not in absent))
    for player in absent:
        if tournament.entrants[player].status is Status.IN:
            tournament = _set(tournament, player, status=Status.ABSENT)
    return _swap(tournament, heat, ended)


def places_through(tournament: Tournament) -> int:
    """The winner of each table; or two, where that makes a final of four."""
    return 2 if len(tournament.heats) == 2 else 1


def play_again(tournament: Tournament, heat: Heat) -> Tournament:
    """A game has been lost to a fault, so whoever is still there needs a new one."""
    there = tuple(p for p in heat.players if tournament.entrants[p].status is not Status.GONE)
    tournament = _swap(tournament, heat, fresh := Heat(there))
    return tournament if len(there) > 1 else record(tournament, fresh, [1] * len(there), ())


def contenders(tournament: Tournament) -> list[int]:
    """Who would play the next round."""
    present = [p for p, one in enumerate(tournament.entrants) if one.status is Status.IN]
    if tournament.format is Format.POINTS:
        return present
    return [p for heat in tournament.heats for p in heat.through if p in present]


def still_in(tournament: Tournament, user: int) -> bool:
    """Whether they have a game to finish, or one to come."""
    if (player := tournament.place_of(user)) is None or not tournament.open:
        return False
    playing = tournament.heat_of(user) or not tournament.rounds or player in contenders(tournament)
    return bool(playing) and tournament.entrants[player].status is Status.IN


def advance(tournament: Tournament, rng: Random) -> Tournament:
    """Once a round has ended: the next one, or the champion."""
    players = contenders(tournament)
    if tournament.last_round or len(players) < 2:
        return replace(tournament, stage=Stage.FINISHED, champion=standings(tournament)[0].player)
    return _seat(tournament, players, rng)


def _seat(tournament: Tournament, players: Sequence[int], rng: Random) -> Tournament:
    earlier = (heat.players for heats in tournament.rounds for heat in heats)
    heats = tuple(map(Heat, draw(players, earlier, rng)))
    return replace(tournament, rounds=(*tournament.rounds, heats))


def _set(tournament: Tournament, player: int, **fields: object) -> Tournament:
    entrants = list(tournament.entrants)
    entrants[player] = replace(entrants[player], **fields)
    return replace(tournament, entrants=tuple(entrants))


def _swap(tournament: Tournament, old: Heat, new: Heat) -> Tournament:
    heats = tuple(new if heat == old else heat for heat in tournament.heats)
    return replace(tournament, rounds=(*tournament.rounds[:-1], heats))
