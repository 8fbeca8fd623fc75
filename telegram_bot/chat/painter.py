"""Drawing pictures on a thread of their own, so that no tap waits for one."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

from telegram_bot import pictures
from telegram_bot.net.requests import Photo
from telegram_bot.store.jobs import EndingPicture, Page, RevealPicture
from tutor.text import length, plain

CAPTION_LIMIT = 1024
MOST_WAITING = 12

log = logging.getLogger(__name__)


class Painter:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "pictures")
        self._waiting = 0

    async def paint(self, picture: RevealPicture | EndingPicture, caption: Page) -> Photo | None:
        """None means that the text goes alone."""
        if self._waiting >= MOST_WAITING or length(plain(caption.text)) > CAPTION_LIMIT:
            return None
        self._waiting += 1
        try:
            content = await asyncio.get_running_loop().run_in_executor(self._thread, _draw, picture)
        except Exception:
            log.exception("a picture could not be drawn, so its text goes alone")
            return None
        finally:
            self._waiting -= 1
        return Photo(content, pictures.FILENAME)


@lru_cache(maxsize=16)
def _draw(picture: RevealPicture | EndingPicture) -> bytes:
    """Everyone at a private table gets the same one."""
    if isinstance(picture, RevealPicture):
        return pictures.reveal(picture.lang, picture.ruling, picture.names)
    places = [
        pictures.Place(name, dice, fault or "", seat) for seat, name, dice, fault in picture.places
    ]
    return pictures.ending(picture.lang, places, picture.rounds, picture.won)
