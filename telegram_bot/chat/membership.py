"""What happens to chats: members go, the bot is removed, muted or blocked, a group is upgraded."""

from telegram_bot.chat import displays, menu, presenter
from telegram_bot.chat.context import Context
from telegram_bot.chat.runtime import Runtime
from telegram_bot.store.places import Display, TableKind
from telegram_bot.tables.commands import Absent, ChangeClub, Close, Hidden, Leave, Present
from telegram_bot.tables.model import Ending


def member_left(ctx: Context) -> None:
    for activity in ctx.runtime.activities:
        activity.member_left(ctx.chat.id, ctx.user)
    for table, _ in ctx.runtime.open_in(ctx.chat.id):
        if table.plays(ctx.user):
            ctx.run(table, Leave(ctx.user))


def bot_status(ctx: Context) -> None:
    status, runtime = ctx.intent.verb, ctx.runtime
    if status == "gone":
        shut_out(runtime, ctx.chat.id)
        return
    new = ctx.store.chats.find(ctx.chat.id) is None or not ctx.chat.reachable
    if not ctx.chat.reachable:
        let_in(ctx)
    for table, place in [] if ctx.private else runtime.open_in(ctx.chat.id):
        if place.kind is TableKind.BOARD and status == "muted":
            ctx.run(table, Hidden())
        if ctx.chat.id in place.displays and (place.kind is TableKind.BOARD or table.in_lobby):
            # While the bot is muted this waits in the outbox, and so finds out when it may write.
            displays.show(runtime, place, ctx.chat.id)
    if status == "added" and new and not ctx.private:
        menu.greet_group(ctx)


def meet(ctx: Context) -> None:
    """Whoever writes in private can be written to, in the last language that Telegram named."""
    known, chat, lang = ctx.store.chats.find(ctx.user), ctx.chat, ctx.intent.lang
    if known is None or (lang and chat.client_lang != lang):
        chat.client_lang = lang or chat.client_lang
        ctx.store.chats.save(chat)
    if not chat.reachable:
        let_in(ctx)


def let_in(ctx: Context) -> None:
    """The bot may write here again. A person gets back their seats at private tables."""
    ctx.chat.reachable = True
    ctx.store.chats.save(ctx.chat)
    for table, place in ctx.runtime.open_for(ctx.chat.id):
        if place.kind is not TableKind.BOARD and table.plays(ctx.chat.id):
            displays.show(ctx.runtime, place, ctx.chat.id)
            ctx.run(table, Present(ctx.chat.id))


def shut_out(runtime: Runtime, chat: int) -> None:
    """Nobody waits for a person who blocks the bot. A group that removes it loses its board."""
    store = runtime.store
    if store.knows(chat):
        record = store.chats.get(chat)
        record.reachable = False
        store.chats.save(record)
    for activity in runtime.activities:
        activity.shut_out(chat)
    for table, place in runtime.open_for(chat) if chat > 0 else runtime.open_in(chat):
        if display := place.displays.get(chat):
            display.shut = True
            if chat < 0 or place.kind is TableKind.BOARD:
                del place.displays[chat]
            store.places.save(place)
        if chat < 0:
            if place.kind is TableKind.BOARD or table.in_lobby:
                # Removing the bot must be no way out of a loss.
                runtime.run(table, Close(Ending.STOPPED if table.contested else Ending.ABANDONED))
        elif place.kind is not TableKind.BOARD:
            if not runtime.looks(table.id, chat):
                runtime.run(table, Absent(chat))
        elif display and display.rings_on == table.turn_number and table.to_move == chat:
            displays.refresh(runtime, place, presenter.nudge(runtime, table, place, chat))
            store.places.save(place)


def upgrade(runtime: Runtime, old: int, new: int) -> None:
    """Follow a group to its supergroup. Telegram says so up to three times; once is enough."""
    store = runtime.store
    if store.chats.current_id(old) == new:
        return
    store.chats.upgrade(old, new)
    store.outbox.cancel(new, menu.GREETING)
    store.outbox.move(old, new)
    store.ratings.move(old, new)
    for activity in runtime.activities:
        activity.upgraded(old, new)
    moving = runtime.open_in(old)
    for table, place in runtime.open_in(new):
        # It was opened before the bot knew that the group already had such a table.
        if any(
            (table.in_lobby and at.table.in_lobby) or place.kind is at.place.kind is TableKind.BOARD
            for at in moving
        ):
            runtime.run(table, Close(Ending.ABANDONED))
    for table, place in filter(None, map(runtime.find, store.places.all_in(old))):
        shown = place.displays.pop(old, None)
        store.places.move(place, new)
        table = runtime.run(table, ChangeClub(new))
        if shown and (place.kind is TableKind.BOARD or table.in_lobby):
            runtime.run(table, Hidden())
            place.displays[new] = Display(prompted=shown.prompted)
            displays.show(runtime, place, new)
