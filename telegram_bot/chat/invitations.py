"""Following a link to a table, and offering one in inline mode."""

import time

from telegram_bot.chat import lobby, opening
from telegram_bot.chat.context import Context
from telegram_bot.screens.buttons import label, start_url
from telegram_bot.store.jobs import Article, Button
from telegram_bot.store.places import TableKind
from telegram_bot.tables.events import Reason
from telegram_bot.tables.model import Person
from tutor.text import plain


def follow(ctx: Context, code: str) -> None:
    runtime = ctx.runtime
    if (invitation := ctx.store.invitations.find(code, time.time())) is None:
        raise ctx.decline("unknown_invitation")
    if invitation.table_id is None:
        assert invitation.user is not None and invitation.name is not None
        host = ctx.store.chats.get(invitation.user)
        if not runtime.tables.has_room(ctx.user):
            raise ctx.explain(Reason.TOO_MANY_TABLES)
        if not runtime.tables.has_room(host.id):
            raise ctx.decline("host_is_busy", name=invitation.name)
        opener = Person(host.id, invitation.name, host.quiet)
        at = opening.open_table(ctx, TableKind.INVITATION, host.settings, opener, code=code)
    else:
        found = runtime.find(invitation.table_id)
        if found is None or not found.table.open:
            raise ctx.decline(
                "used_invitation" if found and found.table.game else "expired_invitation"
            )
        at = found
    if at.table.running and ctx.user not in at.table.users:
        raise ctx.decline("used_invitation")
    lobby.sit_down(ctx, at, by_link=True)


def offer(ctx: Context) -> Article:
    """A message for any chat. Its table is opened when the first person follows it."""
    mine = opening.invitation_lobby(ctx)
    code = (mine and mine.place.code) or ctx.store.invitations.offer(
        ctx.user, ctx.name, time.time()
    )
    link = start_url(ctx.runtime.bot, code)
    return Article(
        plain(ctx.say("lobby.offer_title")),
        plain(ctx.say("lobby.offer_summary")),
        ctx.say("lobby.offer", name=ctx.name, link=link),
        [[Button(label(ctx.lang, "take_seat"), url=link)]],
    )
