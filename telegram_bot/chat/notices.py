"""A group's one live message about a tournament or a planned game."""

from telegram_bot.chat import displays
from telegram_bot.chat.runtime import Runtime
from telegram_bot.net.requests import Call, Done, Failure
from telegram_bot.store.jobs import Edit, Live, Page, Send
from telegram_bot.store.places import Display


def refresh(runtime: Runtime, chat: int, kind: str, number: int) -> None:
    if runtime.store.chats.get(chat).reachable:
        runtime.store.outbox.put(chat, Live(kind, number), f"{kind}:{number}")


def post_anew(display: Display, rings: bool = False) -> None:
    """At its next refresh."""
    display.posts_asked += 1
    display.rings_on = 0 if rings else display.rings_on


def call(display: Display, page: Page, topic: int) -> Call:
    if display.message is not None and display.posts_made == display.posts_asked:
        return Call(Edit(display.message, page))
    return Call(Send(page, topic, silent=display.rings_on is None), memo=display.posts_asked)


def noted(
    runtime: Runtime, display: Display, chat: int, call: Call, result: Done | Failure
) -> bool:
    """Whether it must be posted again, most likely because someone has deleted it."""
    if isinstance(call.job, Send) and isinstance(result, Done):
        displays.adopt(runtime, display, chat, result.message or 0)
        display.posts_made, display.rings_on = call.memo, None
    elif isinstance(call.job, Edit) and isinstance(result, Failure):
        post_anew(display)
        return True
    return False
