"""Pictures that are drawn only to fill the caches."""

from itertools import cycle
from string import ascii_letters, digits

from engine import FACES, Bid, Dudo, Play, Settled, apply, new_round
from telegram_bot.pictures import cups, font, podium, sprites
from telegram_bot.pictures.place import Place
from tutor.text import LANGUAGES

LETTERS = ascii_letters + digits + "áéíóúñÁÉÍÓÚÑ"
GREEK_AND_CYRILLIC = "".join(map(chr, (*range(0x391, 0x3CF), *range(0x410, 0x450))))
SEATS = (2, 4, 6, 12)
"""One table for each size of die."""


def run() -> None:
    font.width("".join(filter(font.has, LETTERS + GREEK_AND_CYRILLIC)))
    for seats in SEATS:
        names = [LETTERS[seat::seats][:9] for seat in range(seats)]
        for face, lang in zip(FACES, cycle(LANGUAGES)):
            cups.draw(lang, _doubted(Bid(1, face), seats), names)
    for seat in range(len(sprites.LEATHERS)):
        sprites.cup(seat, 98, fallen=True)
    podium.draw(LANGUAGES[0], [Place(name, 1) for name in names], rounds=1, won=True)


def _doubted(bid: Bid, seats: int) -> Settled:
    state = new_round(tuple(FACES[seat % 2 :][:5] for seat in range(seats)))
    for play in (Play(0, bid), Play(1, Dudo())):
        outcome = apply(state, play)
        assert isinstance(outcome, tuple)
        state, events = outcome
    return next(event for event in events if isinstance(event, Settled))
