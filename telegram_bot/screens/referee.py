"""The referee's panel: the last ruling, who has how many dice, and one question."""

from collections.abc import Sequence
from enum import StrEnum

from markupsafe import Markup

from engine import FACES, MAX_PLAYERS, MIN_PLAYERS, UNKNOWN, Form, Phase, Rule, Table, tally
from telegram_bot.club.refereeing import answers
from telegram_bot.club.refereeing.game import Game, Round, Score, Step
from telegram_bot.club.refereeing.ruling import Question, Ruling, Topic, aces_wild, neighbours
from telegram_bot.screens.buttons import button, rows
from telegram_bot.screens.settings import with_five_dice
from telegram_bot.store.jobs import Button, Keyboard, Page, Style
from telegram_bot.store.referee import Sheet
from tutor import rule_text
from tutor.accounts.account import Call
from tutor.text import keycaps, plain, say

FORMS = (Form.ABIERTO, Form.CERRADO, None)
PAGES = ("", "more", "cheat", "leave", "why")
# Telegram takes 8 buttons in a row and 100 in all. Higher numbers can be typed.
MOST_NUMBERS = 88
DICE_AT_ONCE = 6


class Verb(StrEnum):
    REFEREE = "R"  # game, its version, a `Key`, a number


class Key(StrEnum):
    OPEN = "open"
    SIT = "sit"
    GUEST = "guest"
    PLAYERS = "players"
    BEGIN = "begin"
    ANSWER = "answer"  # one of the question's options
    OBLIGAR = "obligar"  # a place in `FORMS`
    CUPS = "cups"  # 1 to tell the cups, 0 not to
    DIE = "die"  # ten times its place in the cup, plus its face
    UNDO = "undo"
    DISCARD = "discard"
    PAGE = "page"  # a place in `PAGES`
    CHEAT = "cheat"  # seat
    LEAVE = "leave"  # seat
    STOP = "stop"
    ACCEPT = "accept"
    CONFIRM = "confirm"  # seat
    AGAIN = "again"


class Screen:
    def __init__(self, lang: str, sheet: Sheet) -> None:
        self._lang, self._sheet, self._game = lang, sheet, sheet.game
        self._names, self._title = sheet.game.names, sheet.title
        if fixture := sheet.game.fixture:
            self._title = say(lang, "tables.in_tournament", group=sheet.title, fixture=fixture)

    def invitation(self) -> Page:
        text = self._say("invitation", title=self._title, n=self._names)
        return Page(text, [[self._key(Key.OPEN, style="primary")]])

    def panel(self, page: str = "") -> Page:
        game, sheet = self._game, self._sheet
        if not game.begun and not game.closed:
            return self._gathering()
        score = game.score
        if page == "why" and score.rulings:
            return Page(self._why(score.rulings[-1]), [[self._page("")]])
        if game.closed or score.over:
            ask, keyboard = self._result(score)
        elif page not in ("", "why"):
            ask, keyboard = self._say("more", page=page), self._more(score.table, page)
        else:
            ask, keyboard = self._question(score, game.question)
        news = None
        if sheet.undone:
            news = self._say("undone", step=sheet.undone, kind=_kind(sheet.undone), n=self._names)
        elif game.steps and not game.drafts:
            news = self._news(game.steps[-1], score)
        preset = with_five_dice(game.rules).preset
        dice = (
            self._say("dice", score=score, preset=preset, n=self._names) if game.running else None
        )
        return Page(self._say("panel", title=self._title, news=news, dice=dice, ask=ask), keyboard)

    def _why(self, ruling: Ruling) -> Markup:
        lang, settled = self._lang, ruling.settled
        rules = settled.table.rules
        keys = tuple(
            k for k in rules.changed(settled.rule) if k != "siciliana" or settled.siciliana
        )
        if not settled.table.aces_wild:
            keys += rules.changed(Rule.OBLIGAR_CALLS)
        return self._say(
            "why",
            title=rule_text.title(lang, settled.rule),
            ruling=self._ruling(ruling),
            rule=rule_text.brief(lang, settled.rule, rules),
            origin=rule_text.origin(lang, settled.rule, rules, keys),
        )

    def _gathering(self) -> Page:
        seated = len(self._names)
        seats = [self._key(Key.SIT), self._key(Key.GUEST)] if seated < MAX_PLAYERS else []
        last = [self._key(Key.UNDO)] if seated else []
        if seated >= MIN_PLAYERS:
            last.append(self._key(Key.BEGIN, style="primary"))
        return Page(self._say("gathering", n=self._names), [row for row in (seats, last) if row])

    def _news(self, step: Step, score: Score) -> Markup:
        if isinstance(step, Round):
            return self._ruling(score.rulings[-1])
        return self._say(_kind(step), step=step, table=score.table, n=self._names)

    def _ruling(self, ruling: Ruling) -> Markup:
        account, settled, _ = ruling
        shares = [
            (seat, cup, sum(tally([cup], settled.bid.face, settled.aces_wild)))
            for seat, cup in sorted(account.cups.items())
        ]
        beside = neighbours(settled.table, settled.target)
        apart = account.call is not Call.CALZO and settled.caller not in beside
        return self._say("ruling", a=account, e=settled, shares=shares, apart=apart, n=self._names)

    def _question(self, score: Score, question: Question) -> tuple[Markup, Keyboard]:
        game, table, account = self._game, score.table, question.account
        wild = aces_wild(table, account)
        values = {"q": question, "a": account, "table": table, "wild": wild, "n": self._names}
        text = self._say(
            "asking",
            told=self._say("told", a=account, n=self._names) if game.drafts else None,
            misfit=self._say("misfit", **values) if question.misfit else None,
            ask=self._say("question", **values),
            example=None if game.steps or game.drafts else self._say("example", n=self._names),
        )
        keyboard = self._answers(table, question)
        fresh = question.topic is Topic.CALL and not game.drafts
        if table.phase is Phase.OBLIGAR and (fresh or question.topic is Topic.OBLIGAR):
            keyboard.insert(0, [self._key(Key.OBLIGAR, place) for place in range(len(FORMS))])
        if game.drafts:
            discard = [self._key(Key.DISCARD)] if len(game.drafts) > 1 else []
            return text, [*keyboard, [self._key(Key.UNDO, 1), *discard]]
        back = self._looking_back(score) if game.steps or game.fixture else [self._key(Key.PLAYERS)]
        return text, [*keyboard, [*back, self._page("more")]]

    def _answers(self, table: Table, question: Question) -> Keyboard:
        topic, options = question.topic, answers.options(table, question)[:MOST_NUMBERS]
        if topic is Topic.CUP:
            return [*self._dice(table, question), [self._key(Key.CUPS, 0)]]
        labels: Sequence[str]
        if topic in (Topic.CALLER, Topic.TARGET, Topic.HEIR):
            labels, width = [self._names[seat] for seat in options], _width(len(options))
        elif topic in (Topic.QUANTITY, Topic.COUNT):
            labels, width = [str(n) for n in options], 7 if len(options) <= 42 else 8
        else:
            told = {"topic": topic, "a": question.account}
            labels = [plain(self._say("option", value=value, **told)) for value in options]
            width = 2 if topic is Topic.FACE else _width(len(options))
        pairs = zip(options, labels, strict=True)
        keyboard = rows([self._key(Key.ANSWER, value, text) for value, text in pairs], width)
        cups = [[self._key(Key.CUPS, 1 + (topic is Topic.HAND))]]
        return keyboard + cups if topic in (Topic.COUNT, Topic.HAND) else keyboard

    def _dice(self, table: Table, question: Question) -> Keyboard:
        """A row for each die, so that no tap has to wait for the one before it to be drawn."""
        assert question.seat is not None
        cup = answers.cup_so_far(table, question.account, question.seat)
        first = cup.index(UNKNOWN) // DICE_AT_ONCE * DICE_AT_ONCE
        return [
            [
                self._key(Key.DIE, 10 * place + face, keycaps([face]) if die in (0, face) else "·")
                for face in FACES
            ]
            for place, die in list(enumerate(cup))[first : first + DICE_AT_ONCE]
        ]

    def _more(self, table: Table, page: str) -> Keyboard:
        if page == "more":
            stop = [] if self._game.fixture else [self._key(Key.STOP, style="danger")]
            keyboard = [[self._page("cheat"), self._page("leave"), *stop]]
        else:
            seats = [self._key(Key(page), seat, self._names[seat]) for seat in table.alive]
            keyboard = rows(seats, _width(len(seats)))
        return [*keyboard, [self._page("")]]

    def _result(self, score: Score) -> tuple[Markup, Keyboard]:
        game = self._game
        won = game.begun and score.table.phase is Phase.OVER
        confirmable = won and self._sheet.chat < 0 and not game.fixture
        text = self._say(
            "result",
            game=game,
            order=score.order,
            ranks=score.ranks,
            won=won,
            confirmable=confirmable,
        )
        keyboard, last = [], self._looking_back(score)
        if confirmable:
            keyboard = rows([self._confirm(s) for s in score.order if _unconfirmed(game, s)], 2)
        if game.fixture and not game.closed:
            keyboard = [[self._key(Key.ACCEPT, style="success")]]
        if game.begun and not game.fixture:
            last.append(self._key(Key.AGAIN))
        return text, [*keyboard, last] if last else keyboard

    def _looking_back(self, score: Score) -> list[Button]:
        undo = [] if self._game.undoable is None else [self._key(Key.UNDO)]
        return [*undo, self._page("why")] if score.rulings else undo

    def _confirm(self, seat: int) -> Button:
        return self._key(Key.CONFIRM, seat, plain(self._say("i_am", name=self._names[seat])))

    def _page(self, page: str) -> Button:
        return self._key(Key.PAGE, PAGES.index(page))

    def _key(self, key: Key, value: int = 0, text: str = "", style: Style | None = None) -> Button:
        text = text or plain(self._say("label", key=key, value=value))
        return button(
            text, Verb.REFEREE, self._sheet.id, self._game.version, key, value, style=style
        )

    def _say(self, macro: str, /, **values: object) -> Markup:
        return say(self._lang, f"referee.{macro}", **values)


def _kind(step: Step) -> str:
    return type(step).__name__.lower()


def _width(buttons: int) -> int:
    return 2 if buttons == 4 else 3


def _unconfirmed(game: Game, seat: int) -> bool:
    return not game.players[seat].confirmed
