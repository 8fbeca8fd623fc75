"""The picture of a round's reveal and that of a game's end. Any thread may ask for one.

Pillow, the font and the sprites are loaded by `warm`, or else by the first picture.
"""

from collections.abc import Sequence

from engine import Settled
from telegram_bot.pictures.place import Place

__all__ = ["FILENAME", "Place", "ending", "reveal", "warm"]

FILENAME = "dudo.jpg"


def reveal(lang: str, ruling: Settled, names: Sequence[str]) -> bytes:
    """The lifted cups. `names` has one for every seat; players already out are not drawn."""
    from telegram_bot.pictures import cups

    return cups.draw(lang, ruling, names)


def ending(lang: str, places: Sequence[Place], rounds: int, won: bool) -> bytes:
    """The podium, from the first place on. Nobody is crowned unless the game was `won`."""
    from telegram_bot.pictures import podium

    return podium.draw(lang, places, rounds, won)


def warm() -> None:
    """Load what most pictures need, so that the first is about as quick as the rest."""
    from telegram_bot.pictures import rehearsal

    rehearsal.run()
