"""A small, strict stand-in for Telegram's Bot API, for the sandbox, tests and benchmarks.

`World` holds the chats, `People` does what users do in them, and `StandIn` serves the bot's side
over HTTP. All of it belongs to one event loop.
"""

from telegram_bot.sandbox.standin.errors import ApiError, NotPossible
from telegram_bot.sandbox.standin.http import Call, Fault, StandIn
from telegram_bot.sandbox.standin.model import Answer, Change, Chat, Message, Query, User
from telegram_bot.sandbox.standin.people import People
from telegram_bot.sandbox.standin.world import World

__all__ = [
    "Answer",
    "ApiError",
    "Call",
    "Change",
    "Chat",
    "Fault",
    "Message",
    "NotPossible",
    "People",
    "Query",
    "StandIn",
    "User",
    "World",
]
