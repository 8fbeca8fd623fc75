"""A table as one seat sees it. Dice come from that seat's view, and from nowhere else."""

import time
from functools import cached_property

import engine
from engine import Rolled
from telegram_bot.app import allowed, lifted
from telegram_bot.app.visit import Message
from telegram_bot.chat import invitees
from telegram_bot.chat.runtime import Placed, Runtime
from telegram_bot.screens import board, ending, lobby
from telegram_bot.screens.buttons import start_url
from telegram_bot.screens.reader import Reader, title
from telegram_bot.store.chats import Chat
from telegram_bot.tables import history, timing
from telegram_bot.tables.model import Over, Paused, Table, Turn
from tutor.text import plain, say


class Screens:
    """One state of one table. What its visitors share is worked out once."""

    def __init__(self, runtime: Runtime, at: Placed) -> None:
        self._runtime, self._at = runtime, at
        self._shared: dict[str, dict[str, object]] = {}
        self._rounds: dict[tuple[int, str], Message] = {}

    @property
    def deadline(self) -> float | None:
        table = self._at.table
        return table.state.deadline if isinstance(table.state, Turn) and not table.solo else None

    @property
    def clock(self) -> Message | None:
        if self.deadline is None:
            return None
        whole = timing.turn_seconds(self._at.table.settings.pace, self._runtime.live_seconds)
        return {"left": round(max(self.deadline - time.time(), 0), 1), "of": whole}

    def of(self, user: int, lang: str) -> dict[str, object]:
        table, place = self._at
        if lang not in self._shared:
            self._shared[lang] = self._public(lang)
        accusable = allowed.accusable(table, user)
        return {
            **self._shared[lang],
            "seat": table.seat_of(user),
            "cups": table.view(user).cups if table.game else [() for _ in table.seats],
            "legal": allowed.moves(table, user),
            "can": allowed.requests(self._runtime.store, self._at, user, bool(accusable)),
            "accusable": accusable,
            "title": plain(title(table, place, Reader(Chat(user), lang, tutor=False))),
            "next": self._next_fixture(user),
        }

    def round(self, ended: lifted.Lifted, lang: str) -> Message:
        if (key := (ended.entry, lang)) not in self._rounds:
            self._rounds[key] = lifted.describe(ended, self._at.table.names, lang)
        return self._rounds[key]

    def _public(self, lang: str) -> dict[str, object]:
        table, place = self._at
        public = table.public if table.game else _unplayed(table)
        ballot = public.ballot if table.running else None
        return {
            "step": table.turn_number,
            "turn": public.turn if table.running else None,
            **lifted.plays(public),
            "over": not table.open,
            "phase": _phase(table),
            "seats": [
                {"name": seat.name, "dice": dice, "level": seat.level, "away": seat.away}
                for seat, dice in zip(table.seats, public.dice, strict=True)
            ],
            "round": lifted.round_number(public),
            "opener": public.opener,
            "direction": public.direction,
            "obligar": public.obligar,
            "wild": public.aces_wild,
            "siciliana": engine.is_siciliana(public) or engine.risks_siciliana(public),
            "notes": self._notes(lang) if table.running else [],
            "ballot": ballot
            and {"id": table.ballot_number, "text": plain(board.ballot_line(table, lang) or "")},
            "motions": [
                {"aim": motion.aim, "seats": motion.seats, "text": plain(line)}
                for motion, line in zip(table.motions, board.motion_lines(table, lang), strict=True)
            ],
            "lobby": self._lobby(lang) if table.in_lobby else None,
            "result": self._result(lang) if not table.open else None,
            "code": place.code,
            "lang": lang,
        }

    def _notes(self, lang: str) -> list[str]:
        table, story = self._at.table, self._at.place.story
        rolls = [event for event in story.recent if isinstance(event, Rolled)]
        return list(map(plain, board.notes(lang, [*rolls[-1:], *story.remarks], table.names)))

    def _lobby(self, lang: str) -> Message:
        (table, place), live = self._at, self._runtime.live_seconds
        link = start_url(self._runtime.bot, place.code or "")
        return {
            "text": plain(lobby.terms(table, lang, live)),
            "invite": None if place.chat else lobby.share_url(link, lang),
            "pace": table.settings.pace,
            "paces": [
                (pace, plain(say(lang, "live.pace", seconds=timing.turn_seconds(pace, live))))
                for pace in timing.paces(live)
            ],
            "dice": table.settings.rules.start_dice,
        }

    @cached_property
    def _outcome(self) -> history.Outcome | None:
        table = self._at.table
        counts = isinstance(table.state, Over) and table.state.how.counts
        return self._runtime.tables.outcome(table) if counts else None

    def _result(self, lang: str) -> Message:
        table, outcome = self._at.table, self._outcome
        assert isinstance(table.state, Over)
        winner = outcome.winner if outcome else None
        text = say(
            lang,
            "live.result",
            winner=None if winner is None else table.names[winner],
            how=table.state.how,
            begun=table.game is not None,
            highlights=ending.highlights(table, outcome, lang) if outcome else [],
        )
        return {
            "text": plain(text),
            "winner": winner,
            "order": list(history.ranks(table, outcome).items()) if outcome else [],
            "rematch": invitees.newest_rematch(self._runtime, self._at).table.open,
        }

    def _next_fixture(self, user: int) -> str | None:
        """The code of the person's next table in the same tournament."""
        table = self._at.table
        if table.fixture is None or table.open:
            return None
        for other, place in self._runtime.open_for(user):
            if other.fixture and other.fixture.tournament == table.fixture.tournament:
                return place.code
        return None


def _unplayed(table: Table) -> engine.Table:
    rules = table.settings.rules
    return engine.Table((rules.start_dice,) * len(table.seats), rules, engine.Phase.ROLL)


def _phase(table: Table) -> str:
    if not table.running:
        return "lobby" if table.open else "over"
    return "paused" if isinstance(table.state, Paused) else table.public.phase
