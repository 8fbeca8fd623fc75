"""What happens to chats: members go, the bot is removed, muted or blocked, a group is upgraded."""

from msgspec.structs import replace

from telegram_bot.chat import boards, menu
from telegram_bot.chat.context import Context
from telegram_bot.chat.flow import Flow
from telegram_bot.chat.host import Host
from telegram_bot.chat.leaving import unseat
from telegram_bot.store.records import Status


def member_left(ctx: Context) -> None:
    for match in ctx.store.tables.open_in(ctx.chat.id):
        unseat(ctx.host, match, match.seat_of(ctx.user))


def bot_status(ctx: Context) -> None:
    status, host = ctx.intent.verb, ctx.host
    if status == "gone":
        shut_out(host, ctx.chat.id)
        return
    if not ctx.chat.reachable:
        ctx.store.save_chat(replace(ctx.chat, reachable=True))
    for match in ctx.store.tables.open_in(ctx.chat.id):
        if status == "muted":
            boards.suspend(host, match)
        elif match.posted != match.wanted or not all(match.seats[s].away for s in match.people):
            Flow(host, match).publish()
    if status == "added" and not ctx.private:
        menu.welcome(ctx)


def shut_out(host: Host, chat: int) -> None:
    """A person who blocks the bot finds their game waiting; a group that removes it does not."""
    store = host.store
    if chat > 0 and store.knows(chat):
        store.save_chat(replace(store.chat(chat), reachable=False))
    for match in store.tables.open_in(chat):
        if match.private:
            boards.suspend(host, match)
        else:
            match.board = None
            Flow(host, match).close(Status.CANCELLED)
            store.tables.save_place(match)


def migrate(host: Host, old: int, new: int) -> None:
    """Follow a group to its supergroup. Telegram says so up to three times; once is enough."""
    store = host.store
    chat = store.chat(old)
    if store.delete_chat(old):
        store.save_chat(replace(chat, id=new))
    store.outbox.move(old, new)
    store.club.move(old, new)
    for match in store.tables.all_in(old):
        if match.open and (usurper := store.tables.open_at(new, match.topic)):
            flow = Flow(host, usurper)
            flow.close(Status.CANCELLED)
            flow.publish()
        match.chat, match.former_chat, match.board, match.floor = new, old, None, 0
        store.tables.save_place(match)
        if match.open:
            match.deadline = match.deadline and None
            Flow(host, match).publish(anew=True)
