"""What the page may ask for. Each request is a Struct that knows how to carry itself out."""

import asyncio
from typing import Literal

import msgspec

from telegram_bot.sandbox import view
from telegram_bot.sandbox.session import Session
from telegram_bot.sandbox.standin import Answer, Chat, Message, NotPossible, Query, User
from telegram_bot.sandbox.standin.launch import init_data

ANSWER_SECONDS = 10.0
_POLL_SECONDS = 25


class Action(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    player: int
    chat: Literal["group", "private"] = "group"

    async def run(self, session: Session) -> object:
        user = session.player(self.player)
        return await self.do(session, user, session.chat(user, self.chat))

    async def do(self, session: Session, user: User, chat: Chat) -> object:
        raise NotImplementedError


class Look(Action):
    """The screen, once it differs from `version`. An unknown player gets the first one's."""

    version: int | None = None

    async def run(self, session: Session) -> object:
        await session.wait_past(self.version, _POLL_SECONDS)
        users = session.world.users
        user = users.get(self.player) or next(iter(users.values()))
        chat = session.chat(user, self.chat)
        session.mark_read(user, chat)
        return view.screen(session, user, chat)


class Visit(Action):
    """The page was opened, in a browser that prefers these languages."""

    languages: list[str]

    async def run(self, session: Session) -> object:
        session.visit(self.languages)
        return True


class Say(Action):
    text: str
    reply_to: int | None = None

    async def do(self, session: Session, user: User, chat: Chat) -> object:
        replied = None if self.reply_to is None else _message(chat, self.reply_to)
        return session.people.say(user, chat, self.text, reply_to=replied).id


class Tap(Action):
    message: int
    data: str

    async def do(self, session: Session, user: User, chat: Chat) -> object:
        if len(self.data.encode()) > 64:
            raise NotPossible("bad_request")
        return await _answer(session.people.tap(user, _message(chat, self.message), self.data))


class Inline(Action):
    """The results for `@bot query`."""

    query: str

    async def do(self, session: Session, user: User, chat: Chat) -> object:
        offered = session.offered[user.id] = {}  # a slower, older query fills a discarded one
        answer = await _answer(session.people.inline_query(user, chat, self.query))
        offered.update((result["id"], result) for result in answer.results)
        return answer


class Choose(Action):
    """Send one of the inline results that the player was last offered."""

    result: str

    async def do(self, session: Session, user: User, chat: Chat) -> object:
        result = session.offered.get(user.id, {}).get(self.result)
        if result is None:
            raise NotPossible("gone")
        return session.people.choose(user, chat, result).id


class Menu(Action):
    async def do(self, session: Session, user: User, chat: Chat) -> object:
        return session.world.menu(chat, user)


class Launch(Action):
    """The signed data with which Telegram would open the live table for this player."""

    code: str | None = None

    async def do(self, session: Session, user: User, chat: Chat) -> object:
        return init_data(session.token, user, self.code)


class AddPlayer(Action):
    name: str
    language: str

    async def do(self, session: Session, user: User, chat: Chat) -> object:
        return session.add_player(self.name, self.language).id


class SetLanguage(Action):
    language: str

    async def do(self, session: Session, user: User, chat: Chat) -> object:
        session.set_language(user, self.language)
        return True


ACTIONS: dict[str, type[Action]] = {
    "visit": Visit,
    "look": Look,
    "say": Say,
    "tap": Tap,
    "inline": Inline,
    "choose": Choose,
    "menu": Menu,
    "launch": Launch,
    "add-player": AddPlayer,
    "set-language": SetLanguage,
}


def _message(chat: Chat, message_id: int) -> Message:
    if message_id not in chat.messages:
        raise NotPossible("gone")
    return chat.messages[message_id]


async def _answer(query: Query) -> Answer:
    try:
        return await asyncio.wait_for(query.wait(), ANSWER_SECONDS)
    except TimeoutError:
        raise NotPossible("no_answer") from None
