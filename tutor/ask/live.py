"""Questions about the game in play. They read the public table and nothing else."""

from engine import (
    ACE,
    FACES,
    Bid,
    Calzo,
    Dudo,
    Move,
    Obligar,
    Paso,
    Phase,
    Play,
    Refusal,
    Rule,
    State,
    Table,
    apply,
    check,
    legal_calls,
    lowest_bids,
    minimum,
)
from tutor import explain
from tutor.ask.finding import Finding, Setting
from tutor.ask.reading import Reading
from tutor.parse import fold

_CALLS: dict[str, tuple[Move, Rule]] = {
    "doubt": (Dudo(), Rule.DUDO),
    "calzo": (Calzo(), Rule.CALZO),
    "pass": (Paso(), Rule.PASO_BLUFF),
}


def decide_live(reading: Reading, setting: Setting) -> Finding | None:
    table = setting.table
    if table is None or reading.has("if|when|forbidden|after"):
        return None
    live = _Live(reading, setting, table)
    return live.may() or live.fact() or live.options()


class _Live:
    """One question at one table. Whoever has no seat asks on behalf of the player on turn."""

    def __init__(self, reading: Reading, setting: Setting, table: Table) -> None:
        self.reading, self.setting, self.table = reading, setting, table
        self.seat = table.turn if setting.seat is None else setting.seat

    def may(self) -> Finding | None:
        """Whether one named move may be made now."""
        reading, table = self.reading, self.table
        if not reading.has("MAY|enough|^BID$ !must|he|DIE|standing|from_FACEISH"):
            return None
        for concept, (call, rule) in _CALLS.items():
            repeated = "again" if Play(self.seat, call) in table.plays else ""
            if self._asks(f"{concept} !bid", f"{concept} {repeated}"):
                doubts_paso = isinstance(call, Dudo) and table.passer is not None
                return self._check(call, Rule.PASO_DUDO if doubts_paso else rule)
        begin = "" if table.bid else "BEGIN"
        if self._asks("BID !BID>BID", f"BID SWITCH enough {begin}"):
            return self._check_bid(reading.bids[0])
        if len(reading.faces) == 1 and self._asks(
            "SWITCH|say|bid|BEGIN !exit", f"ace face SWITCH {begin}"
        ):
            return self._check_bid(self._least(reading.faces[0]))
        if table.bid and self._asks("change_(to|from)?_suit|raise", "change suit raise"):
            others = [face for face in FACES if face != table.bid.face or not reading.has("change")]
            legal = [bid for bid in lowest_bids(table) if bid.face in others]
            return self._check_bid(legal[-1] if legal else self._least(others[-1]))
        if self._asks("obligar", "obligar"):
            outcome = apply(State(table), Obligar(self.seat, None))
            if isinstance(outcome, Refusal):
                return self._refused(outcome, False)
            return Finding(Rule.OBLIGAR_WHEN, True)
        return None

    def fact(self) -> Finding | None:
        """The turn, the dice, the direction, the obligar, the standing bid."""
        table, named = self.table, self._named()
        if self._asks("who turn|game|keep|next|now", "who next"):
            return self._tell(Rule.TURN, "turn")
        if self._asks("me turn !MAY|must", "turn") and self.setting.seat is not None:
            playing = table.phase in (Phase.BIDDING, Phase.OBLIGAR)
            return self._tell(Rule.TURN, "turn", playing and table.turn == self.seat)
        counting = "howmany die left|there|table|have|now !MAY|must|bid|say"
        if self._asks(counting, "howmany all others", named is not None):
            mine = self.setting.seat if self.reading.has("me") else None
            return self._tell(Rule.BID_LIMIT, "dice", seat=mine if named is None else named)
        if named is not None and self._asks("what have", "what", True):
            return self._tell(Rule.DUDO, "secret", seat=named)
        if self._asks("what direction !MAY", "what direction"):
            return self._tell(Rule.NEXT_START, "direction")
        about_now = self.reading.has("now|round") or not table.aces_wild
        if about_now and self._asks("wild|ace_count|count_ace", "ace wild count"):
            return Finding(Rule.OBLIGAR_CALLS if table.obligar else Rule.ACES_WILD, table.aces_wild)
        if self._asks("obligar now|round !MAY|must", "obligar"):
            return self._tell(Rule.OBLIGAR_WHEN, "obligar", table.obligar is not None)
        standing = "OPEN standing|now|last|^(what|who)_bid_$|he_say standing|bid|say !MAY|must"
        if self._asks(standing, "what howmany how who last"):
            return self._tell(Rule.BID_RAISE, "standing")
        return None

    def options(self) -> Finding | None:
        """What the player on turn may say, or the least of one face."""
        reading, table = self.reading, self.table
        wants = "what|howmany MAY|must|least|choose|happen|say|bid !rule|DIE|player|times"
        if reading.faces[1:] or not self._asks(wants, "what howmany least choose SWITCH ace face"):
            return None
        if table.phase is not Phase.BIDDING:
            return self._tell(Rule.TURN, "turn")
        if reading.faces and (table.bid is None or reading.has("from|exit")):
            return None
        if reading.faces:
            bid = self._least(reading.faces[0])
            if refusal := check(table, table.turn, bid):
                return self._refused(refusal, None)
            working = self.setting.say("least", standing=table.bid, bid=bid)
            return Finding(self._bid_rule(bid.face), None, working)
        return self._tell(
            Rule.PASO_REPLY if table.passer is not None else self._bid_rule(ACE + 1),
            "options",
            mine=table.turn == self.setting.seat,
            bids=lowest_bids(table),
            calls=[str(call) for call in legal_calls(table)],
        )

    def _asks(self, text: str, names: str, with_a_name: bool = False) -> bool:
        return self.reading.has(text) and self.reading.within(names, int(with_a_name))

    def _named(self) -> int | None:
        """The one seat whose player the question names."""
        said, names = set(self.reading.strange), self.setting.names[: len(self.table.dice)]
        seats = [seat for seat, name in enumerate(names) if said & set(fold(name).split())]
        return seats[0] if len(seats) == 1 else None

    def _least(self, face: int) -> Bid:
        return Bid(minimum(self.table.bid, face)[0], face)

    def _bid_rule(self, face: int) -> Rule:
        return Rule.OBLIGAR_FACE if self.table.obligar else minimum(self.table.bid, face)[1]

    def _check_bid(self, bid: Bid) -> Finding:
        if refusal := check(self.table, self.seat, bid):
            return self._refused(refusal, False)
        least = self._least(bid.face).quantity
        working = self.setting.say(
            "allowed", standing=self.table.bid, bid=bid, least=least, total=self.table.total
        )
        return Finding(self._bid_rule(bid.face), True, working)

    def _check(self, call: Move, rule: Rule) -> Finding:
        if refusal := check(self.table, self.seat, call):
            return self._refused(refusal, False)
        return self._tell(rule, "may_call", True, call=str(call))

    def _refused(self, refusal: Refusal, said: bool | None) -> Finding:
        reason = explain.brief(self.setting.lang, refusal, self.setting.names)
        return Finding(refusal.rule, said, reason)

    def _tell(self, rule: Rule, macro: str, said: bool | None = None, **values: object) -> Finding:
        working = self.setting.say(macro, t=self.table, n=self.setting.names, **values)
        return Finding(rule, said, working)
