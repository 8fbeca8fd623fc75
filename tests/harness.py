"""The real bot process against the Bot API stand-in, driven from synchronous tests.

    with Harness(tmp_path) as tg:
        tg.bot.start()
        ana, beto = tg.user("Ana"), tg.user("Beto", "en")
        group = tg.group(ana, beto)
        ana.say(group, f"/cacho@{tg.username}")
        popup = beto.tap(group, "Unirme")
        assert "Beto" in group.last.text

Every action waits until the bot has settled, unless it is given `settle=False` or the bot is not
running. The stand-in lives on a thread of its own: reach it by `tg.do(function, *arguments)`.
"""

import asyncio
import os
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing, contextmanager
from pathlib import Path

from telegram_bot.sandbox.standin import Fault, Message, People, StandIn, World
from tests.steered import Dials

ROOT = Path(__file__).parent.parent
TIMEOUT = 30


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


async def _cancel_the_rest():
    rest = asyncio.all_tasks() - {asyncio.current_task()}
    for task in rest:
        task.cancel()
    await asyncio.gather(*rest, return_exceptions=True)


class Harness:
    """`env` is added to the bot's environment; None as a value unsets a name."""

    def __init__(self, folder, *, limits=False, latency=0.0, log=True, env=None):
        self.world = World(limits=limits)
        self.people = People(self.world)
        self.standin = StandIn(self.world, latency=latency, log=log)
        self.username = self.world.bot.username
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self.url, self.token = self.run(self.standin.start()), self.standin.token
        self.bot = BotProcess(self, Path(folder), env or {})
        self.twins = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        for bot in (self.bot, *self.twins):
            bot.kill()
        self.run(self.standin.stop())
        self.run(_cancel_the_rest())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def run(self, coroutine):
        """Await a coroutine on the stand-in's thread."""
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    def do(self, function, *args, **kwargs):
        """Call a function on the stand-in's thread."""

        async def call():
            return function(*args, **kwargs)

        return self.run(call())

    def act(self, function, *args, settle=True, **kwargs):
        """`do`, then `settle`."""
        result = self.do(function, *args, **kwargs)
        if settle and self.bot.started:
            self.settle()
        return result

    def user(self, name, language="es", **profile):
        return Person(self, self.do(self.people.add_user, name, language, **profile))

    def group(self, *members, title="Los del cacho", **kind):
        """`kind` is `supergroup=True` or `forum=True`. The first member is the admin."""
        users = [member.user for member in members]
        return Room(self, self.do(self.people.add_group, title, users, **kind))

    def calls(self, *methods):
        """The finished calls, of all methods or of some."""
        return [call for call in self.standin.calls[:] if not methods or call.method in methods]

    @property
    def refused(self):
        """The calls that did not get a 200, polls apart."""
        return [c for c in self.calls() if c.status != 200 and c.method != "getUpdates"]

    def fail(self, method, kind, *, times=1, chat=None, **fault):
        """Spoil the next calls of a method: `kind` and `fault` are as in `Fault`."""
        earlier = self.standin.fault

        def hook(name, params):
            nonlocal times
            if times and name == method and (chat is None or params.get("chat_id") == chat.id):
                times -= 1
                return Fault(kind, **fault)
            return earlier and earlier(name, params)

        self.standin.fault = hook

    def redeliver(self, update=None, **options):
        """Deliver the last update, or one of `world.updates.recent`, again."""
        self.act(self.world.updates.redeliver, update, **options)

    def restart_update_ids(self, first):
        self.do(self.world.updates.restart_ids, first)

    def wait_for(self, predicate, timeout=TIMEOUT, what="the condition"):
        """The predicate's first true value. Fails at once if the bot dies unasked."""
        deadline = time.monotonic() + timeout
        while True:
            died = self.bot.started and not self.bot.running
            if value := predicate():
                return value
            if died or time.monotonic() > deadline:
                why = f"the bot exited with {self.bot.process.returncode}" if died else "timed out"
                raise AssertionError(
                    f"{why} waiting for {what}\nunconfirmed updates: {self.world.updates.pending}"
                    f"\nlast refusals: {self.refused[-3:]}\noutput:\n{self.bot.output[-4000:]}"
                )
            time.sleep(0.002)

    def settle(self, timeout=TIMEOUT):
        """Wait until every update is confirmed, the outbox is empty and no table is due."""
        self.wait_for(self._settled, timeout, "the bot to settle")

    def _settled(self):
        if self.world.updates.pending:
            return False
        [(work,)] = self.bot.query(
            "select exists(select 1 from outbox) or exists(select 1 from tables where due <= ?)",
            self.bot.now(),
        )
        return not work and not self.standin.busy


class BotProcess:
    def __init__(self, harness, folder, env):
        self.harness, self.folder = harness, folder
        self.db = folder / "dudo.db"
        self.command = [sys.executable, "-m", "telegram_bot", "run"]
        self.env = {
            "TELEGRAM_BOT_TOKEN": harness.token,
            "DUDO_API_URL": harness.url,
            "DUDO_DB": str(self.db),
            "DUDO_PACING": "off",
            "DUDO_TURN_SECONDS": "3600",
            "PYTHONPATH": str(ROOT),
            "PYTHONUNBUFFERED": "1",
            "NO_PROXY": "127.0.0.1",
            **env,
        }
        self.process = None
        self.started = False  # and not yet stopped by the test
        self.now, self.launch = time.time, subprocess.Popen
        self._log = folder / "bot.log"

    def steer(self):
        """From its next start the bot's clocks follow the `Dials` that this returns."""
        dials = Dials(self.folder / "dials")
        self.command = [sys.executable, "-m", "tests.steered", str(dials.path), "run"]
        self.now = dials.now
        return dials

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    @property
    def output(self):
        """Standard output and error of every run so far."""
        return self._log.read_text("utf-8", "replace") if self._log.exists() else ""

    def start(self, *, wait=True, **env):
        """Start, and wait for the first getUpdates or setWebhook. `env` holds for this run."""
        assert not self.running, "the bot is already running"
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("DUDO_")}
        merged = {k: str(v) for k, v in (inherited | self.env | env).items() if v is not None}
        assert merged.get("DUDO_API_URL"), "the bot must never be pointed at Telegram"
        delivery = self.harness.standin.delivery
        # A call that the previous run left in flight must not pass for this run's.
        self.harness.run(asyncio.sleep(self.harness.standin.latency + 0.01))
        before = delivery.connections
        with self._log.open("ab") as log:
            self.process = self.launch(
                self.command,
                cwd=self.folder,
                env=merged,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self.started = True
        if wait:
            self.harness.wait_for(lambda: delivery.connections > before, what="the bot to start")

    def wait(self, timeout=TIMEOUT):
        """The exit code, once the process ends."""
        self.started = False
        return self.process.wait(timeout)

    def kill(self):
        """kill -9."""
        if self.process:
            self.process.kill()
            self.wait()

    def stop(self, how=signal.SIGTERM):
        """Signal the process and return its exit code."""
        self.process.send_signal(how)
        return self.wait()

    def restart(self, *, settle=True, **env):
        """kill -9, then start."""
        self.kill()
        self.start(**env)
        if settle:
            self.harness.settle()

    def query(self, sql, *values):
        """Rows from the bot's database, which is opened read-only."""
        with closing(sqlite3.connect(f"{self.db.as_uri()}?mode=ro", uri=True)) as db:
            return db.execute(sql, values).fetchall()

    def tamper(self, sql, *values):
        """Change the bot's database behind its back."""
        with closing(sqlite3.connect(self.db)) as db, db:
            db.execute(sql, values)

    def twin(self, **env):
        """Another process with the same settings but for `env`, and a folder of its own."""
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        twin = BotProcess(self.harness, folder, self.env | env)
        twin.db = Path(twin.env["DUDO_DB"])
        self.harness.twins.append(twin)
        return twin

    def complaint(self, **env):
        """Start, and return the one line with which it refuses to run."""
        before = len(self.output)
        self.start(wait=False, **env)
        assert self.wait(2 * TIMEOUT) == 1, self.output
        lines = self.output[before:].splitlines()
        assert len(lines) == 1 and self.harness.token not in lines[0], lines
        return lines[0]

    @contextmanager
    def disk_full(self):
        """Make every write of the running bot to a file fail. Linux only."""
        import resource

        pid, limit = self.process.pid, resource.RLIMIT_FSIZE
        before = resource.prlimit(pid, limit, (0, resource.prlimit(pid, limit)[1]))
        yield
        resource.prlimit(pid, limit, before)


class Room:
    """A chat, or one topic of a forum. Its messages are snapshots: see `standin.Message`."""

    def __init__(self, harness, chat, topic=None):
        self.harness, self.chat, self.topic = harness, chat, topic

    @property
    def id(self):
        return self.chat.id

    @property
    def messages(self):
        """What is visible now, oldest first, without service messages."""
        everything = self.harness.do(lambda: list(self.chat.messages.values()))
        return [m for m in everything if m.topic == self.topic and not m.service]

    @property
    def from_bot(self):
        return [m for m in self.messages if m.sender == self.harness.world.bot]

    @property
    def last(self):
        """The bot's newest message."""
        return self.from_bot[-1]

    def find(self, label):
        """The newest message with a button that has this label, or else contains it; or None."""
        messages = self.messages[::-1]
        exact = (m for m in messages if label in m.buttons)
        partial = (m for m in messages if any(label in text for text in m.buttons))
        return next(exact, None) or next(partial, None)

    def delete(self, message):
        self.harness.do(self.harness.people.delete, message)

    def promote(self, person):
        self.harness.do(self.chat.admins.add, person.id)

    def add_topic(self, name):
        tg = self.harness
        return Room(tg, self.chat, tg.act(tg.people.add_topic, self._owner, self.chat, name))

    def close_topic(self):
        self.harness.do(self.chat.topics.update, {self.topic: False})

    def delete_topic(self):
        self.harness.do(self.chat.topics.pop, self.topic)

    def upgrade(self, **options):
        """Become a supergroup, which this room then stands for. See `People.upgrade`."""
        self.chat = self.harness.act(self.harness.people.upgrade, self.chat, **options)

    def other_bot_says(self, text):
        return self.harness.do(self.harness.people.other_bot_says, self.chat, text)

    def remove_bot(self, **options):
        self.set_bot_status("kicked", **options)

    def mute_bot(self, **options):
        self.set_bot_status("restricted", **options)

    def restore_bot(self, **options):
        self.set_bot_status("member", **options)

    def set_bot_status(self, status, **options):
        tg = self.harness
        tg.act(tg.people.set_bot_status, self._owner, self.chat, status, **options)

    @property
    def _owner(self):
        return self.harness.world.users[self.chat.owner or self.chat.id]


class Person:
    """A user. The bot cannot write to `private` until they have said something there."""

    def __init__(self, harness, user):
        self.harness, self.user = harness, user
        self.id, self.name = user.id, user.first_name
        self.private = Room(harness, harness.world.chats[user.id])
        self._people = harness.people

    def say(self, room, text, **options):
        """Type, under privacy mode: see the result's `withheld`. Takes `anonymous=True`."""
        say = self._people.say
        return self.harness.act(say, self.user, room.chat, text, topic=room.topic, **options)

    def command(self, room, text, **options):
        """Say "/name rest" as "/name@bot rest", which privacy mode always lets through."""
        name, space, rest = text.partition(" ")
        return self.say(room, f"{name}@{self.harness.username}{space}{rest}", **options)

    def reply(self, message, text, **options):
        room = Room(self.harness, self.harness.world.chats[message.chat_id], message.topic)
        return self.say(room, text, reply_to=message, **options)

    def edit(self, message, text, **options):
        return self.harness.act(self._people.edit, message, text, **options)

    def tap(self, where, label=None, *, data=None, settle=True):
        """Tap in a room or on a message, even an old one. Returns `text`, `alert` and `url`."""
        return self._answer(self.send_tap(where, label, data=data), settle)

    def send_tap(self, where, label=None, *, data=None):
        """Tap without waiting. The result's `answer` is None until the bot answers."""
        message = where if isinstance(where, Message) else where.find(label)
        assert message, f"no button {label!r} in {[m.buttons for m in where.messages[-5:]]}"
        if data is None:
            if label not in message.buttons:
                label = next((text for text in message.buttons if label in text), label)
            data = message.button(label)["callback_data"]
        return self.harness.do(self._people.tap, self.user, message, data)

    def inline(self, room, text):
        """The answer to `@bot text`; its `results` have `title`, `description` and `message`."""
        return self._answer(self.harness.do(self._people.inline_query, self.user, room.chat, text))

    def choose(self, room, result, **options):
        return self.harness.act(self._people.choose, self.user, room.chat, result, **options)

    def join(self, room, **options):
        self.harness.act(self._people.join, self.user, room.chat, **options)

    def leave(self, room, **options):
        self.harness.act(self._people.leave, self.user, room.chat, **options)

    def block(self, **options):
        self.private.remove_bot(**options)

    def unblock(self, **options):
        self.private.restore_bot(**options)

    def _answer(self, query, settle=True):
        answer = self.harness.wait_for(lambda: query.answer, what=f"an answer to a {query.kind}")
        if settle:
            self.harness.settle()
        return answer
