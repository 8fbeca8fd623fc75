"""The `dudo` command as a host runs it: in the bot's folder, against the stand-in."""

import os
import select
import subprocess
import sys
import time
from contextlib import contextmanager

from tests.harness import TIMEOUT

DUDO = [sys.executable, "-m", "telegram_bot"]


def environment(tg, **env):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DUDO_", "LC_"))}
    merged = inherited | {"LANG": "C.UTF-8"} | tg.bot.env | env
    assert merged["DUDO_API_URL"], "nothing may be pointed at Telegram"
    return {name: str(value) for name, value in merged.items() if value is not None}


def dudo(tg, *arguments, answers="", command=DUDO, **env):
    """The exit code, and all that it printed. None as a value of `env` unsets a name."""
    done = subprocess.run(
        [*command, *map(str, arguments)],
        cwd=tg.bot.folder,
        env=environment(tg, **env),
        input=answers.encode(),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        timeout=2 * TIMEOUT,
    )
    output = done.stdout.decode()
    assert tg.token.partition(":")[2] not in output and "Traceback" not in output, output
    return done.returncode, output


class Screen:
    def __init__(self, process, descriptor):
        self.process, self.text, self._descriptor, self._read = process, "", descriptor, 0

    def expect(self, words):
        deadline = time.monotonic() + TIMEOUT
        while (at := self.text.find(words, self._read)) < 0:
            assert select.select([self._descriptor], [], [], max(0, deadline - time.monotonic()))[0]
            self.text += os.read(self._descriptor, 65536).decode(errors="replace")
        self._read = at + len(words)

    def answer(self, prompt, keys):
        self.expect(prompt)
        os.write(self._descriptor, keys.encode())


@contextmanager
def terminal(tg, *arguments, **env):
    """The command on a pseudo-terminal of its own. POSIX only."""
    ours, theirs = os.openpty()
    adopt = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"
    command = [sys.executable, "-c", adopt, *DUDO, *arguments]
    with subprocess.Popen(
        command, cwd=tg.bot.folder, env=environment(tg, **env), stdin=theirs
    ) as process:
        try:
            yield Screen(process, ours)
        finally:
            process.kill()
            os.close(theirs)
            os.close(ours)
