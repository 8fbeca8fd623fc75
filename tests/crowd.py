"""Many groups playing at once, on the stand-in's own event loop, by tapping what they see."""

import asyncio
import itertools
import random
import time
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from tests.table import NAMES


class Tapped(NamedTuple):
    """A move that the bot answered without a refusal."""

    table: int
    step: int
    user: int
    move: str


def keys(message, prefix):
    """The callback data of a message's buttons that begins with `prefix`."""
    data = (key.get("callback_data", "") for row in message.keyboard for key in row)
    return [item for item in data if item.startswith(prefix)]


class Party:
    """One group. Its people have opened their private chats, so each is sent dice every round."""

    def __init__(self, tg, rng, people=3, computers=()):
        self.tg, self.world, self.rng, self.computers = tg, tg.world, rng, computers
        self.users = [tg.people.add_user(name) for name in NAMES[:people]]
        for user in self.users:
            self.world.chats[user.id].bot_status = "member"
        self.chat = tg.people.add_group("Cacho", self.users, supergroup=True)
        self.moves, self.latencies, self.count = [], [], Counter()
        self.latest = None  # the bot's newest message with buttons
        self._dealt_with = self._ending = None
        self._news = asyncio.Event()
        self.world.watch(self._see, self.chat.id)

    def _see(self, change):
        message = change.message
        if message.sender == self.world.bot and change.kind != "deleted":
            self.count["writes"] += 1
            self.count["rounds"] += bool(keys(message, "w:"))
            if (ending := keys(message, "r:")) and ending == self._ending:
                # Sent again after a lost reply: it must not pass for the end of the next game.
                self.count["repeated endings"] += 1
                return
            self._ending = ending or self._ending
            if message.keyboard and (self.latest is None or message.id >= self.latest.id):
                self.latest = message
                self._news.set()

    async def showing(self, *prefixes):
        """The newest message, once it is one that has not been acted on and has such a button."""
        while self.latest is self._dealt_with or not keys(self.latest, prefixes):
            self._news.clear()
            await self._news.wait()
        return self.latest

    def command(self, user, text):
        name, space, rest = text.partition(" ")
        self.count["lobby"] += 1
        self.tg.people.say(user, self.chat, f"/{name}@{self.tg.username}{space}{rest}")

    def begin(self):
        """Open a table, seat everyone and start, without waiting for the bot."""
        self._dealt_with = self.latest
        self.command(self.users[0], "cacho")
        for user in self.users[1:]:
            self.command(user, "unirme")
        for level in self.computers:
            self.command(self.users[0], f"bot {level}")
        self.command(self.users[0], "empezar")

    async def tap(self, user, message, data):
        started = time.monotonic()
        self.count["taps"] += 1
        answer = await self.tg.people.tap(user, message, data).wait()
        self.latencies.append(time.monotonic() - started)
        return answer

    def choose(self, board):
        """A round lasts about four moves."""
        options = keys(board, "m:")
        doubts = [data for data in options if data.endswith(":dudo")]
        return self.rng.choice(doubts if doubts and self.rng.random() < 0.25 else options)

    async def turn(self):
        """Wait for a board and move on it. False if the game is over instead."""
        board = await self.showing("m:", "r:")
        if keys(board, "r:"):
            return False
        self._dealt_with = board
        await self.move(self.world.users[board.mentions[0]], board, self.choose(board))
        return True

    async def move(self, user, board, data):
        if not (await self.tap(user, board, data)).text:
            _, table, step, move = data.split(":")
            self.moves.append(Tapped(int(table), int(step), user.id, move))

    async def play(self, cue=None):
        """Game after game, until cancelled. With `cue`, each move first awaits it."""
        while True:
            await self.showing("m:", "r:")
            if cue:
                await cue()
            if not await self.turn():
                self.begin()


async def gather(tg, tables, seed=0, kind=Party, **seats):
    """Groups whose games have begun and whose boards have arrived."""
    seeds, parties = itertools.count(seed * 1_000_000), []
    while len(parties) < tables:
        wave = range(min(100, tables - len(parties)))
        new = [kind(tg, random.Random(next(seeds)), **seats) for _ in wave]
        for party in new:
            party.begin()
        await asyncio.gather(*(party.showing("m:") for party in new))
        parties += new
    return parties


async def during(seconds, coroutines):
    """Run endless coroutines for a while."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds), asyncio.TaskGroup() as group:
            for coroutine in coroutines:
                group.create_task(coroutine)


def moves_made(parties):
    return sum(len(party.moves) for party in parties)
