"""Keeping a second copy of the bot, which its supervisor restarts, from driving out the first.

Two copies with one token cut each other off until the newer one exits. Restarted every few seconds,
it would wear the other down, and take some of its updates each time. So a copy that gave way leaves
a note beside its database, and its next start waits, longer each time. Any other stop leaves no
note: a host who restarts it by hand does not wait.
"""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from telegram_bot.errors import HostError
from telegram_bot.net.api import TOKEN_IN_USE
from telegram_bot.store.database import beside

# The shortest is longer than the running copy remembers a conflict.
SHORTEST_WAIT, LONGEST_WAIT = 15, 900
# A run this long was no newcomer, so the waits begin again.
SETTLED_SECONDS = 300

log = logging.getLogger(__name__)


@contextmanager
def giving_way(db: Path) -> Iterator[None]:
    note, wait, left = beside(db, ".wait"), 0, 0.0
    with suppress(OSError, ValueError):
        written, text = note.stat().st_mtime, note.read_text("ascii")
        note.unlink()
        wait = min(int(text), LONGEST_WAIT)
        left = wait - max(0, time.time() - written)
    if left > 0:
        log.info(
            "another bot was running with this token, so this one waits %.0f s;"
            " if that one is gone, stop this one and start it again",
            left,
        )
        time.sleep(left)
    started = time.monotonic()
    try:
        yield
    except HostError as error:
        if TOKEN_IN_USE in str(error):
            longer = 4 * wait if time.monotonic() - started < SETTLED_SECONDS else 0
            with suppress(OSError):
                note.write_text(str(min(max(longer, SHORTEST_WAIT), LONGEST_WAIT)), "ascii")
        raise
