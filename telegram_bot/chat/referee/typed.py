"""/arbitro and what follows it: nothing, the players, or an account of a round."""

import re

from engine import Phase
from telegram_bot.chat import questions
from telegram_bot.chat.context import Context
from telegram_bot.chat.referee import opening, panels
from telegram_bot.club.refereeing import answers
from telegram_bot.club.refereeing.game import Cheats, Game, Leaves, Obliges
from telegram_bot.club.refereeing.ruling import Question, Topic
from telegram_bot.store.jobs import Kind
from telegram_bot.store.referee import Sheet
from tutor.accounts import reading
from tutor.accounts.words import COMMA, UNKNOWN, Word, words
from tutor.parse import fold

# Patterns over the letters of `tutor.accounts.words`.
_AN_ACCOUNT = re.compile("[DCQ].*[NFVX]|[NF].*[DCQ]|NF|NxN|HN")
_PART_OF_ONE = re.compile("[DCQI]|NN|PT?N|o[AZ]|z|P[KRAZ]|^U$")
_A_VERB = re.compile("[SOHTLWRKUQIo]")
_NAMES = re.compile("[?F]{1,2}(,[?F]{1,2})+")
_ONE_WORD = {
    Topic.CALLER: "P", Topic.TARGET: "P", Topic.HEIR: "P", Topic.QUANTITY: "N", Topic.FACE: "NF",
    Topic.COUNT: "N", Topic.HAND: "yn", Topic.OPENING: "yn", Topic.SURE: "y",
}  # fmt: skip


def referee(ctx: Context, text: str) -> None:
    sheet = opening.meant(ctx)
    if not text:
        if sheet and (sheet.game.running or sheet.game.fixture):
            panels.post(ctx, sheet)
        else:
            opening.begin(ctx, None)
        return
    said = _words(ctx, sheet, text)
    if sheet and sheet.game.begun and _about_the_game(sheet.game, said, text):
        _hear(ctx, sheet, said)
    elif _tells_of_play(_letters(said), text):
        raise panels.decline(ctx, "no_game")
    elif sheet and not sheet.game.begun and ctx.intent.user in sheet.users:
        _seat(ctx, sheet, text)
    else:
        opening.begin(ctx, opening.named(ctx, text, []))


def reply(ctx: Context, text: str) -> None:
    """An answer to the panel needs no command."""
    sheet = opening.replied_to(ctx)
    if "?" in text or sheet is None:
        questions.plain_text(ctx)
    elif sheet.game.begun:
        _hear(ctx, sheet, _words(ctx, sheet, text))
    else:
        _seat(ctx, sheet, text)


def plain_text(ctx: Context) -> bool:
    """Nor does a message in a private chat, if it is plainly for the referee."""
    text = ctx.intent.text
    if not ctx.private or ctx.intent.reply_to or "?" in text or len(text) > reading.MAX_LENGTH:
        return False
    if (sheet := opening.meant(ctx)) is None or sheet.game.closed:
        return False
    game, said = sheet.game, _words(ctx, sheet, text)
    letters = _letters(said)
    if not game.begun:
        if meant := bool(_NAMES.fullmatch(letters)):
            _seat(ctx, sheet, text)
        return meant
    named = any(word.letter == "P" and word.text for word in said)
    whole = bool(_AN_ACCOUNT.search(letters) or _PART_OF_ONE.search(letters))
    answers_it = bool(letters) and UNKNOWN not in letters and (whole or bool(game.drafts))
    if meant := (named and whole) or (answers_it and not ctx.runtime.open_for(ctx.user)):
        _hear(ctx, sheet, said)
    return meant


def _words(ctx: Context, sheet: Sheet | None, text: str) -> list[Word]:
    if len(text) > reading.MAX_LENGTH:
        raise panels.decline(ctx, "too_long", limit=reading.MAX_LENGTH)
    if sheet is None:
        return words(text, [])
    game, name = sheet.game, fold(ctx.name)
    speaker = game.seat_of(ctx.intent.user)
    if speaker is None:
        speaker = next((s for s, p in enumerate(game.players) if fold(p.name) == name), None)
    return words(text, game.names, speaker)


def _letters(said: list[Word]) -> str:
    return "".join(word.letter for word in said).strip(COMMA)


def _tells_of_play(letters: str, text: str) -> bool:
    """With no game on, "Ana se fue" must not seat Ana, se and fue."""
    stray = _A_VERB.search(letters) and not opening.is_a_list(text)
    return bool(stray or _AN_ACCOUNT.search(letters) or re.search("[DC]", letters))


def _about_the_game(game: Game, said: list[Word], text: str) -> bool:
    """Anything else lists the players of a new one."""
    letters = _letters(said)
    if _AN_ACCOUNT.search(letters) or _PART_OF_ONE.search(letters):
        return True
    only_names = len(letters) > 1 and set(letters) <= {"P", COMMA}
    listed = only_names or (
        opening.is_a_list(text) and not _A_VERB.search(letters) and "n" not in letters
    )
    return game.running and not listed


def _seat(ctx: Context, sheet: Sheet, text: str) -> None:
    """A whole list begins the game. Other replies add to those who have sat down."""
    game = sheet.game
    again = any(word.letter == "P" for word in words(text, game.names))
    whole = opening.is_a_list(text) and (again or ctx.intent.kind is Kind.COMMAND)
    seated = [] if whole else game.players
    players = opening.named(ctx, text, seated)
    game.begun = not seated and len(players) > 1
    game.players, game.version = players, game.version + 1
    panels.post(ctx, sheet)


def _hear(ctx: Context, sheet: Sheet, said: list[Word]) -> None:
    opening.check_may_keep(ctx, sheet)
    game, letters = sheet.game, _letters(said)
    sheet.undone = None
    if letters == "U":
        if not game.drafts and game.undoable is None:
            raise panels.decline(ctx, "nothing_to_undo")
        sheet.undone = game.undo()
    elif not game.running:
        raise panels.decline(ctx, "game_over")
    elif letters in ("PK", "KP", "KfP", "PR", "RP"):
        seat = next(word.value for word in said if word.letter == "P")
        if not game.score.table.dice[seat]:
            raise panels.decline(ctx, "is_out", name=game.names[seat])
        game.record(Cheats(seat) if "K" in letters else Leaves(seat))
    elif (value := _one_word(game.question, said)) is not None:
        game.tell(answers.answered(game.question, value))
    else:
        _tell(ctx, game, said)
    panels.post(ctx, sheet)
    panels.changed(ctx.runtime, sheet)


def _one_word(question: Question, said: list[Word]) -> int | None:
    said = [word for word in said if word.letter != COMMA]
    if len(said) != 1 or said[0].letter not in _ONE_WORD.get(question.topic, ""):
        return None
    return 1 if said[0].letter == "y" else said[0].value


def _tell(ctx: Context, game: Game, said: list[Word]) -> None:
    table, question = game.score.table, game.question
    if question.topic is Topic.COUNT and re.fullmatch("NF[NF,pie]*", _letters(said)):
        said = [Word("H", ""), *said]
    asked = question.seat if question.topic is Topic.CUP else None
    draft = question.account
    told = reading.read(said, table.alive, draft, asked)
    if told.obliges:
        seat = table.opener if told.obliger is None else told.obliger
        if table.phase is Phase.OBLIGAR and seat == table.opener:
            game.drafts = []
            game.record(Obliges(seat, told.form))
        elif told.form != table.obligar or (told.form and seat != table.opener):
            raise panels.decline(ctx, "cannot_obligar", name=game.names[seat])
    elif not reading.adds_to(draft, told.account):
        raise panels.decline(ctx, "unread", n=[game.names[seat] for seat in table.alive])
    if reading.adds_to(draft, told.account) or game.draft != draft:
        game.tell(told.account)
