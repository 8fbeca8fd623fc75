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


def keys(message, prefix):
    """The callback data of a message's buttons that begins with `prefix`."""
    data = (key.get("callback_data", "") for row in message.keyboard for key in row)
    return [item for item in data if item.startswith(prefix)]


def bid_on(label):
    """The bid on a button, which has a die beside its words; or None."""
    found = re.fullmatch("([0-9]+ \\w+) [1-6]\ufe0f\u20e3", label)
    return parse_move(found[1]) if found else None


def friends(tg, count):
    """People who have opened their private chats."""
    people = [tg.user(name) for name in NAMES[:count]]
    for person in people:
        person.say(person.private, "/start")
    return people


def option(person, room, label):
    """Tap one of the lobby's options."""
    if "Opciones" in room.find("Empezar").buttons:
        person.tap(room, "Opciones")
    return person.tap(room.find("Empezar"), label)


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
        return [m for m in self.room.from_bot if keys(m, "w:")]

    @property
    def held(self):
        """How many dice the board gives each player, in playing order."""
        roster = next(line for line in self.board.text.splitlines() if "\xa0→" in line)
        roster = roster.replace("\xa0", " ").replace(" 💤", "")
        return {name: int(n) for name, n in re.findall(r"(.+?) \((\d+)\)(?: → |$)", roster)}

    @property
    def bids(self):
        return [label for label in self.board.buttons if bid_on(label)]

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
        if label in self.board.buttons or not isinstance(bid := parse_move(label), Bid):
            return player.tap(self.board, label)
        pages = ["Otra", f"{bid.face}\ufe0f\u20e3…"]
        while not (found := [b for b in self.bids if bid_on(b) == bid]):
            ranges = (re.fullmatch(r"(\d+)–(\d+)", b) for b in self.board.buttons)
            around = (r[0] for r in ranges if r and int(r[1]) <= bid.quantity <= int(r[2]))
            player.tap(self.board, pages.pop(0) if pages else next(around))
        return player.tap(self.board, found[0])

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
            self.move(next((b for b in buttons if b.startswith(("Dudo", "Doubt"))), buttons[0]))


class PrivateTable:
    """A game that is played in private chats. `number` tells it from its players' other tables."""

    def __init__(self, people, number=1):
        self.people, self.number = people, number

    def seat(self, person):
        """Their live message, or None."""
        seats = [
            m
            for m in person.private.from_bot
            if keys(m, f"t:{self.number}:menu") or keys(m, f"t:{self.number}:dice")
        ]
        assert len(seats) <= 1, seats
        return seats[0] if seats else None

    @property
    def turn(self):
        (person,) = [p for p in self.people if self.seat(p) and keys(self.seat(p), "m:")]
        return person

    @property
    def waiting(self):
        return next(person for person in self.people if person is not self.turn)

    @property
    def over(self):
        return any(keys(m, f"r:{self.number}") for p in self.people for m in p.private.from_bot)

    def move(self):
        """Whoever is on turn doubts if they can, and otherwise taps the first button."""
        seat = self.seat(player := self.turn)
        return player.tap(seat, next((b for b in seat.buttons if "Dudo" in b), seat.buttons[0]))

    def finish(self):
        while not self.over:
            assert not self.move().text


def link_in(message):
    """What following a message's invitation sends to the bot."""
    return "/start " + re.search(r"t\.me/\w+\?start=(\w+)", message.text)[1]


def follow(person, url):
    person.say(person.private, "/start " + url.partition("?start=")[2])


def invite(host, *guests, words="", begin=True):
    """A table by invitation."""
    host.say(host.private, f"/desafiar {words}")
    lobby = host.private.last
    for guest in guests:
        guest.say(guest.private, link_in(lobby))
    if begin:
        host.tap(host.private, "Empezar")
    return PrivateTable([host, *guests], int(keys(lobby, "t:")[0].split(":")[1]))


def rings(tg, room):
    """The messages that made a sound in a chat, whether or not they are still there."""
    sent = (c for c in tg.calls("sendMessage", "sendPhoto") if c.status == 200)
    here = (call.params for call in sent if call.params["chat_id"] == room.id)
    return [params for params in here if not params.get("disable_notification")]
