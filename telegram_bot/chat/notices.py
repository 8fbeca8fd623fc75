"""Keeping a `Notice` up to date: asking for it, the call that draws it, and what became of that."""

from telegram_bot.chat import displays
from telegram_bot.chat.runtime import Runtime
from telegram_bot.net.requests import Call, Done, Failure
from telegram_bot.store.jobs import Delete, Edit, Live, Page, Send
from telegram_bot.store.notices import Notice


def refresh(runtime: Runtime, chat: int, job: Live, chatter: bool = False) -> None:
    """One that is still waiting is replaced, so quick changes cost one write."""
    if runtime.store.chats.get(chat).reachable:
        runtime.store.outbox.put(chat, job, f"{job.kind}:{job.id}", chatter=chatter)


def call(notice: Notice, page: Page) -> Call:
    if notice.message is not None and notice.posts_made == notice.posts_asked:
        return Call(Edit(notice.message, page))
    return Call(Send(page, notice.topic, silent=not notice.rings), memo=notice.posts_asked)


def delivered(
    runtime: Runtime, chat: int, job: Live, notice: Notice | None, call: Call, end: Done | Failure
) -> None:
    """Save the notice after. None means that it went away while the call was under way."""
    posted = end.message if isinstance(call.job, Send) and isinstance(end, Done) else None
    if notice is None:
        if posted:
            runtime.store.outbox.put(chat, Delete(posted))
    elif posted:
        displays.adopt(runtime, notice, chat, posted)
        notice.posts_made, notice.rings = call.memo, False
    elif end is Failure.NO_TOPIC and notice.topic:
        notice.topic = 0
        notice.post_anew()
        refresh(runtime, chat, job)
    elif isinstance(call.job, Edit) and isinstance(end, Failure):  # Most likely it was deleted.
        notice.post_anew()
        refresh(runtime, chat, job)
