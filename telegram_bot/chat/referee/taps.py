"""The referee's buttons. Each names the version of the game that it was drawn for."""

from engine import FACES, MIN_PLAYERS, UNKNOWN, Phase
from telegram_bot.chat import choosing, displays
from telegram_bot.chat.context import Context
from telegram_bot.chat.referee import opening, panels, results
from telegram_bot.club.refereeing import answers
from telegram_bot.club.refereeing.game import Cheats, Game, Leaves, Obliges, Player, Stops
from telegram_bot.club.refereeing.ruling import Topic
from telegram_bot.screens.referee import FORMS, PAGES, Key
from telegram_bot.store.jobs import Answer
from telegram_bot.store.notices import Notice
from telegram_bot.store.referee import Sheet
from telegram_bot.tables.names import unique
from tutor.parse import fold
from tutor.text import plain

SHAPE = rf"([0-9]{{1,9}}):([0-9]{{1,9}}):({'|'.join(Key)}):([0-9]{{1,4}})"


def tap(ctx: Context, game_id: str, version: str, name: str, number: str) -> None:
    sheet, key, value = opening.by_id(ctx, int(game_id)), Key(name), int(number)
    chat, message = ctx.intent.chat, ctx.intent.message
    if sheet is None or message is None:
        raise ctx.decline("old_button")
    if key is Key.PAGE and value < len(PAGES) and chat in sheet.panels:
        panels.turn_to(ctx.runtime, sheet, chat, PAGES[value])
        return
    opening.check_may_keep(ctx, sheet)
    game = sheet.game
    if key is Key.OPEN:
        displays.adopt(ctx.runtime, sheet.panels.setdefault(chat, Notice()), chat, message)
        panels.changed(ctx.runtime, sheet, only=chat)
    elif key is Key.CONFIRM:
        _confirm(ctx, sheet, value, int(version))
    elif int(version) != game.version and not (key is Key.SIT and not game.begun):
        if ctx.private:  # Another player's phone may be telling the round.
            panels.refresh(ctx.runtime, sheet, chat)
        raise ctx.decline("just_changed")
    elif key is Key.ACCEPT and game.fixture and game.score.over and not game.closed:
        results.accept(ctx.runtime, sheet)
    elif key is Key.AGAIN and not game.fixture and not game.running:
        game.version += 1
        panels.changed(ctx.runtime, sheet)
        opening.begin(ctx, [Player(p.name, p.user) for p in game.players], game.rules)
    else:
        steps, undone = len(game.steps), None
        if not game.begun:
            _gather(ctx, game, key)
        elif key is Key.PLAYERS and not (game.steps or game.fixture or game.closed):
            game.begun, game.version = False, game.version + 1
        elif key is Key.UNDO:
            undone = game.undo()
        elif not game.running or not _play(ctx, game, key, value):
            raise ctx.decline("old_button")
        sheet.undone = undone
        panels.changed(ctx.runtime, sheet, only=chat if len(game.steps) == steps else None)


def explain_last(ctx: Context) -> bool:
    """Answer /porque if it is about a refereed game: it answers the panel, or none else is on."""
    sheet = opening.replied_to(ctx)
    if sheet is None and not ctx.named and not any(at.table.running for at in choosing.nearby(ctx)):
        sheet = found if (found := opening.meant(ctx)) and found.game.running else None
    if sheet is None:
        return False
    if not sheet.game.begun or not sheet.game.score.rulings:
        raise ctx.decline("no_ruling")
    panels.post(ctx, sheet)
    panels.turn_to(ctx.runtime, sheet, ctx.intent.chat, "why")
    return True


def _gather(ctx: Context, game: Game, key: Key) -> None:
    if key is Key.SIT:
        player = Player(unique(ctx.name, game.names), ctx.user)
        game.players = opening.with_player(ctx, game.players, player)
    elif key is Key.GUEST:
        name = plain(ctx.say("referee.guest", number=len(game.players) + 1))
        game.players = opening.with_player(ctx, game.players, Player(unique(name, game.names)))
    elif key is Key.UNDO:
        game.players = game.players[:-1]
    elif key is Key.BEGIN and len(game.players) >= MIN_PLAYERS:
        game.begun = True
    game.version += 1


def _play(ctx: Context, game: Game, key: Key, value: int) -> bool:
    """False if no such button can have been drawn."""
    table, question = game.score.table, game.question
    match key:
        case Key.ANSWER if value in answers.options(table, question):
            game.tell(answers.answered(question, value))
        case Key.OBLIGAR if table.phase is Phase.OBLIGAR and value < len(FORMS):
            game.record(Obliges(table.opener, FORMS[value]))
        case Key.CUPS if question.topic in (Topic.COUNT, Topic.HAND):
            game.tell(answers.by_cups(table, question.account))
        case Key.CUPS if question.topic is Topic.CUP:
            game.tell(answers.without_cups(question.account))
        case Key.DIE if question.topic is Topic.CUP and question.seat is not None:
            return _die(ctx, game, question.seat, *divmod(value, 10))
        case Key.DISCARD:
            game.drafts, game.version = [], game.version + 1
        case Key.CHEAT | Key.LEAVE if value in table.alive:
            game.record(Cheats(value) if key is Key.CHEAT else Leaves(value))
        case Key.STOP if not game.fixture:
            game.record(Stops())
        case _:
            return False
    return True


def _die(ctx: Context, game: Game, seat: int, place: int, face: int) -> bool:
    """The version stays until the cup is full: setting a die twice does no harm."""
    table, version = game.score.table, game.version
    if place >= table.dice[seat] or face not in FACES:
        return False
    account = answers.with_die(table, game.question.account, seat, place, face)
    game.tell(account)
    if UNKNOWN in account.cups[seat]:
        game.version = version
    cup = ctx.say("referee.cup", name=game.names[seat], dice=account.cups[seat])
    ctx.answer = Answer(ctx.answer.query, plain(cup))
    return True


def _confirm(ctx: Context, sheet: Sheet, seat: int, version: int) -> None:
    """Several people confirm from one drawing of the panel."""
    game = sheet.game
    finished = game.begun and game.score.table.phase is Phase.OVER
    if not finished or game.fixture or sheet.chat > 0 or seat >= len(game.players):
        raise ctx.decline("old_button")
    if not game.closed and version != game.version:
        raise ctx.decline("just_changed")
    player, own = game.players[seat], game.seat_of(ctx.user)
    if own is not None and game.players[own].confirmed:
        raise panels.decline(ctx, "already_confirmed", name=game.names[own])
    if player.confirmed or player.user not in (None, ctx.user):
        raise panels.decline(ctx, "seat_taken", name=player.name)
    if own is None:
        free = [(s, p) for s, p in enumerate(game.players) if not (p.user or p.confirmed)]
        own = next((s for s, p in free if fold(p.name) == fold(ctx.name)), seat)
    if own != seat:
        raise panels.decline(ctx, "you_are", name=game.names[own])
    game.confirm(seat, ctx.user)
    results.count(ctx.runtime, sheet, own_name=(seat, ctx.name))
    ctx.answer = Answer(ctx.answer.query, plain(ctx.say("referee.counted")))
