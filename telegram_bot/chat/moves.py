"""Moves, tapped or typed, in a group or in private."""

import engine
from engine import Bid, Direction, Form, Move, Obligar, Play, Steer
from telegram_bot.chat import choosing, displays
from telegram_bot.chat.context import Context, Declined
from telegram_bot.chat.runtime import Placed
from telegram_bot.screens.buttons import Tap, button, label
from telegram_bot.screens.keyboard import FIRST, has_more
from telegram_bot.screens.rules import answers_the_tutor
from telegram_bot.store.places import Display, TableKind
from telegram_bot.tables.change import Refused
from telegram_bot.tables.commands import Act, Shown
from telegram_bot.tables.events import Reason
from telegram_bot.tables.model import UnshownTurn
from tutor import explain
from tutor.parse import Choice, Unreadable, parse_choice, parse_move, tokenize

Said = Move | Choice | Unreadable

_FORMS = (Choice.ABIERTO, Choice.CERRADO, Choice.DECLINE)
_NEAR_MISSES = (Unreadable.NO_FACE, Unreadable.BAD_FACE)


def read(text: str) -> Said:
    return parse_choice(text) or parse_move(text)


def tap_move(ctx: Context, turn: str, text: str) -> None:
    at = _tapped_board(ctx, int(turn))
    _make(ctx, at, read(text), int(turn))


def tap_move_there(ctx: Context, turn: str, text: str) -> None:
    """The answer to which table a typed move was for."""
    _make(ctx, choosing.game(ctx, "table"), read(text), int(turn))
    ctx.delete()


def tap_page(ctx: Context, turn: str, page: str) -> None:
    table, place = _tapped_board(ctx, int(turn))
    display = place.displays[ctx.intent.chat]
    if int(page) == display.page or (int(page) != FIRST and not has_more(table.public)):
        raise ctx.decline("just_changed")
    display.page = int(page)
    ctx.run(table, Shown(table.turn_number))
    displays.refresh(ctx.runtime, place, ctx.intent.chat)
    ctx.store.places.save(place)


def bid(ctx: Context, text: str) -> None:
    _typed(ctx, read(text))


def obligar(ctx: Context, text: str) -> None:
    choice = Choice.DECLINE if text.lower() == "no" else parse_choice(text)
    if choice not in _FORMS:
        raise ctx.decline("which_obligar")
    _typed(ctx, choice)


def direction(ctx: Context, text: str) -> None:
    choice = parse_choice(text) if text else Choice.REVERSE
    if choice not in (Choice.LEFT, Choice.RIGHT, Choice.REVERSE):
        raise ctx.decline("which_direction")
    _typed(ctx, choice)


def plain_text(ctx: Context) -> bool:
    """Take a message with no command as a move, if that is what it is."""
    said, asks = read(ctx.intent.text), "?" in ctx.intent.text
    if ctx.private:
        meant = not asks and _meant_in_private(ctx, said)
    elif asks and _replied_turn(ctx) is None:
        meant = False
    elif isinstance(said, Unreadable):
        meant = _prompted_by_reply(ctx) and _close_to_a_bid(ctx.intent.text, said)
    elif asks and not isinstance(said, Bid):
        # "¿Dudo?" is no dudo, and its player is told so.
        meant, said = _prompted_by_reply(ctx), Unreadable.EXTRA_WORDS
    else:
        # An onlooker's "no te creo" is table talk.
        meant = any(
            at.table.running and (isinstance(said, Bid) or at.table.plays(ctx.intent.user))
            for at in choosing.nearby(ctx)
        )
    if meant:
        _typed(ctx, said)
    return meant


def _meant_in_private(ctx: Context, said: Said) -> bool:
    """Anything else is for the tutor, as is whatever answers the tutor."""
    if answers_the_tutor(ctx.intent.reply_data):
        return False
    if isinstance(said, Choice) or said in _NEAR_MISSES:
        return ctx.must_move
    return not isinstance(said, Unreadable)


def _close_to_a_bid(text: str, why: Unreadable) -> bool:
    if why is Unreadable.EXTRA_WORDS:
        return {"number", "face"} <= {token.kind for token in tokenize(text)}
    return why in (*_NEAR_MISSES, Unreadable.NO_QUANTITY, Unreadable.SEVERAL)


def _replied_turn(ctx: Context) -> int | None:
    """The turn of the board that the message answers."""
    verb, *numbers = (ctx.intent.reply_data or "").split(":")
    return int(numbers[1]) if ctx.named and verb == Tap.MOVE else None


def _prompted_by_reply(ctx: Context) -> bool:
    """Whether the player on turn is answering the board."""
    user = ctx.intent.user
    return (
        bool(ctx.named and user and ctx.named.table.to_move == user)
        and _replied_turn(ctx) is not None
    )


def _typed(ctx: Context, said: Said) -> None:
    at = choosing.attend(ctx, _table_meant(ctx, said))
    turn, on_turn = _replied_turn(ctx), at.table.to_move == ctx.user
    if turn is None and on_turn and not (isinstance(said, Unreadable) or _could_have_seen(ctx, at)):
        raise ctx.decline("unseen_turn")
    _make(ctx, at, said, turn)


def _table_meant(ctx: Context, said: Said) -> Placed:
    """A reply picks the table. In private it is otherwise the one where it is the sender's turn."""
    if ctx.named and not ctx.named.table.open and (ctx.private or _replied_turn(ctx) is not None):
        raise ctx.decline("table_closed")
    if not ctx.private:
        at = choosing.choose(ctx, "table", lambda at: at.place.kind is TableKind.BOARD)
        if at.in_private:
            raise ctx.decline("played_in_private")
        return at
    if ctx.named:
        return ctx.named
    games = choosing.narrow(
        choosing.nearby(ctx), lambda at: at.table.running, lambda at: at.table.plays(ctx.user)
    )
    if not games:
        raise ctx.decline("no_table_to_move_at")
    options = [at for at in games if at.table.to_move == ctx.user]
    if len(options) > 1 and not isinstance(said, Unreadable):
        choosing.ask_which(
            ctx,
            options,
            lambda text, at: button(text, Tap.MOVE_THERE, at.table.id, at.table.turn_number, said),
        )
    if not options and len(games) > 1:
        raise ctx.decline("no_turn_anywhere")
    return (options or games)[0]


def _could_have_seen(ctx: Context, at: Placed) -> bool:
    """Whether this turn may have been on the player's screen when they typed."""
    table, place = at
    chats = [chat for chat in (place.chat, ctx.user) if chat]
    prompted = {
        chat: display
        for chat in chats
        if (display := place.displays.get(chat)) and display.prompted == table.turn_number
    }
    # Message ids give the order within a chat; from private, the group's board may have been seen.
    if (here := prompted.get(ctx.intent.chat)) and not (ctx.private and at.on_board):
        return ctx.intent.message is None or ctx.intent.message > here.prompted_at
    shown = bool(prompted) or not isinstance(table.state, UnshownTurn)
    return shown or any(displays.maybe_shown(ctx.runtime, at, chat) for chat in chats)


def _tapped_board(ctx: Context, turn: int) -> Placed:
    """A tap for the current turn is good on any copy of the board."""
    table, place = at = choosing.game(ctx, "table")
    ctx.player(table)
    if turn != table.turn_number:
        raise ctx.explain(Reason.TURN_OVER)
    if table.to_move not in (None, ctx.user):
        raise ctx.decline("not_your_turn", name=table.names[table.public.turn])
    if not ctx.private and not at.on_board:
        raise ctx.decline("played_in_private")
    chat, message = ctx.intent.chat, ctx.intent.message
    display = place.displays.setdefault(chat, Display())
    if message and message > (display.message or 0):
        # A copy whose delivery was never noted, because its reply was lost or is on its way.
        displays.adopt(ctx.runtime, display, chat, message)
    elif message != display.message:
        ctx.delete()
    ctx.store.places.save(place)
    return at


def _make(ctx: Context, at: Placed, said: Said, turn: int | None) -> None:
    if at.table.to_move == ctx.user and not isinstance(said, Unreadable):
        _play_from_here(ctx, at)
    make(ctx, at, said, turn)


def make(ctx: Context, at: Placed, said: Said, turn: int | None) -> None:
    """With a `turn`, the move is good on that one alone."""
    table, place = at
    seat = ctx.seat(table)
    why = label(ctx.lang, "command", name="why")
    if isinstance(said, Unreadable):
        raise Declined(explain.unreadable(ctx.lang, said), [[button(why, Tap.WHY_UNREAD)]])
    if not table.running:
        raise ctx.explain(Reason.NOT_BEGUN if table.open else Reason.TABLE_CLOSED)
    action = action_for(table.public, seat, said)
    if (
        isinstance(action, Steer)
        and action.direction is table.public.direction
        and may_steer(table.public, seat)
    ):
        raise ctx.decline("already_so")
    try:
        ctx.runtime.run(table, Act(ctx.user, action, turn))
    except Refused as refused:
        declined = ctx.explain(refused.refusal, table)
        if isinstance(refused.refusal, engine.Refusal):
            place.story.refusals[seat] = table.log_length - 1, action
            ctx.store.places.save(place)
            declined.keyboard = [
                [button(why, Tap.WHY_NOT, table.id, table.log_length - 1, seat, said)]
            ]
        raise declined from None


def may_steer(public: engine.Table, seat: int) -> bool:
    return seat == public.turn and not public.plays


def _play_from_here(ctx: Context, at: Placed) -> None:
    """At a table with a board, a player's private seat follows the game while they move from it."""
    if not at.on_board:
        return
    if ctx.private:
        at.place.displays.setdefault(ctx.user, Display()).one_turn = False
    elif display := at.place.displays.get(ctx.user):
        display.one_turn = True


def action_for(public: engine.Table, seat: int, said: Move | Choice) -> Play | Obligar | Steer:
    if not isinstance(said, Choice):
        return Play(seat, said)
    if said in _FORMS:
        return Obligar(seat, None if said is Choice.DECLINE else Form(said))
    sides = {Choice.LEFT: Direction.LEFT, Choice.RIGHT: Direction.RIGHT}
    return Steer(seat, sides.get(said, Direction(-public.direction)))
