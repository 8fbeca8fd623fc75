"""What must be true once a chaotic run is over: the players' records against the bot's logs."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import engine
from engine import Deal, Obligar, Play, Settled, Steer, view
from telegram_bot.store.database import open_database
from telegram_bot.store.store import Store
from tests.table import cups_in, dice_in, keys
from tests.unruly import TURN_SECONDS, Record, Turn
from tutor.parse import Choice


class Move(NamedTuple):
    number: int
    user: int
    move: str


class Replayed:
    """A stored game, worked out again from its log alone."""

    def __init__(self, table, log, scored):
        self.table, self.state, self.scored = table, table.start(), scored
        self.moves = []  # that people made
        self.missed = []  # that the computer made for them
        self.turns = {}  # the state on each turn
        self.rulings = {}  # by log entry: the ruling, and the last turn that a person played
        self.public = set()  # dice that the rules show to all: opening rolls and montados
        number = played = 0
        replay = engine.replay(self.state, (entry.action for entry in log))
        for index, (_, action, self.state, events) in enumerate(replay):
            if isinstance(action, Play | Obligar | Steer) and table.seats[action.seat].user:
                move = Move(number, table.seats[action.seat].user, _typed(action))
                (self.missed if log[index].auto else self.moves).append(move)
                played = played if log[index].auto else number
            number += isinstance(action, Play | Deal | Obligar)
            self.turns[number] = self.state
            for event in events:
                if isinstance(event, Settled):
                    self.rulings[index] = event, played
                elif isinstance(event, engine.Rolled):
                    self.public.add(tuple(die for _, die in event.dice))
                elif isinstance(event, engine.Montado):
                    self.public.add(event.cup)

    def named(self, cups):
        return {name: cup for name, cup in zip(self.table.names, cups, strict=True) if any(cup)}

    def seen_by(self, user, numbers):
        """Each set of cups that the rules showed a player on those turns."""
        seat = self.table.seat_of(user)
        return [self.named(view(self.turns[n], seat).cups) for n in numbers if n in self.turns]


def _typed(action):
    if isinstance(action, Play):
        return str(action.move)
    if isinstance(action, Obligar):
        return str(action.form or Choice.DECLINE)
    return str(Choice[action.direction.name])


@dataclass
class Party:
    record: Record
    games: dict[int, Replayed]
    rated: list[int]
    """How many games the group's ranking gives each player."""


@dataclass
class Evidence:
    parties: list[Party]
    log: str
    secret: str


def gather(tg, records):
    with open_database(tg.bot.db) as db:
        store = Store(db)
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]

        def column(sql, *values):
            return [value for (value,) in db.execute(sql, values)]

        def party(record):
            scored = "SELECT user FROM results WHERE table_id = ? ORDER BY user"
            games = {
                table.id: Replayed(table, store.tables.log(table.id), column(scored, table.id))
                for table in store.tables.involving(record.users[0])
            }
            rated = column("SELECT games FROM ratings WHERE chat = ?", record.group)
            return Party(record, games, rated)

        return Evidence(list(map(party, records)), tg.bot.output, tg.token.partition(":")[2])


def check(evidence):
    """Raise `AssertionError` at the first thing that is wrong, or count what was checked."""
    _check_log(evidence)
    count = Counter()
    for party in evidence.parties:
        record, games = party.record, party.games
        _check_games(party)
        _check_moves(record, games)
        _check_clocks(record, games)
        count["reveals checked"] += _check_arrivals(record, games)
        for seen in record.seen:
            _check_message(seen, games)
        _check_pop_ups(record, games)
        if record.live:
            _check_live(record.live, games)
            count["live frames checked"] += len(record.live.frames)
            count["live moves acknowledged"] += len(record.live.acknowledged)
        count[f"games finished: {record.kind}"] += len(games)
        count["moves"] += sum(len(game.moves) for game in games.values())
        count["moves by the clock"] += sum(len(game.missed) for game in games.values())
        count["messages checked"] += len(record.seen)
    return count


def _check_log(evidence):
    log = evidence.log
    assert " ERROR " not in log, f"an error in the log: {log[log.find(' ERROR ') :][:4000]}"
    assert evidence.secret not in log, "the token in the log"
    dice = re.search(r".*(\u20e3|cups|\b[1-6]([, -]+[1-6]\b){2}).*", log)
    assert not dice, f"dice in the log: {dice[0]}"


def _check_games(party):
    record = party.record
    assert len(party.games) == record.games, "a table was lost or doubled"
    for number, game in party.games.items():
        assert game.state == game.table.game, f"table {number} does not replay"
        assert game.table.public.winner is not None, f"table {number} did not finish"
        assert game.scored == sorted(record.users), f"table {number} is not scored once"
    rated = [] if record.kind == "invitation" else [record.games] * len(record.users)
    assert party.rated == rated, f"group {record.group} is not rated once a game"


def _check_moves(record, games):
    """A log has exactly the moves that were answered with no refusal, in the order of the taps."""
    taken = defaultdict(list)
    for tap in sorted(record.taps, key=lambda tap: (tap.turn, tap.sent)):
        if not tap.refusal:
            taken[tap.turn.table].append(Move(tap.turn.number, tap.user, tap.move))
    for number, game in games.items():
        moves = [m for m in game.moves if not record.live or m.user != record.live.user]
        assert moves == taken[number], (
            f"a move lost or doubled at table {number}: {set(moves) ^ set(taken[number])}"
        )


def _check_live(live, games):
    """A move that was cut off by a kill may or may not have been made; nothing else is in doubt."""
    made = {
        (number, move.number, "no" if move.move == Choice.DECLINE else move.move)
        for number, game in games.items()
        for move in game.moves
        if move.user == live.user
    }
    assert set(live.acknowledged) <= made <= set(live.sent), "a live move lost or made up"
    steps = {}
    for number, frame in live.frames:
        game = games[number]
        assert frame["step"] >= steps.get(number, 0), f"the live table went back: {frame}"
        steps[number] = frame["step"]
        seen = view(game.turns[frame["step"]], game.table.seat_of(live.user)).cups
        assert list(map(tuple, frame["cups"])) == list(seen), f"another's dice live: {frame}"


def _check_clocks(record, games):
    """Times are the players' own, which no step of the host's clock touches."""
    for tap in record.taps:
        waited = tap.sent - record.shown[tap.turn]
        assert not (tap.first and tap.refusal and waited < TURN_SECONDS), (
            f"a timely tap refused, after {waited:.2f} s: {tap}"
        )
    for number, game in games.items():
        absent = set()
        for move in sorted(game.moves + game.missed):
            if move not in game.missed:
                absent.discard(move.user)
            elif move.user not in absent:
                assert Turn(number, move.number) in record.shown, (
                    f"a turn ran out unseen at table {number}: {move}"
                )
                absent.add(move.user)


def _check_arrivals(record, games):
    """Reveals reach the board's group, or else each player who had dice; and so does the result."""
    got = {
        (max(seen.message.chat_id, 0), data)
        for seen in record.seen
        for data in keys(seen.message, ("w:", "r:"))
    }
    group, reveals, results = 0, set(), set()
    hear_result = {"board": [group], "private": [group, *record.users], "invitation": record.users}
    for number, game in games.items():
        results |= {(chat, f"r:{number}") for chat in hear_result[record.kind]}
        for index, (ruling, _) in game.rulings.items():
            playing = [user for user in record.users if ruling.cups[game.table.seat_of(user)]]
            chats = [group] if record.kind == "board" else playing
            reveals |= {(chat, f"w:{number}:{index}") for chat in chats}
    assert reveals <= got, f"a reveal lost: {reveals - got}"
    assert results <= got, f"a result lost: {results - got}"
    return len(reveals)


def _check_message(seen, games):
    """A cup shows only in its own reveal, after the call, or to whom the rules show it."""
    message, text, cups = seen.message, seen.message.text, cups_in(seen.message.text)
    if revealed := keys(message, "w:"):
        number, index = map(int, revealed[0].split(":")[1:])
        ruling, played = games[number].rulings[index]
        assert not played or seen.played >= (number, played), f"revealed early: {text}"
        assert cups == games[number].named(ruling.cups), f"a false reveal: {text}"
    elif cups:
        assert message.chat_id > 0, f"dice in the group: {text}"
        verb, number, rest = keys(message, ("m:", "t:"))[0].split(":", 2)
        game = games[int(number)]
        turns = [int(rest.partition(":")[0])] if verb == "m" else game.turns
        assert cups in game.seen_by(message.chat_id, turns), f"another's dice in private: {text}"
    assert not message.photo or keys(message, ("w:", "r:")), f"a picture out of place: {text}"
    public = {(), *(dice for game in games.values() for dice in game.public)}
    for line in text.splitlines():
        told = cups_in(line) or (revealed and line.startswith("Paso "))
        assert told or dice_in(line) in public, f"stray dice: {text}"


def _check_pop_ups(record, games):
    for tap in record.taps:
        assert not dice_in(tap.refusal), f"dice in a refusal: {tap}"
    for turn, until, user, text in record.looks:
        game = games[turn.table]
        # By then the game was at most at the first move that nobody had yet been asked for.
        later = (move.number for move in game.moves if Turn(turn.table, move.number) > until)
        turns = range(turn.number, next(later, max(game.turns)) + 1)
        cups = cups_in(text)
        assert not cups or cups in game.seen_by(user, turns), f"another's dice in a pop-up: {text}"
        assert len(dice_in(text)) == sum(map(len, cups.values())), f"stray dice: {text}"
