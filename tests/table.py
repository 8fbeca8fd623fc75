"""A game in the stand-in, played as its players see it: through messages and pop-ups alone."""

import re

from engine import Bid, tally
from tutor.parse import parse_move
from tutor.text import say

NAMES = [
    "Ana",
    "Beto",
    "Cami",
    "Dani",
    "Ema",
    "Fran",
    "Gabi",
    "Hugo",
    "Inés",
    "Juan",
    "Kati",
    "Leo",
]


def dice_in(text):
    return tuple(int(digit) for digit in re.findall("([1-6])\ufe0f\u20e3", text))


def cups_in(text):
    """The cups of a message, by their owners' names."""
    lines = re.findall("^(.+): ((?:[1-6]\ufe0f\u20e3)+)$", text, re.MULTILINE)
    return {name: dice_in(dice) for name, dice in lines}


def words(move, lang="es"):
    return str(say(lang, "words.move", m=move))


def seat(tg, players=2, begin=True, room=None, people=None, **kind):
    """A Spanish table of people in a new group."""
    people = people or [tg.user(name) for name in NAMES[:players]]
    table = Table(room or tg.group(*people, **kind), people)
    people[0].command(table.room, "/cacho")
    for person in people[1:]:
        person.tap(table.room, "Unirme")
    if begin:
        people[0].tap(table.room, "Empezar")
    return table


class Table:
    def __init__(self, room, people):
        self.room, self.people = room, people
        self.typing = False

    @property
    def boards(self):
        return [m for m in self.room.from_bot if {"Mis dados", "My dice"} & set(m.buttons)]

    @property
    def board(self):
        (board,) = [m for m in self.boards if len(m.buttons) > 2]
        return board

    @property
    def over(self):
        return bool({"Revancha", "Rematch"} & set(self.room.last.buttons))

    @property
    def turn(self):
        (mentioned,) = self.board.mentions
        return next(person for person in self.people if person.id == mentioned)

    @property
    def waiting(self):
        return next(person for person in self.people if person is not self.turn)

    @property
    def reveals(self):
        return [m for m in self.room.from_bot if {"¿Por qué?", "Why?"} & set(m.buttons)]

    @property
    def held(self):
        """How many dice the board gives each player, in playing order."""
        roster = next(line for line in self.board.text.splitlines() if "\xa0→" in line)
        roster = roster.replace("\xa0", " ").replace(" 💤", "")
        return {name: int(n) for name, n in re.findall(r"(.+?) \((\d+)\)(?: → |$)", roster)}

    @property
    def bids(self):
        return [label for label in self.board.buttons if isinstance(parse_move(label), Bid)]

    def sees(self, person):
        return cups_in(person.tap(self.board, "Mis dados").text)

    def cups(self):
        return {name: cup for person in self.people for name, cup in self.sees(person).items()}

    def count(self, face):
        return sum(tally(self.cups().values(), face))

    def move(self, label, typed=None):
        """The player on turn taps `label`, paging to it if need be, or replies to the board."""
        player = self.turn
        if self.typing:
            return player.reply(self.board, typed or label)
        if label not in self.board.buttons:
            player.tap(self.board, "Subir más…")
            for page in [b for b in self.board.buttons if b.startswith("+")]:
                if label not in self.board.buttons:
                    player.tap(self.board, page)
        return player.tap(self.board, label)

    def overbid(self):
        """The opener bids every die as a face that they are not all, and is doubted."""
        if "No obligar" in self.board.buttons:
            self.move("No obligar")
        total = sum(self.held.values())
        face = next((f for f in range(2, 7) if self.count(f) < total), 2)
        self.move(words(Bid(total, face)))
        self.move("Dudo")

    def finish(self):
        """Whoever is on turn doubts if they can, and otherwise taps the first button."""
        while not self.over:
            buttons = self.board.buttons
            self.move(next((b for b in ("Dudo", "Doubt") if b in buttons), buttons[0]))
