"""A tournament's players, who move on whatever reaches their private chats."""

import asyncio
import random
import time

import msgspec

from telegram_bot.club.tournament import Stage
from telegram_bot.store.tournaments import Hosted
from tests.table import NAMES, keys


class Field:
    """`idle` people never move. A move takes up to `thinking` seconds."""

    def __init__(self, tg, players, thinking=0.0, doubts=0.6):
        self.tg, self.idle, self.playing = tg, set(), True
        self.people = [tg.user(f"{NAMES[n % 12]} {n // 12 or ''}".strip()) for n in range(players)]
        self.room = tg.group(*self.people, supergroup=True)
        self.waits, self.thought = [], 0.0
        """From each tap to the next keyboard at its table; and all the time that people took."""
        self._rng, self._thinking, self._doubts = random.Random(0), thinking, doubts
        self._taken, self._tapped, self._held = set(), {}, []
        for person in self.people:
            person.say(person.private, "/start", settle=False)
            tg.do(tg.world.watch, self._see, person.id)

    def sign_up(self, words="corto"):
        self.people[0].command(self.room, f"/torneo {words}", settle=False)
        self.tg.wait_for(lambda: self.room.find("Inscribirme"))
        taps = [person.send_tap(self.room, "Inscribirme") for person in self.people[1:]]
        self.tg.wait_for(lambda: all(tap.answer for tap in taps))
        return self

    def begin(self, playing=True):
        self.playing = playing
        assert not self.people[0].tap(self.room, "Empezar", settle=not playing).text
        return self

    def play_on(self):
        self.playing = True
        while self._held:
            self.tg.do(self._see, self._held.pop(0))

    @property
    def tournament(self):
        select = "SELECT record FROM tournaments WHERE chat = ? ORDER BY id DESC"
        return msgspec.json.decode(
            self.tg.bot.query(select, self.room.id)[0][0], type=Hosted
        ).tournament

    @property
    def crownings(self):
        return [message for message in self.room.from_bot if "🏆" in message.text]

    def finish(self, seconds=120):
        self.play_on()
        self.tg.wait_for(lambda: time.sleep(0.05) or self.crownings, seconds, "a champion")
        self.tg.settle()
        assert self.tournament.stage is Stage.FINISHED
        return self.tournament

    def _see(self, change):
        message = change.message
        moves = keys(message, "m:") if change.kind != "deleted" else []
        if not moves or message.chat_id in self.idle:
            return
        if not self.playing:
            self._held.append(change)
            return
        table, turn = moves[0].split(":")[1:3]
        if (table, turn) not in self._taken:
            self._taken.add((table, turn))
            if table in self._tapped:
                self.waits.append(time.monotonic() - self._tapped.pop(table))
            moves = [data for data in moves if not data.endswith(("left", "right"))]
            doubts = [data for data in moves if data.endswith(":dudo")]
            data = self._rng.choice(
                doubts if doubts and self._rng.random() < self._doubts else moves
            )
            self.thought += (delay := self._thinking * self._rng.random())
            asyncio.get_running_loop().call_later(delay, self._tap, table, message, data)

    def _tap(self, table, message, data):
        self._tapped[table] = time.monotonic()
        self.tg.people.tap(self.tg.world.users[message.chat_id], message, data)


def check_results(field):
    """Each table's result is the tournament's, is in the ranking once, and reached its players."""
    tg, tournament = field.tg, field.tournament
    people = {person.id: person for person in field.people}
    for heat in (heat for heats in tournament.rounds for heat in heats):
        users = [tournament.entrants[player].user for player in heat.players]
        stored = dict(tg.bot.query("SELECT user, rank FROM results WHERE table_id = ?", heat.game))
        assert stored == dict(zip(users, heat.ranks, strict=True))
        rated = tg.bot.query("SELECT user FROM placings WHERE game = ?", f"table:{heat.game}")
        assert sorted(user for (user,) in rated) == sorted(users)
        for user in users:
            told = (m for m in people[user].private.from_bot if "Terminó tu mesa" in m.text)
            assert any(keys(message, f"t:{heat.game}:review") for message in told)
    assert tournament.entrants[tournament.champion].name in field.crownings[0].text
