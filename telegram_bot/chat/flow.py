"""Moving a game on: apply an action, log it, and queue what everyone must be told."""

import secrets
import time
from functools import cached_property

from markupsafe import Markup

import engine
from engine import Action, Event, Phase, Play, Refusal, Rule, view
from telegram_bot import seal
from telegram_bot.chat import history, rating
from telegram_bot.chat.host import KEEP_PAUSED_SECONDS, Host, language
from telegram_bot.screens import board
from telegram_bot.screens.dice import secret_dice
from telegram_bot.screens.ending import ending
from telegram_bot.screens.reveal import reveal
from telegram_bot.store.jobs import Board, Page, Send
from telegram_bot.store.records import Chat, Entry, Match, Status
from tutor import explain
from tutor.text import say

_NEW_TURN = (Play, engine.Deal, engine.Obligar, engine.Leave)
_CONVERSIONS = (Rule.ACES_HALVE, Rule.ACES_DOUBLE)


class Flow:
    """One transaction's work on a table. End it with `publish`."""

    def __init__(self, host: Host, match: Match) -> None:
        self.host = host
        self.store = host.store
        self.match = match
        self._lessons: list[Event] = []

    @cached_property
    def chat(self) -> Chat:
        return self.store.chat(self.match.chat)

    @property
    def lang(self) -> str:
        return language(self.chat)

    def begin(self) -> None:
        self.match.status = Status.PLAYING
        self.match.state = self.match.start()
        self._go_on()

    def act(self, action: Action, auto: bool = False) -> Refusal | None:
        """Apply an action, and then the rolls and deals that it calls for."""
        match = self.match
        outcome = engine.apply(match.game, action)
        if isinstance(outcome, Refusal):
            return outcome
        salt = None
        if isinstance(action, engine.Deal):
            salt = seal.new_salt()
            match.seal = seal.seal(seal.proof(salt, action.cups))
            match.auto_plays = []
        elif isinstance(action, Play | engine.Obligar):
            if auto and isinstance(action, Play):
                match.auto_plays.append(len(match.table.plays))
            if match.seats[action.seat].level is None and not auto:
                self._clear_news()
        self.store.tables.append(match, Entry(action, auto, salt))
        match.state, events = outcome
        if isinstance(action, _NEW_TURN) or any(isinstance(e, engine.Cheated) for e in events):
            self._new_turn()
        for event in events:
            self._tell(event)
        self._go_on()
        return None

    def publish(self, anew: bool = False) -> None:
        """Save the table, with what it now waits for, and queue its board."""
        match = self.match
        if match.status is Status.LOBBY:
            match.deadline = time.time() + self.host.lobby_seconds(match)
        elif match.status is Status.PLAYING:
            waited_for_nobody = match.paused or match.deadline == 0
            match.paused = all(match.seats[seat].away for seat in match.people)
            if match.paused:
                match.deadline = time.time() + KEEP_PAUSED_SECONDS
            elif match.computer_to_move:
                # No board until a person must act: the computer's moves ride in that one.
                match.deadline = 0
                self.store.tables.save(match)
                return
            elif waited_for_nobody:
                match.deadline, anew = None, True
            match.noted = True
        match.wanted += anew
        if match.status is Status.PLAYING:
            self.store.tables.save(match)
        else:
            self.store.tables.save_place(match)
        self.store.outbox.put(match.chat, Board(match.id), f"board:{match.id}")

    def close(self, status: Status, last_word: Page | None = None) -> None:
        match = self.match
        match.status, match.ended, match.paused = status, time.time(), False
        match.deadline = match.vote_deadline = None
        match.notes, match.news = [], []
        if match.state is None:
            # A lobby that never began is not worth keeping: the clock deletes it.
            match.deadline = time.time() + self.host.lobby_seconds(match)
        if last_word:
            self.store.outbox.put(match.chat, Send(last_word, match.topic))

    def _go_on(self) -> None:
        match = self.match
        if match.table.phase is Phase.OVER or not match.people:
            outcome = history.outcome(match, self.store.tables.log(match))
            rating.score(self.store, match, outcome)
            self.close(Status.FINISHED, ending(match, self.lang, *outcome))
        elif luck := engine.chance(match.table, secrets.randbelow):
            self.act(luck)

    def _new_turn(self) -> None:
        match = self.match
        match.step += 1
        match.wanted += 1
        match.page, match.deadline, match.floor = 0, None, match.board or 0

    def _clear_news(self) -> None:
        """A person has moved, so the board's news has been read."""
        for event, _ in board.tips(self.match, self.chat, self.lang):
            self._learn(self.chat, event.rule)
        self.match.news = []

    def _tell(self, event: Event) -> None:
        match = self.match
        match event:
            case engine.Dealt():
                match.noted = False
                self._send_dice()
            case engine.Settled():
                notes = [] if match.noted else board.notes(self.lang, match.notes, match.names)
                lesson = self._lesson(self.chat, self.lang, event)
                page = reveal(match, self.lang, event, notes, lesson)
                self._end_round(event, page)
            case engine.Cheated():
                text = say(
                    self.lang,
                    "reveal.cheated",
                    event=event,
                    names=match.names,
                    lesson=self._lesson(self.chat, self.lang, event),
                )
                self._end_round(event, Page(text))
            case engine.Accused():
                match.vote += 1
                match.wanted += 1
                match.vote_deadline = time.time() + self.host.clock(match)
            case engine.Acquitted() | engine.Left():
                match.notes.append(event)
            case engine.Montado():
                match.notes.append(event)
                match.news.append(event)
            case engine.Obliged():
                match.news.append(event)
                self._lessons.append(event)
            case engine.Raised() | engine.Passed() | engine.Rolled():
                match.news.append(event)
        if match.table.ballot is None:
            match.vote_deadline = None
        if _worth_a_why(event):
            match.ruling, match.refused = match.seq - 1, None

    def _end_round(self, ruling: Event, page: Page) -> None:
        self.store.outbox.put(self.match.chat, Send(page, self.match.topic, silent=True))
        self.match.notes, self.match.news = [], []
        self._lessons.append(ruling)

    def _send_dice(self) -> None:
        """In a private game the board itself shows them."""
        match = self.match
        for index in () if match.private else match.people:
            seat = match.seats[index]
            if seat.user is None or not (person := self.store.chat(seat.user)).reachable:
                continue
            lang = language(person, seat.lang)
            # Whoever has tutor mode to themselves is told here what the group was not.
            untold = () if self.chat.tutor else self._lessons
            lessons = [tip for event in untold if (tip := self._lesson(person, lang, event))]
            page = dice_page(match, index, lang, person.tutor or self.chat.tutor, lessons)
            self.store.outbox.put(seat.user, Send(page, silent=True), f"dice:{match.id}")
        self._lessons = []

    def _lesson(self, chat: Chat, lang: str, event: Event) -> Markup | None:
        if not chat.tutor:
            return None
        return explain.tip(lang, event, self.match.names, first=self._learn(chat, event.rule))

    def _learn(self, chat: Chat, rule: Rule) -> bool:
        """Note that `chat` has been given `rule` in full; False if it had been before."""
        if rule in chat.taught:
            return False
        chat.taught.append(rule)
        self.store.save_chat(chat)
        return True


def dice_page(
    match: Match, seat: int, lang: str, tutor: bool, lessons: list[Markup] | None = None
) -> Page:
    """A player's private message with what they may see. It names the table: they may have many."""
    seen = secret_dice(lang, view(match.game, seat), match.names, tutor)
    return Page(
        say(
            lang,
            "dice.message",
            title=match.title,
            table=match.table,
            seen=seen,
            lessons=lessons or [],
        )
    )


def _worth_a_why(event: Event) -> bool:
    """Whether /porque should now speak of this rather than of the ruling before."""
    if isinstance(event, engine.Raised):
        return event.rule in _CONVERSIONS
    if isinstance(event, engine.Obliged):
        return event.form is not None
    return isinstance(event, engine.Settled | engine.Cheated | engine.Passed | engine.Rolled)
