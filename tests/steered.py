"""`dudo`, with clocks that a test can move while it runs.

    python -m tests.steered DIALS ARGUMENT...

DIALS is the file of a `Dials`. Nothing in the product knows of it.
"""

import mmap
import runpy
import sys
import time
from pathlib import Path

WALL, MONOTONIC, TIMEOUT = range(3)


class Dials:
    """Three numbers that a test and its bot share, and that outlast the bot's restarts."""

    def __init__(self, path):
        self.path = Path(path)
        if not self.path.exists():
            self.path.write_bytes(bytes(24))
        with self.path.open("r+b") as file:
            self.values = memoryview(mmap.mmap(file.fileno(), 0)).cast("d")

    def now(self):
        """The bot's time of day."""
        return time.time() + self.values[WALL]

    def step(self, seconds):
        """Set the host's clock forward, or back."""
        self.values[WALL] += seconds

    def hurry(self, seconds):
        """Bring the end of every timeout and back-off that much nearer. It acts within a second."""
        self.values[MONOTONIC] += seconds

    def shorten_timeouts(self, seconds):
        """From the next start, calls to Telegram are given up after that long."""
        self.values[TIMEOUT] = seconds


def take_the_clocks():
    """Before anything of the product is imported."""
    dials, wall, monotonic = Dials(sys.argv.pop(1)).values, time.time, time.monotonic
    time.time = lambda: wall() + dials[WALL]
    time.monotonic = lambda: monotonic() + dials[MONOTONIC]
    if dials[TIMEOUT]:
        from telegram_bot.net import api

        assert min(api.TIMEOUT, api.BRIEF_TIMEOUT) > dials[TIMEOUT]
        api.TIMEOUT = api.BRIEF_TIMEOUT = dials[TIMEOUT]


def run():
    runpy.run_module("telegram_bot", run_name="__main__")


if __name__ == "__main__":
    take_the_clocks()
    run()
