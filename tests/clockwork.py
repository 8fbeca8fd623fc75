"""A table on a fake clock, with no process, database or sleep."""

import random

import engine
from engine import Bid, Dudo, Obligar, Phase, Play
from telegram_bot.tables import commands, history, timing
from telegram_bot.tables.change import Conditions
from telegram_bot.tables.events import Logged
from telegram_bot.tables.model import ComputerTurn, Lobby, Person, Settings, Table, UnshownTurn
from telegram_bot.tables.step import step
from tests.table import NAMES

NOON = 1_767_279_600  # 1 January 2026, in Santiago
LIVE = 90


def act(action, turn_number=None):
    return commands.Act(action.seat + 1, action, turn_number)


class Clockwork:
    """Users are numbered from 1, in the order of their seats. Every turn is shown at once."""

    def __init__(
        self, people=3, computers=(), begin=True, seed=0, quiet=None, solo=False, **settings
    ):
        self.now, self.events, self.log, self.shows = NOON, [], [], True
        self.conditions = Conditions(LIVE, random.Random(seed), random.Random(seed))
        self.table = Table(1, Lobby(NOON + 1), Settings(**settings), club=-1, solo=solo)
        for user, name in enumerate(NAMES[:people], 1):
            self.do(commands.Join(Person(user, name, quiet)))
        for level in computers:
            self.do(commands.AddComputer(level, level))
        if begin:
            self.do(commands.Begin())

    def attempt(self, command):
        """The refusal, if there is one."""
        result = step(self.table, command, self.now, self.conditions)
        if not isinstance(result, tuple):
            return result
        self.table, events = result
        self.events += events
        self.log += [event.entry for event in events if isinstance(event, Logged)]
        if isinstance(self.table.state, ComputerTurn):
            self.do(commands.Tick(0, self.now))
        elif isinstance(self.table.state, UnshownTurn) and self.shows:
            self.do(commands.Shown(self.table.turn_number))
        return None

    def do(self, command):
        assert (refusal := self.attempt(command)) is None, refusal

    def wait(self, seconds, heard_since=0):
        """Let time pass, with a tick whenever one is due."""
        until = self.now + seconds
        while self.table.open and timing.due(self.table) <= until:
            self.now, before = max(self.now, timing.due(self.table)), self.table
            self.do(commands.Tick(heard_since, self.now))
            assert self.table != before, "a tick that was due did nothing"
        self.now = until

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def timed_out(self):
        return sum(entry.auto for entry in self.log)

    @property
    def outcome(self):
        return history.outcome(self.table, self.log)

    def move(self, move=None):
        """By default a dudo, or failing that the lowest bid."""
        public = self.table.public
        if public.phase is Phase.OBLIGAR:
            self.do(commands.Act(self.table.to_move, Obligar(public.turn, None)))
        else:
            move = move or (Dudo() if public.plays else engine.lowest_bids(public)[0])
            self.do(commands.Act(self.table.to_move, Play(public.turn, move)))

    def lose_a_die(self):
        """The opener bids every die as aces, and is doubted. Returns their seat."""
        if self.table.public.phase is Phase.OBLIGAR:
            self.move()
        seat = self.table.public.turn
        self.move(Bid(self.table.public.total, 1))
        self.move(Dudo())
        return seat

    def finish(self):
        while self.table.open:
            self.move()
