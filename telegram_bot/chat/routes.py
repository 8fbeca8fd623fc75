"""Which handler each command and each button goes to."""

import re
from collections.abc import Callable, Iterable

from engine import Rule
from telegram_bot.chat import (
    choosing,
    coaching,
    forgetting,
    learning,
    leaving,
    lobby,
    looking,
    menu,
    moves,
    nights,
    opening,
    questions,
    quiet,
    rankings,
    referee,
    rematch,
    settings,
    tournaments,
    trampa,
    voting,
    why,
)
from telegram_bot.chat.context import Context
from telegram_bot.screens import live, ranking
from telegram_bot.screens.buttons import Tap
from telegram_bot.store.tournaments import Hosted
from telegram_bot.tables.model import Pace
from tutor import rulebook
from tutor.players import Level

_CLUB = (tournaments, nights, referee)


def _or_in_a_sign_up(
    at_a_table: Callable[[Context, str], None], in_a_sign_up: Callable[[Context, Hosted], None]
) -> Callable[[Context, str], None]:
    def handler(ctx: Context, text: str) -> None:
        if hosted := tournaments.signing_up(ctx):
            in_a_sign_up(ctx, hosted)
        else:
            at_a_table(ctx, text)

    return handler


# By English name, as in `templates/*/commands.toml`.
COMMANDS: dict[str, Callable[[Context, str], None]] = {
    "start": lambda ctx, text: _start(ctx, text),
    "help": menu.help_,
    "menu": menu.menu,
    "play": opening.play,
    "challenge": opening.challenge,
    "join": _or_in_a_sign_up(lobby.join, tournaments.join),
    "bot": lobby.add_computers,
    "begin": _or_in_a_sign_up(lobby.begin, tournaments.begin),
    "bid": moves.bid,
    "doubt": lambda ctx, _: moves.bid(ctx, "dudo"),
    "exact": lambda ctx, _: moves.bid(ctx, "calzo"),
    "pass": lambda ctx, _: moves.bid(ctx, "paso"),
    "obligar": moves.obligar,
    "direction": moves.direction,
    "dice": looking.dice,
    "table": looking.table,
    "tables": looking.tables,
    "pause": voting.pause,
    "resume": voting.resume,
    "leave": lambda ctx, text: _leave(ctx, text),
    "end": leaving.end,
    "why": lambda ctx, text: _why(ctx, text),
    "rule": questions.question,
    "rules": questions.rules,
    "tutor": settings.tutor,
    "learn": learning.learn,
    "hint": coaching.hint,
    "review": coaching.review,
    "cheat": trampa.cheat,
    "settings": settings.settings,
    "quiet": quiet.quiet,
    "ranking": rankings.ranking,
    "profile": rankings.profile,
    "forgetme": forgetting.forget_me,
    **{name: handler for part in _CLUB for name, handler in part.COMMANDS.items()},
}
# By the word that a link's `start` begins with; the handler gets the rest.
LINKS = {
    live.LINK: looking.live_table,
    **{word: handler for part in _CLUB for word, handler in part.LINKS.items()},
}
# By the verb of the first button of the message that is answered; the handler gets the text.
REPLIES = {verb: handler for part in _CLUB for verb, handler in part.REPLIES.items()}

EXPIRING = (
    "tournament",
    "night",
    "play",
    "challenge",
    "join",
    "bot",
    "begin",
    "pause",
    "resume",
    "end",
)
# Asking to go, or to stop, does not bring a player back to a paused game.
_NOT_PRESENCE = ("leave", "end", "forgetme")


def run_command(ctx: Context, name: str, text: str = "") -> None:
    if name not in _NOT_PRESENCE:
        if ctx.named:
            ctx.named = choosing.attend(ctx, ctx.named)
        elif not ctx.private:
            for at in choosing.nearby(ctx):
                choosing.attend(ctx, at)
    COMMANDS[name](ctx, text)


def _leave(ctx: Context, text: str) -> None:
    if not tournaments.leave(ctx):
        leaving.leave(ctx, text)


def _why(ctx: Context, text: str) -> None:
    if text.strip(" ¿?!."):
        questions.question(ctx, text)
    elif not referee.explain_last(ctx):
        why.explain_last(ctx)


def _start(ctx: Context, text: str) -> None:
    if ctx.private and (word := next(filter(text.startswith, LINKS), None)):
        LINKS[word](ctx, text.removeprefix(word))
    else:
        menu.start(ctx, text)


def _any(words: Iterable[str]) -> str:
    return "(" + "|".join(re.escape(word) for word in words) + ")"


_N, _USER = "([0-9]{1,9})", "([0-9]{1,18})"
_PAGES = ["", *Rule, *(f"#{section}" for section in rulebook.SECTIONS)]
# Callback data comes from the client: after its verb and any table it must have this shape, and
# the handler checks the rest.
TAPS: dict[str, tuple[Callable[..., None], str]] = {
    Tap.MOVE: (moves.tap_move, f"{_N}:(.+)"),
    Tap.MOVE_THERE: (moves.tap_move_there, f"{_N}:(.+)"),
    Tap.PAGE: (moves.tap_page, f"{_N}:{_N}"),
    Tap.AT_TABLE: (run_command, _any(COMMANDS)),
    Tap.COMMAND: (run_command, f"{_any(COMMANDS)}(?::(private))?"),
    Tap.PACE: (lobby.tap_pace, _any(Pace)),
    Tap.COMPUTER: (lobby.tap_computer, f"{_N}:{_any([*Level, '-'])}"),
    Tap.OPTION: (lobby.tap_option, f"(page|private|dice):{_N}"),
    Tap.REMOVE: (lobby.tap_remove, _USER),
    Tap.MOTION: (voting.tap_motion, "(pause|resume|end(?=:0)):([01])"),
    Tap.SURE: (leaving.tap_sure, f"(leave|end):{_USER}:([012])"),
    Tap.CLOSE: (menu.tap_close, _USER),
    Tap.WHY: (why.tap_why, _N),
    Tap.WHY_NOT: (why.tap_why, f"{_N}:{_N}:([^:]+)"),
    Tap.WHY_UNREAD: (lambda ctx: questions.tap_rules(ctx, Rule.FACES, fresh="1"), ""),
    Tap.REMATCH: (rematch.tap_rematch, ""),
    Tap.RULES: (questions.tap_rules, f"{_any(_PAGES)}(:1)?"),
    Tap.NOT_THAT: (questions.tap_not_that, f"{_USER}:([0-9.]*)"),
    Tap.LESSON: (learning.tap_lesson, "(.+)"),
    Tap.SETTING: (settings.tap_setting, rf"{_USER}:(\w+):(\w*)"),
    Tap.TUTOR: (settings.tap_tutor, "([01])"),
    Tap.QUIET: (quiet.tap_quiet, f"([012]):{_N}:{_N}:(.+)"),
    Tap.CHARGE: (trampa.tap_charge, rf"{_N}:([0-9.]+):{_N}"),
    Tap.VOTE: (trampa.tap_vote, f"{_N}:([01])"),
    ranking.Verb.SEASON: (rankings.tap, ranking.SHAPE),
    Tap.FORGET: (forgetting.tap_forget, f"{_USER}:([01])"),
    **{verb: route for part in _CLUB for verb, route in part.TAPS.items()},
}
