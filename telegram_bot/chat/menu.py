"""/start, /ayuda, and the buttons that stand in for every command."""

import re

from engine import Phase
from telegram_bot.chat import choosing, coaching, invitations, learning, looking, opening, quiet
from telegram_bot.chat.context import Context
from telegram_bot.chat.runtime import Placed
from telegram_bot.screens import board
from telegram_bot.screens.buttons import Tap, button, close, command, label, private_link, rows
from telegram_bot.screens.settings import with_five_dice
from telegram_bot.store.jobs import Button, Keyboard, Page, Send
from telegram_bot.store.places import TableKind
from telegram_bot.tables import timing
from telegram_bot.tables.model import Paused

GREETING = "greeting"
# A group's upgrade looks like the bot being added to a supergroup, until the next update.
GREETING_WAIT_SECONDS = 2
SUPERGROUPS_BELOW = -(10**12)
PLAYS_SHOWN = 30
_OF_A_CLUB = ["ranking", "tournament", "night", "notify"]

_LINKED = {
    "learn": learning.learn,
    "challenge": opening.challenge,
    "quiet": quiet.quiet,
    "review": coaching.review,
    "hint": coaching.hint,
    "table": looking.table,
    "dice": looking.dice,
}


def start(ctx: Context, text: str) -> None:
    """The private chat opens, perhaps through a link that says what for, and at which table."""
    link = re.fullmatch(f"({'|'.join(_LINKED)})([0-9]*)", text)
    on_a_board = ctx.private and any(at.on_board for at in looking.playing(ctx))
    if not ctx.private:
        # Adding the bot through its own link also sends /start.
        greet_group(ctx)
    elif text == "id":
        ctx.post(ctx.say("hosting.your_id", id=ctx.user))
    elif text == "dice" and not on_a_board:
        ctx.post(ctx.say("help.dice_will_come"))
    elif link:
        ctx.named = choosing.table_in(ctx, f"{Tap.AT_TABLE}:{link[2]}")
        if link[2] and ctx.named is None:
            raise ctx.decline("not_your_table")
        _LINKED[link[1]](ctx, "")
    elif text:
        invitations.follow(ctx, text)
    elif on_a_board:
        looking.dice(ctx, "")
    elif not looking.playing(ctx) or not ctx.store.outbox.waits_for(ctx.user):
        page = _welcome(ctx)
        ctx.post(page.text, page.keyboard)


def greet_group(ctx: Context) -> None:
    if not ctx.repeats(GREETING):
        unsure = ctx.intent.verb == "added" and ctx.chat.id < SUPERGROUPS_BELOW
        job = Send(_welcome(ctx), ctx.topic, silent=True)
        ctx.store.outbox.put(
            ctx.chat.id, job, GREETING, chatter=True, wait=GREETING_WAIT_SECONDS * unsure
        )


def help_(ctx: Context, _: str) -> None:
    ctx.post(ctx.say("help.help", private=ctx.private), _everything(ctx, _table_here(ctx)))


def menu(ctx: Context, _: str) -> None:
    """At a table it also holds what the board has no room for: the round so far, and its seal."""
    at = _table_here(ctx)
    text = ctx.say("help.menu")
    if at and at.table.running and (ctx.private or at.on_board):
        table, public = at.table, at.table.public
        plays = board.plays(public, at.place.story, table.names)
        text = ctx.say(
            "board.details",
            title=choosing.label(ctx, at) if ctx.private else None,
            table=public,
            preset=with_five_dice(public.rules).preset,
            clock=None
            if table.solo
            else timing.turn_seconds(table.settings.pace, ctx.runtime.live_seconds),
            plays=plays[-PLAYS_SHOWN:],
            cut=len(plays) > PLAYS_SHOWN,
            seal=table.seal if public.phase is Phase.BIDDING else None,
        )
    ctx.post(text, _everything(ctx, at, brief=at is not None and at.table.running))


def tap_close(ctx: Context, owner: str) -> None:
    if int(owner) not in (0, ctx.user):
        raise ctx.decline("not_yours")
    ctx.delete()


def _welcome(ctx: Context) -> Page:
    keys = [[command(ctx.lang, "play"), _learn(ctx)], [command(ctx.lang, "help")]]
    if ctx.private:
        url = f"https://t.me/{ctx.runtime.bot}?startgroup=play"
        keys.insert(
            1, [command(ctx.lang, "challenge"), Button(label(ctx.lang, "add_to_group"), url=url)]
        )
    return Page(ctx.say("help.welcome", private=ctx.private), keys)


def _learn(ctx: Context) -> Button:
    if ctx.private:
        return command(ctx.lang, "learn")
    return private_link(label(ctx.lang, "command", name="learn"), ctx.runtime.bot, "learn")


def _table_here(ctx: Context) -> Placed | None:
    if ctx.named and ctx.named.table.open:
        return choosing.attend(ctx, ctx.named)
    near = [at for at in choosing.nearby(ctx) if ctx.private or at.place.kind is TableKind.BOARD]
    return near[0] if len(near) == 1 else None


def _everything(ctx: Context, at: Placed | None, brief: bool = False) -> Keyboard:
    """In mid-game it is `brief`, so as to push less of the board away. The help has the rest."""
    lang, at_table = ctx.lang, []
    if at:
        table = at.table
        names = ["table", "why"] if table.running else ["table"]
        if table.running and not table.solo:
            names += ["cheat", "resume" if isinstance(table.state, Paused) else "pause"]
        at_table = [command(lang, name, table.id) for name in (*names, "leave", "end")]
    tutored = (
        ctx.runtime.reader(at.place, ctx.chat.id).tutor
        if at and not ctx.private
        else ctx.chat.tutor
    )
    tutor = button(label(lang, "setting", name="tutor", value=tutored), Tap.TUTOR, int(not tutored))
    if brief:
        general = [command(lang, name) for name in ("rules", "help")]
        general.append(command(lang, "tables") if ctx.private else _another_table(lang))
    else:
        own = ["play", "challenge", "forgetme"] if ctx.private else _OF_A_CLUB
        names = ["rules", "settings", "tables", "review", "profile", "referee", *own]
        general = [_learn(ctx), *(command(lang, name) for name in names)]
        if not ctx.private:
            general.append(_another_table(lang) if at else command(lang, "play"))
    return rows(at_table, 3) + rows([tutor, *general, close(lang, ctx.intent.user)], 3)


def _another_table(lang: str) -> Button:
    return button(label(lang, "another_table"), Tap.COMMAND, "play", "private")
