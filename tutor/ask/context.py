"""What came before a question: a ruling, a refusal, or another question."""

from typing import NamedTuple

from msgspec.structs import replace

from engine import Bid, Refusal, Rule, Settled, is_siciliana
from tutor.ask.features import Sentence
from tutor.ask.reading import Reading
from tutor.explain import Ruling

_CALLS = {"dudo": "doubt", "calzo": "calzo", "paso": "pass"}
_MAY = {call: f"may_{concept}" for call, concept in _CALLS.items()}
_SHOWN_BY_REVEAL = ("aces_wild", "calzo_aces")


class Past(NamedTuple):
    ruling: Ruling | None = None
    """What the question replies to."""
    refusal: Refusal | None = None
    """The asker's last refused move."""
    latest: Ruling | None = None
    """What ended the table's last round."""
    previous: Reading | None = None
    """That of the asker's last answer."""

    @property
    def case(self) -> Reading | None:
        return case_of(self.ruling) if self.ruling else self.previous

    def why(self, said: Sentence) -> Ruling | None:
        """What a question with no case of its own is about."""
        if said.has("lose", "win", "gain", "out"):
            return self.ruling or self.latest
        return self.ruling or self.refusal or (None if self.previous else self.latest)

    def named(self, said: Sentence, rule: Rule | None, reading: Reading | None) -> Ruling | None:
        """The refused move that the question objects to, or the reveal that answers it."""
        if isinstance(self.ruling, Settled):
            near = rule in (self.ruling.rule, Rule.ACES_WILD) and not said.has("BID")
            if reading.question in _SHOWN_BY_REVEAL if reading else near:
                return self.ruling
        objects = said.has("why") or not said.clear
        refused = (one for one in (self.ruling, self.refusal) if isinstance(one, Refusal))
        return next((one for one in refused if objects and _names(said, one)), None)

    def followed(self, said: Sentence) -> Reading | None:
        """The case, with the move that a follow-up asks about: "¿y dudar?"."""
        base = self.case
        moves = [_MAY[call] for call, concept in _CALLS.items() if said.has(concept)]
        moves += ["bid" for mention in said.mentions if mention.bid]
        if base is None or len(moves) != 1 or said.has("if"):
            return base
        if base.question in (*_MAY.values(), "obligar_pass", "obligar_call"):
            return replace(base, question=moves[0])
        in_paso = base.question in ("aces_wild", "obligar_wild") and said.has("pass")
        return Reading("paso_aces_wild", turned=base.turned) if in_paso else base


def case_of(ruling: Ruling) -> Reading | None:
    if isinstance(ruling, Settled) and not ruling.hand:
        return Reading(
            "reveal",
            ruling.bid,
            shown=sum(ruling.cups, ()),
            listed=True,
            held=ruling.table.dice[ruling.caller],
            obligar=bool(ruling.table.obligar),
            calzo=ruling.rule is Rule.CALZO,
            first=is_siciliana(ruling.table),
            apart=True,
        )
    if isinstance(ruling, Refusal) and (move := ruling.move) is not None:
        return Reading("bid", bid=move) if isinstance(move, Bid) else Reading(_MAY[str(move)])
    return None


def _names(said: Sentence, refusal: Refusal) -> bool:
    """Whether the question names the refused move, and no bid that was not in play."""
    bids = {mention.bid for mention in said.mentions if mention.bid}
    concept = _CALLS.get(str(refusal.move))
    named = said.has(concept) if concept else refusal.move in bids
    return named and bids <= {refusal.move, refusal.table.bid}
