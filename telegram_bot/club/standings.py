"""The order of a tournament's entrants, and the points behind it."""

from typing import NamedTuple

from telegram_bot.club.tournament import Format, Heat, Status, Tournament

WIN_POINTS = 12


class Standing(NamedTuple):
    player: int
    by_round: tuple[int | None, ...]
    """Points; None for a round that they did not play, or have not finished."""
    points: int
    wins: int
    opposition: int
    """The points of everyone whom they have played."""


def points(heat: Heat, player: int) -> int:
    """From a win down to 0 in even steps, so that no table's size is favoured. Ties share."""
    if heat.ranks is None or player in heat.absent:
        return 0
    rank = heat.rank(player)
    rivals = [heat.rank(other) for other in heat.players if other != player]
    halves = sum((rank < theirs) + (rank <= theirs) for theirs in rivals)
    return WIN_POINTS * halves // (2 * len(rivals)) if rivals else WIN_POINTS


def standings(tournament: Tournament) -> list[Standing]:
    """The best first. Whoever has gone for good comes last, and the draw settles a full tie."""
    players = range(len(tournament.entrants))
    heats = [{p: heat for heat in each for p in heat.players} for each in tournament.rounds]
    played = {p: [at[p] for at in heats if p in at and at[p].ranks] for p in players}
    totals = {p: sum(points(heat, p) for heat in played[p]) for p in players}
    rows = [
        Standing(
            p,
            tuple(points(at[p], p) if p in at and at[p].ranks else None for at in heats),
            totals[p],
            sum(points(heat, p) == WIN_POINTS for heat in played[p]),
            sum(totals[other] for heat in played[p] for other in heat.players if other != p),
        )
        for p in players
    ]

    def merit(row: Standing) -> tuple[int, ...]:
        if tournament.format is Format.POINTS:
            return -row.points, -row.wins, -row.opposition
        if not (own := played[row.player]):
            return (0,)
        reached = len(own) + (row.player in own[-1].through)
        return -reached, own[-1].order.index(row.player), row.player in own[-1].absent

    gone = {p for p in players if tournament.entrants[p].status is Status.GONE}
    return sorted(rows, key=lambda row: (row.player in gone, merit(row), row.player))
