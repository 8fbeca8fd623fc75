"""A game of two at any kind of table, for tests that are the same wherever it is played."""

import re

from tests.table import friends, keys, seat

PLAYS = "SELECT count(*) FROM actions WHERE json_extract(action, '$.type') = 'Play'"


class Duel:
    """`kind` is one of `crowd.KINDS`. A group has `**group` as in `Harness.group`."""

    def __init__(self, tg, kind, **group):
        self.tg, self.kind = tg, kind
        self.people = host, guest = friends(tg, 2)
        self.group = None if kind == "invitation" else tg.group(host, guest, **group)
        if kind == "board":
            seat(tg, room=self.group, people=self.people)
        elif kind == "private":
            host.command(self.group, "/cacho privado")
            guest.tap(self.group, "Unirme")
            host.tap(self.group, "Empezar")
        else:
            host.say(host.private, "/desafiar")
            guest.say(
                guest.private, "/start " + re.search(r"start=(\w+)", host.private.last.text)[1]
            )
            host.tap(host.private, "Empezar")

    @property
    def rooms(self):
        """Where the game is followed."""
        return [self.group] if self.kind == "board" else [p.private for p in self.people]

    @property
    def boards(self):
        """Every copy of the newest turn's keyboard, oldest first."""
        found = [m for room in self.rooms for m in room.from_bot if keys(m, "m:")]
        return [m for m in found if turn_of(m) == max(map(turn_of, found))]

    @property
    def number(self):
        return max(map(turn_of, self.boards), default=0)

    @property
    def turn(self):
        return next(p for p in self.people if p.id == self.boards[-1].mentions[0])

    @property
    def next_room(self):
        """Where the turn after this one will be shown."""
        waiting = next(person for person in self.people if person is not self.turn)
        return self.group if self.kind == "board" else waiting.private

    @property
    def reveals(self):
        """How many each of the `rooms` has."""
        return [sum(bool(keys(m, "w:")) for m in room.from_bot) for room in self.rooms]

    @property
    def plays(self):
        """The moves in the log, and how many of them the clock made."""
        return tuple(self.tg.bot.query(PLAYS + rest)[0][0] for rest in ("", " AND auto"))

    def send(self, move="", board=None):
        """Tap the lowest bid, or the move that ends so, without waiting."""
        board = board or self.boards[-1]
        data = next(data for data in keys(board, "m:") if data.endswith(move))
        player = next(person for person in self.people if person.id == board.mentions[0])
        return player.send_tap(board, data=data)

    def move(self, move="", board=None, settle=True):
        """`send`, and return the bot's refusal, which is empty if it took the move."""
        tap = self.send(move, board)
        answer = self.tg.wait_for(lambda: tap.answer)
        if settle:
            self.tg.settle()
        return answer.text

    def finish(self):
        while not self.rooms[0].find("Revancha"):
            assert not self.move("dudo" if "Dudo" in self.boards[-1].buttons else "")


def turn_of(board):
    return int(keys(board, "m:")[0].split(":")[2])
