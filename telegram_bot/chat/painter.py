"""Drawing pictures on a thread of their own, so that no tap waits for one."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

from telegram_bot import pictures
from telegram_bot.net.requests import Photo
from telegram_bot.store import jobs
from tutor.text import length, plain

CAPTION_LIMIT = 1024
MOST_WAITING = 12

log = logging.getLogger(__name__)


class Painter:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "pictures")
        self._waiting = 0

    async def paint(self, picture: jobs.Picture, caption: jobs.Page) -> Photo | None:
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
def _draw(picture: jobs.Picture) -> bytes:
    """Everyone at a private table gets the same one."""
    from telegram_bot.pictures import bracket, chart  # Pillow is loaded by the first picture.

    match picture:
        case jobs.RevealPicture(lang, ruling, names):
            return pictures.reveal(lang, ruling, names)
        case jobs.EndingPicture(lang, results, rounds, won):
            places = [
                pictures.Place(name, n, fault or "", seat) for seat, name, n, fault in results
            ]
            return pictures.ending(lang, places, rounds, won)
        case jobs.BracketPicture(lang, names, heats, champion):
            return bracket.knockout(lang, names, heats, champion)
        case jobs.PointsPicture(lang, names, table):
            return bracket.points(lang, names, table)
        case jobs.ChartPicture(lang, season, lines):
            return chart.draw(lang, season, lines)
