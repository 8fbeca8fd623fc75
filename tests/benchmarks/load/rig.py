"""What the parts share: a bot in a temporary folder, and readings of its process."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.harness import Harness

LINE_UPS = {
    "3 people": {"people": 3},
    "2 people, normal and experto": {"people": 2, "computers": ("normal", "experto")},
}


@contextmanager
def rig(**options):
    with tempfile.TemporaryDirectory() as folder, Harness(folder, **{"log": False} | options) as tg:
        yield tg
        assert " ERROR " not in tg.bot.output, tg.bot.output[-4000:]


def cpu_seconds(tg):
    fields = Path(f"/proc/{tg.bot.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(tg):
    status = Path(f"/proc/{tg.bot.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
