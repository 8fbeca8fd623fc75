"""How long a table waits for each thing."""

from telegram_bot.tables.model import (
    ComputerTurn,
    Lobby,
    Over,
    Pace,
    Paused,
    Table,
    Turn,
    UnshownTurn,
)

HOUR = 3600
DAY = 24 * HOUR
KEEP_IDLE_SECONDS = 30 * DAY
# A lobby that never began is kept this long, so that its buttons can say that it closed.
KEEP_LOBBY_SECONDS = 12 * HOUR
# At a tournament's table, the clock of a turn that cannot be delivered starts after this long.
UNSHOWN_FIXTURE_SECONDS = 600
LOBBY_TURNS = 10
MOTION_TURNS = 2
NUDGE_SHARE = 1 / 6

_FIXED = {
    Pace.SECONDS_30: 30,
    Pace.SECONDS_90: 90,
    Pace.MINUTES_5: 300,
    Pace.HOUR: HOUR,
    Pace.HOURS_12: 12 * HOUR,
    Pace.HOURS_24: DAY,
}


def turn_seconds(pace: Pace, live: float) -> float:
    return _FIXED.get(pace, live)


def paces(live: float) -> list[Pace]:
    """The clocks on offer, shortest first. The host's own stands for a fixed one of its length."""
    offered = [pace for pace in Pace if pace.slow or _FIXED.get(pace) != live]
    return sorted(offered, key=lambda pace: (pace.slow, turn_seconds(pace, live)))


def deadline(table: Table, shown: float, live: float) -> float:
    """When the turn runs out, if it is shown at that moment."""
    if table.solo:
        return shown + KEEP_IDLE_SECONDS
    return awake_after(table, shown, turn_seconds(table.settings.pace, live))


def awake_after(table: Table, moment: float, seconds: float = 0) -> float:
    """That much later, leaving out the quiet hours of the player on turn in a slow game."""
    quiet = table.seats[table.public.turn].quiet
    return quiet.after(moment, seconds) if quiet and table.settings.pace.slow else moment + seconds


def nudge_time(table: Table, shown: float, live: float) -> float:
    pace = table.settings.pace
    return awake_after(table, shown, 0 if pace.slow else turn_seconds(pace, live) * NUDGE_SHARE)


def lobby_seconds(table: Table, live: float) -> float:
    return table.lobby_seconds or (DAY if table.settings.pace.slow else LOBBY_TURNS * live)


def vote_seconds(table: Table, live: float) -> float:
    return turn_seconds(table.settings.pace, live)


def motion_seconds(table: Table, live: float) -> float:
    return MOTION_TURNS * max(vote_seconds(table, live), live)


def grace_seconds(table: Table, live: float) -> float:
    """The least that players get once they can be heard again."""
    pace = table.settings.pace
    return HOUR if pace.slow else turn_seconds(pace, live)


def long_paused(table: Table, now: float, live: float) -> bool:
    """Whether the game has stood still for so long that anyone may end it."""
    if not isinstance(paused := table.state, Paused):
        return False
    return now - paused.since >= (DAY if paused.agreed else lobby_seconds(table, live))


def long_idle(table: Table, now: float, live: float) -> bool:
    """Whether a lobby has stood unchanged for as long as a live one may."""
    if not isinstance(table.state, Lobby):
        return False
    changed = table.state.closes_at - lobby_seconds(table, live)
    return now - changed >= LOBBY_TURNS * live


def due(table: Table) -> float | None:
    """When the table next needs a `Tick`: 0 for at once, and None for never."""
    match table.state:
        case Over(at):
            return None if table.game else at + KEEP_LOBBY_SECONDS
        case ComputerTurn():
            return 0
        case Lobby(closes_at):
            first = closes_at
        case Turn() as turn:
            first = min(turn.nudge_at or turn.deadline, turn.deadline)
        case UnshownTurn(since) if table.fixture:
            first = since + UNSHOWN_FIXTURE_SECONDS
        case UnshownTurn(since) | Paused(since):
            first = since + KEEP_IDLE_SECONDS
    return min(first, table.ballot_closes_at or first, *(m.lapses_at for m in table.motions))
