"""The players of the chaos run, who keep a record of all that they saw and did."""

import asyncio
import time
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from telegram_bot.sandbox.standin import Message
from tests.crowd import Party
from tests.live import code_on
from tests.table import keys
from tests.unruly_live import LiveRecord, play_live

TURN_SECONDS = 2
THINKING_SECONDS = 0.4
STEERS = ("left", "right")


class Turn(NamedTuple):
    table: int
    number: int


class Tap(NamedTuple):
    """A tap on a move. `refusal` is the bot's answer, which is empty if it took the move."""

    turn: Turn
    user: int
    move: str
    sent: float
    refusal: str
    first: bool
    """False for one that repeats an earlier tap, on that board or on a copy."""


class Look(NamedTuple):
    """A pop-up with someone's dice, asked for on `turn` and answered by the time of `until`."""

    turn: Turn
    until: Turn
    user: int
    text: str


class Seen(NamedTuple):
    """A message of the bot's, and the latest turn that had been played when it arrived."""

    message: Message
    played: Turn


@dataclass
class Record:
    kind: str
    users: list[int]
    group: int
    games: int = 0
    shown: dict[Turn, float] = field(default_factory=dict)
    """When each turn first reached its player."""
    taps: list[Tap] = field(default_factory=list)
    looks: list[Look] = field(default_factory=list)
    seen: list[Seen] = field(default_factory=list)
    live: LiveRecord | None = None


class Unruly(Party):
    """They tap twice, late or never, on old boards and on every copy of the current one."""

    def __init__(self, tg, rng, *seats, live=False):
        """With `live`, the last of them plays at the live table alone."""
        super().__init__(tg, rng, *seats)
        self.record = Record(self.kind, [user.id for user in self.users], 0)
        self.record.live = LiveRecord(self.users[-1].id) if live else None
        self._live_tables = set()
        self.habits = defaultdict(int)
        self.calm = False
        self._copies, self._tapped = defaultdict(dict), {}
        self._played = self._newest = Turn(0, 0)
        self._past, self._reliable, self._tasks = [], set(), None
        for chat in self.privates:
            self.world.watch(self._keep, chat.id)
        self._meet_in(tg.people.add_group("Cacho", self.users))

    def _meet_in(self, chat):
        self.chat, self.record.group = chat, chat.id
        self.world.watch(self._see, chat.id)
        self.world.watch(self._keep, chat.id)

    def upgrade(self):
        self._meet_in(self.tg.people.upgrade(self.chat))

    def set_bot_status(self, status, announce):
        self.tg.people.set_bot_status(self.users[0], self.chat, status, announce=announce)

    async def play_until_calm(self):
        async with asyncio.TaskGroup() as self._tasks:
            while not (self.record.games and self.calm):
                self.begin()
                self.record.games += 1
                await self.showing("r:")

    def _keep(self, change):
        message = change.message
        if message.sender != self.world.bot or change.kind == "deleted":
            return
        self.record.seen.append(Seen(message, self._played))
        if moves := keys(message, "m:"):
            turn = Turn(*map(int, moves[0].split(":")[1:3]))
            if turn in self._tapped and change.kind == "sent" and not self.calm:
                self._tap_again(self._tapped[turn], message)
            self._copies[turn][message.chat_id, message.id] = message
            if (live := self.record.live) and turn.table not in self._live_tables:
                self._sit_live(turn.table, code_on(message))
            if live and message.mentions[0] == live.user:
                self.saw(*turn)
            elif turn not in self.record.shown:
                self.record.shown[turn], self._newest = time.monotonic(), max(self._newest, turn)
                self._tasks.create_task(self._take(turn, message))

    def _sit_live(self, table, code):
        if code:
            self._live_tables.add(table)
            self._tasks.create_task(play_live(self, table, code))

    def saw(self, *turn):
        self.record.shown.setdefault(Turn(*turn), time.monotonic())
        self._newest = max(self._newest, Turn(*turn))

    def played(self, *turn):
        self._played = max(self._played, Turn(*turn))

    async def _take(self, turn, board):
        user, rng = self.world.users[board.mentions[0]], self.rng
        # Two missed turns in a row would give the seat to the computer.
        may_miss = user.id in self._reliable and not self.calm
        self._reliable.discard(user.id)
        if may_miss and self._now_and_then("turns let run out", 0.01):
            self._played = max(self._played, turn)
            return
        if self._now_and_then("dice pop-ups", 0.2):
            self._tasks.create_task(self._look(turn, board))
        late = may_miss and self._now_and_then("taps just in time", 0.1)
        await asyncio.sleep(0.9 * TURN_SECONDS if late else rng.random() * THINKING_SECONDS)
        copies = list(self._copies[turn].values())
        rng.shuffle(copies)
        if self._past and self._now_and_then("taps on old boards", 0.1):
            self._tap(*rng.choice(self._past), first=False)
        while (data := self.choose(board)).endswith(STEERS):
            self._tap(user, copies[0], data, first=False)
        self._played = max(self._played, turn)
        self._tap(user, copies[0], data, first=True)
        if self._now_and_then("double taps", 0.1):
            self._tap(user, copies[0], data, first=False)
        for copy in copies[1:]:
            self._tap_again(user, copy)
        self._tapped[turn] = user
        self._past.append((user, copies[0], data))

    def _tap_again(self, user, copy):
        self.habits["taps on another copy"] += 1
        self._tap(user, copy, self.rng.choice(keys(copy, "m:")), first=False)

    def _now_and_then(self, habit, chance):
        now = self.rng.random() < chance
        self.habits[habit] += now
        return now

    def _tap(self, user, board, data, first):
        _, table, number, move = data.split(":")
        turn, sent = Turn(int(table), int(number)), time.monotonic()
        query = self.tg.people.tap(user, board, data)

        async def note():
            refusal = (await query.wait()).text
            self.record.taps.append(Tap(turn, user.id, move, sent, refusal, first))
            if first and not refusal:
                self._reliable.add(user.id)

        self._tasks.create_task(note())

    async def _look(self, turn, board):
        user = self.rng.choice(self.users) if board.chat_id < 0 else self.world.users[board.chat_id]
        answer = await self.tap(user, board, f"t:{turn.table}:dice")
        self.record.looks.append(Look(turn, self._newest, user.id, answer.text))
