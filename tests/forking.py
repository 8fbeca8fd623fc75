"""Starting a steered bot again and again without importing it each time. POSIX only.

Importing is nearly all the cost of a start. A process does that once, and forks a bot for each line
that it reads. It opens no database and no connection itself, so each bot begins as a new one does.
"""

import os
import select
import signal
import subprocess
import sys
from contextlib import suppress

from tests import steered


class Forks:
    """Stands in for `subprocess.Popen` as a `BotProcess`'s `launch`, and for its result."""

    def __init__(self):
        self._parent = self.pid = self.returncode = None

    def __call__(self, command, **options):
        if self._parent is None:
            command = [__name__ if word == steered.__name__ else word for word in command]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
            self._parent = subprocess.Popen(command, **options | pipes)
        self._parent.stdin.write(b"\n")
        self.pid, self.returncode = int(self._parent.stdout.readline()), None
        return self

    def close(self):
        if self._parent:
            self.kill()
            self._parent.communicate()

    def poll(self, timeout=0):
        if self.returncode is None and select.select([self._parent.stdout], [], [], timeout)[0]:
            self.returncode = int(self._parent.stdout.readline())
        return self.returncode

    def wait(self, timeout):
        assert self.poll(timeout) is not None, "the bot did not exit"
        return self.returncode

    def send_signal(self, how):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, how)

    def kill(self):
        self.send_signal(signal.SIGKILL)
        self.wait(None)


if __name__ == "__main__":
    steered.take_the_clocks()
    from telegram_bot import pictures, service
    from tutor import ask, text

    text.load(*service.GAME_PAGES)
    pictures.warm()
    ask.warm()
    while sys.stdin.readline():
        if not (child := os.fork()):
            os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
            steered.run()
            sys.exit()
        print(child, flush=True)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
