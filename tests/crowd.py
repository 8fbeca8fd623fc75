"""Many groups playing at once, on the stand-in's own event loop, by tapping what they see."""

import asyncio
import itertools
import math
import random
import re
import time
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from tests.table import NAMES, keys

KINDS = ("board", "private", "invitation")


class Tapped(NamedTuple):
    """A move that the bot answered without a refusal."""

    table: int
    step: int
    user: int
    move: str


class Party:
    """People who play one table after another, of one of the `KINDS`.

    They have opened their private chats, so at a board each is sent dice every round.
    """

    def __init__(self, tg, rng, people=3, computers=(), kind="board"):
        self.tg, self.world, self.rng, self.computers = tg, tg.world, rng, computers
        self.kind = kind
        self.users = [tg.people.add_user(name) for name in NAMES[:people]]
        self.privates = [self.world.chats[user.id] for user in self.users]
        for chat in self.privates:
            chat.bot_status = "member"
        self.chat = tg.people.add_group("Cacho", self.users, supergroup=True)
        self.moves, self.latencies, self.count = [], [], Counter()
        self.latest = None  # the newest message that a player could move on, or the last result
        self._dealt_with = None
        self._progress = (0, 0)
        self._inviting = False
        self._news = asyncio.Event()
        for chat in (self.chat, *self.privates):
            self.world.watch(self._see, chat.id)
        if kind == "private":
            for user, chat in zip(self.users, self.privates, strict=True):
                tg.people.say(user, chat, "/start dice")

    def _see(self, change):
        message = change.message
        if message.sender != self.world.bot or change.kind == "deleted":
            return
        self.count["writes" if message.chat_id < 0 else "private writes"] += 1
        first = message.keyboard[0][0].get("callback_data", "") if message.keyboard else ""
        verb, *numbers = first.split(":")
        self.count["rounds"] += verb == "w" and message.chat_id < 0
        if verb in ("m", "r"):
            # Copies and stragglers must not pass for news.
            progress = int(numbers[0]), int(numbers[1]) if verb == "m" else math.inf
            if progress > self._progress or (progress == self._progress and verb == "m"):
                self._progress, self.latest = progress, message
                self._news.set()
        elif self._inviting and (link := re.search(r"\?start=(\w+)", message.text)):
            self._inviting = False
            for user, chat in zip(self.users[1:], self.privates[1:], strict=True):
                self.tg.people.say(user, chat, f"/start {link[1]}")
            self._fill_and_start()

    async def showing(self, *prefixes):
        """The newest message, once it is one that has not been acted on and has such a button."""
        while self.latest is self._dealt_with or not keys(self.latest, prefixes):
            self._news.clear()
            await self._news.wait()
        return self.latest

    def command(self, user, text):
        name, space, rest = text.partition(" ")
        chat = self.world.chats[user.id] if self.kind == "invitation" else self.chat
        self.count["lobby"] += 1
        self.tg.people.say(user, chat, f"/{name}@{self.tg.username}{space}{rest}")

    def begin(self):
        """Open a table, seat everyone and start, waiting for nothing but an invitation's link."""
        self._dealt_with = self.latest
        if self.kind == "invitation":
            self._inviting = True
            self.command(self.users[0], "desafiar")
            return
        self.command(self.users[0], "cacho privado" if self.kind == "private" else "cacho")
        for user in self.users[1:]:
            self.command(user, "unirme")
        self._fill_and_start()

    def _fill_and_start(self):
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


async def gather(tg, tables, seed=0, party=Party, **seats):
    """Groups whose games have begun and whose boards have arrived."""
    seeds, parties = itertools.count(seed * 1_000_000), []
    while len(parties) < tables:
        wave = range(min(100, tables - len(parties)))
        new = [party(tg, random.Random(next(seeds)), **seats) for _ in wave]
        for each in new:
            each.begin()
        await asyncio.gather(*(each.showing("m:") for each in new))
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
