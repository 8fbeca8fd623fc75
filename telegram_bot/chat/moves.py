"""Moves, tapped or typed, and being present at the table."""

from engine import Bid, Direction, Form, Move, Obligar, Play, Steer
from telegram_bot.chat import boards
from telegram_bot.chat.context import Context, Refused
from telegram_bot.chat.flow import Flow
from telegram_bot.screens.buttons import Tap
from telegram_bot.screens.keyboard import last_page
from telegram_bot.store.records import Match, Status
from tutor import explain
from tutor.parse import Choice, Unreadable, parse_choice, parse_move


def attend(ctx: Context, match: Match) -> None:
    """A player has been heard from: they take back their seat, and a paused game goes on."""
    index = match.seat_of(ctx.intent.user)
    if match.status is not Status.PLAYING or index is None or index not in match.people:
        return
    seat = match.seats[index]
    if seat.away or match.paused:
        waiting = match.paused or match.computer_to_move
        seat.missed = 0
        if waiting:
            Flow(ctx.host, match).publish()
        else:
            ctx.store.tables.save(match)


def resume(ctx: Context, _: str) -> None:
    """The button of a paused game. Like any tap, it has had its effect through `attend`."""
    ctx.player(ctx.game())
    ctx.toast("resumed")


def tap_move(ctx: Context, table: str, step: str, text: str) -> None:
    match = _tapped_board(ctx, table, step)
    if ctx.intent.message != match.board:
        # A board whose delivery was never noted, because its reply was lost or is on its way.
        boards.adopt(ctx.host, match, ctx.intent.message)
    _make(ctx, match, parse_choice(text) or parse_move(text))


def tap_page(ctx: Context, table: str, step: str, page: str) -> None:
    match = _tapped_board(ctx, table, step)
    if not 0 <= int(page) <= last_page(match.table) or int(page) == match.page:
        raise ctx.refuse("just_changed")
    match.page = int(page)
    Flow(ctx.host, match).publish()


def type_move(ctx: Context, text: str) -> None:
    _make(ctx, ctx.game(), parse_choice(text) or parse_move(text))


def obligar(ctx: Context, text: str) -> None:
    choice = Choice.DECLINE if text.lower() == "no" else parse_choice(text)
    if choice not in (Choice.ABIERTO, Choice.CERRADO, Choice.DECLINE):
        raise ctx.refuse("which_obligar")
    _make(ctx, ctx.game(), choice)


def direction(ctx: Context, text: str) -> None:
    choice = parse_choice(text) if text else Choice.REVERSE
    if choice not in (Choice.LEFT, Choice.RIGHT, Choice.REVERSE):
        raise ctx.refuse("which_direction")
    _make(ctx, ctx.game(), choice)


def plain_text(ctx: Context) -> bool:
    """Take a message with no command as a move, if that is what it is."""
    match, intent = ctx.find_table(), ctx.intent
    if match is None or match.status is not Status.PLAYING:
        return False
    attend(ctx, match)
    said = parse_choice(intent.text) or parse_move(intent.text)
    if ctx.private:
        # Here anything else is a question for the tutor, and so is "¿paso?".
        near_miss = said in (Unreadable.NO_FACE, Unreadable.BAD_FACE)
        if "?" in intent.text or (isinstance(said, Unreadable) and not near_miss):
            return False
    else:
        if "?" in intent.text and not isinstance(said, Bid | Unreadable):
            said = Unreadable.EXTRA_WORDS
        # The rest is table talk, unless the player on turn says it to the board.
        to_move = match.seat_of(intent.user) == match.table.turn and intent.reply_to == match.board
        if isinstance(said, Unreadable) and not to_move:
            return False
    to_a_reveal = (intent.reply_data or "").startswith(f"{Tap.WHY}:")
    if intent.reply_to and intent.reply_to <= match.floor and not to_a_reveal:
        raise ctx.refuse("old_board")
    _make(ctx, match, said)
    return True


def _tapped_board(ctx: Context, table: str, step: str) -> Match:
    match = ctx.named_table(table)
    attend(ctx, match)
    seat = ctx.player(match)
    old = int(step) != match.step or (ctx.intent.message or 0) <= match.floor
    if old or match.status is not Status.PLAYING:
        raise ctx.refuse("old_board")
    if seat != match.table.turn:
        raise ctx.refuse("not_your_turn", name=match.names[match.table.turn])
    return match


def _make(ctx: Context, match: Match, said: Move | Choice | Unreadable) -> None:
    seat = ctx.seat(match)
    if isinstance(said, Unreadable):
        raise Refused(explain.unreadable(ctx.lang, said))
    action = _choice(ctx, match, seat, said) if isinstance(said, Choice) else Play(seat, said)
    flow = Flow(ctx.host, match)
    if refusal := flow.act(action):
        if isinstance(action, Play) and not ctx.tapped:
            match.ruling, match.refused = match.seq - 1, action
        ctx.store.tables.save(match)
        raise ctx.overrule(refusal, match)
    match.seats[seat].missed = 0
    flow.publish()


def _choice(ctx: Context, match: Match, seat: int, choice: Choice) -> Obligar | Steer:
    table = match.table
    if choice in (Choice.ABIERTO, Choice.CERRADO, Choice.DECLINE):
        return Obligar(seat, None if choice is Choice.DECLINE else Form(choice))
    sides = {Choice.LEFT: Direction.LEFT, Choice.RIGHT: Direction.RIGHT}
    side = sides.get(choice, Direction(-table.direction))
    if side is table.direction and seat == table.turn and not table.plays:
        raise ctx.refuse("already_so")
    return Steer(seat, side)
