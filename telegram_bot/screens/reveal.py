"""The message that ends a round and stays in the chat."""

from markupsafe import Markup

from engine import Cheated, Settled
from telegram_bot.screens import board
from telegram_bot.screens.buttons import Tap, button, command, label
from telegram_bot.screens.reader import Reader, title
from telegram_bot.store.jobs import Page
from telegram_bot.store.places import Place
from telegram_bot.tables.model import Table
from tutor.text import say


class Reveal:
    """What its readers share is worded once. `index` is the ruling's entry in the log."""

    def __init__(self, table: Table, place: Place, ruling: Settled | Cheated, index: int) -> None:
        self._table, self._place, self._ruling, self._index = table, place, ruling, index
        self._texts: dict[tuple[str, Markup | None], Markup] = {}

    def page(self, reader: Reader, lesson: Markup | None = None) -> Page:
        table, ruling, lang = self._table, self._ruling, reader.lang
        if (text := self._texts.get((lang, lesson))) is None:
            text = self._texts[lang, lesson] = self._text(lang, lesson)
        if reader.user and not table.solo:
            text = Markup("<i>{}</i>\n{}").format(title(table, self._place, reader), text)
        keys = [button(label(lang, "command", name="why"), Tap.WHY, table.id, self._index)]
        left = ruling.dice if isinstance(ruling, Cheated) else ruling.dice[ruling.seat]
        loser = table.seats[ruling.seat].user
        if not left and table.open and loser and reader.user in (None, loser):
            keys.append(command(lang, "review", table.id))
        return Page(text, [keys])

    def _text(self, lang: str, lesson: Markup | None) -> Markup:
        ruling, names, story = self._ruling, self._table.names, self._place.story
        if isinstance(ruling, Cheated):
            return say(lang, "reveal.cheated", event=ruling, names=names, lesson=lesson)
        plays = board.plays(ruling.table, story, names)
        return say(
            lang,
            "reveal.reveal",
            ruling=ruling,
            names=names,
            plays=plays[-board.PLAYS_SHOWN :],
            cut=len(plays) > board.PLAYS_SHOWN,
            auto=len(plays) in story.auto_plays,
            notes=[] if story.remarks_shown else board.notes(lang, story.remarks, names),
            lesson=lesson,
        )
