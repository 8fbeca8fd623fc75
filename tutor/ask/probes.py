"""The canonical yes/no questions. Each is answered by playing it out under the house rules.

`templates/*/questions.toml` words them, and `scripts/ask/examples` shows how people ask them.
A probe takes the house rules `r` and the reading `q`, or is just moves that must be legal.
"""

from collections.abc import Callable

from msgspec.structs import replace

from engine import (
    UNKNOWN,
    Accuse,
    CloseVote,
    Confess,
    Direction,
    Form,
    HouseRules,
    Montado,
    Obligar,
    Phase,
    Roll,
    Rule,
    Steer,
    new_game,
    view,
)
from tutor.ask.reading import Reading
from tutor.trial import CUPS, Trial

Probe = Callable[[HouseRules, Reading], bool | None]
_BLUFF = "23456 22345 23456"


def _play(r: HouseRules, moves: str = "", cups: str = CUPS) -> Trial:
    return Trial.round(replace(r, siciliana=False), cups).say(moves)


def _costs_two(moves: str, cups: str = CUPS, form: Form | None = None) -> Probe:
    return lambda r, q: Trial.round(q.under(r), cups, form).say(moves).change(1) == -2


def _probe(how: Probe | str, cups: str = CUPS) -> Probe:
    return (lambda r, q: _play(r, how, cups).ok) if isinstance(how, str) else how


def _loses(seat: int, moves: str, cups: str = CUPS) -> Probe:
    return lambda r, q: _play(r, moves, cups).change(seat) < 0


def _obliged(r: HouseRules, moves: str = "", form: Form = Form.ABIERTO) -> Trial:
    return Trial.round(r, "2 13456 23456", form).say(moves)


def _lost_to(r: HouseRules, held: int, others: str = "34566 34566") -> Trial:
    """Seat 0 has just lost a die, and is left with `held`."""
    return _play(r, "1x2 dudo", f"{'3' * (held + 1)} {others}")


def _stacked(r: HouseRules) -> Trial:
    return Trial.opening(replace(r, montado=True), 6, 1, 1).deal("6" * r.start_dice)


def _starts(r: HouseRules, players: int, dice: int) -> bool:
    try:
        return new_game(players, replace(r, start_dice=dice)).table.phase is Phase.ROLL
    except ValueError:
        return False


def _true_paso(r: HouseRules, cup: str) -> bool | None:
    trial = _play(r, "1x3 paso dudo", f"23456 {cup} 23456")
    return trial.change(1) == 0 if trial.ok else None


def _shape(dice: str) -> Probe:
    """A hand that begins with `dice`; the rest of the cup matches nothing."""
    return lambda r, q: (
        _true_paso(r, (dice + "4561")[: q.held or 5]) if len(dice) <= (q.held or 5) <= 6 else None
    )


def _sees(*pairs: tuple[int, int]) -> Probe:
    """Whether each seat sees each owner's cup, if all agree. Seat 0 obliged."""

    def probe(r: HouseRules, q: Reading) -> bool | None:
        forms = [q.form] if q.form else list(Form)
        seen = {_obliged(r, "", form).sees(*pair) for form in forms for pair in pairs}
        return seen.pop() if len(seen) == 1 else None

    return probe


_BY_RULE: dict[Rule, dict[str, Probe | str]] = {
    Rule.START_DICE: {
        "may_seat": lambda r, q: None if q.players is None else _starts(r, q.players, 5),
        "play_alone": lambda r, q: _starts(r, 1, 5),
        "start_fewer": lambda r, q: _starts(r, 2, q.held or 3),
        "start_with": lambda r, q: new_game(2, r).table.dice[0] == q.held if q.held else None,
    },
    Rule.START_ROLL: {
        "highest_starts": lambda r, q: Trial.opening(r, 2, 5, 3).table.turn == 1,
        "lowest_starts": lambda r, q: Trial.opening(r, 4, 2, 3).table.turn == 1,
        "ace_high": lambda r, q: Trial.opening(r, 6, 1).table.turn == 1,
        "tie_rerolls": lambda r, q: Trial.opening(r, 6, 6, 3).do(Roll((2, 4))).ok,
        "all_reroll": lambda r, q: Trial.opening(r, 6, 6, 3).do(Roll((2, 4, 5))).ok,
        "roll_each_round": lambda r, q: _play(r, "2x3 dudo").table.phase is Phase.ROLL,
    },
    Rule.MONTADO: {
        "montado_rerolls": lambda r, q: 6 not in view(_stacked(r).state, 0).cups[0],
        "montado_costs": lambda r, q: _stacked(r).change(0) < 0,
        "montado_shown": lambda r, q: any(
            isinstance(e, Montado) and UNKNOWN not in e.cup for e in _stacked(r).events
        ),
    },
    Rule.TURN: {
        "out_of_turn": lambda r, q: _play(r, "2x3").say("calzo" if q.calzo else "dudo", seat=2).ok,
        "two_moves": lambda r, q: _play(r, "2x3").say("3x3", seat=0).ok,
    },
    Rule.NEXT_START: {
        "loser_opens": lambda r, q: _play(r, "2x3 dudo").table.turn == 1,
        "calzo_opens": lambda r, q: _play(r, "3x3 calzo").table.turn == 1,
        "doubter_opens": lambda r, q: _play(r, "2x3 9x3 dudo").table.turn == 2,
        "heir_opens": lambda r, q: _lost_to(r, 0).table.turn == 1,
        "out_opens": lambda r, q: _lost_to(r, 0).table.turn == 0,
        "pick_direction": lambda r, q: _play(r).do(Steer(0, Direction.LEFT)).ok,
        "direction_stays": lambda r, q: (
            _play(r).do(Steer(0, Direction.LEFT)).say("2x3 dudo").table.direction is Direction.LEFT
        ),
        "turn_midround": lambda r, q: _play(r, "2x3").do(Steer(1, Direction.LEFT)).ok,
    },
    Rule.OUT: {
        "out_at_zero": lambda r, q: 0 in _lost_to(r, 0).table.out,
        "out_with_dice": lambda r, q: 0 in _lost_to(r, q.held or 1).table.out,
        "play_when_out": lambda r, q: _lost_to(r, 0).deal().say("2x2").say("calzo", seat=0).ok,
        "last_wins": lambda r, q: _lost_to(r, 0, "4").table.winner == 1,
        "first_out_ends": lambda r, q: _lost_to(r, 0).table.phase is Phase.OVER,
        "first_out_wins": lambda r, q: _lost_to(r, 0, "4").table.winner == 0,
    },
    Rule.TRAMPA: {
        "cheat_costs": lambda r, q: _play(r).do(Confess(1)).change(1) == -1,
        "cheat_costs_more": lambda r, q: _play(r).do(Confess(1)).change(1) < -1,
        "cheat_voids": lambda r, q: _play(r, "2x3").do(Confess(1)).table.bid is None,
        "cheat_opens": lambda r, q: _play(r).do(Confess(1)).table.turn == 1,
        "may_accuse": lambda r, q: _play(r).do(Accuse(0, 1)).ok,
        "accuse_twice": lambda r, q: _play(r).do(Accuse(0, 1)).do(CloseVote()).do(Accuse(0, 2)).ok,
        "one_vote": lambda r, q: _play(r).do(Accuse(0, 1)).do(CloseVote()).change(1) < 0,
        "may_peek": lambda r, q: _play(r).sees(0, 1),
        "may_reroll": lambda r, q: _play(r).deal().ok,
    },
    # The only talk that the engine hears is a bid, so a lie is tried as one.
    Rule.TABLE_TALK: {"may_mislead": "15x6"},
    Rule.ACES_WILD: {
        "aces_wild": _loses(1, "2x5 dudo", "15 23"),
        "aces_stay_wild": _loses(0, "1x2 1x1 3x5 dudo", "15 15 23"),
        "others_wild": _loses(2, "1x2 1x1 dudo"),
    },
    Rule.BID_FIRST: {
        "open_any": lambda r, q: all(_play(r, bid).ok for bid in ("1x2", "15x6")),
        "call_first": lambda r, q: any(_play(r, call).ok for call in ("dudo", "calzo", "paso")),
    },
    Rule.ACES_OPEN: {
        "open_aces": lambda r, q: _play(r, "1x1", f"{'2' * (q.held or r.start_dice)} 23456").ok,
    },
    Rule.BID_RAISE: {
        "same_bid": "3x4 3x4",
        "same_face": "3x4 4x4",
        "higher_face": "3x4 3x5",
        "lower_face": "3x4 4x2",
        "only_lower_face": "3x4 3x2",
        "fewer_dice": "3x4 2x6",
        "change_face": "3x4 4x5",
        "jump": "3x4 8x4",
        "bid_unheld": _probe("3x6", "22 33"),
    },
    Rule.ACES_HALVE: {
        "to_aces": "4x4 2x1",
        "half_up": "7x4 4x1",
        "half_down": "7x4 3x1",
        "over_half": "6x4 5x1",
    },
    Rule.ACES_DOUBLE: {
        "from_aces": "4x4 2x1 5x2",
        "double_plus_one": "4x4 2x1 5x2",
        "just_double": "4x4 2x1 4x6",
        "over_double": "4x4 2x1 7x2",
    },
    Rule.BID_LIMIT: {
        "over_table": "16x3",
        "whole_table": "15x3",
        "over_own": "6x3",
        "bid_zero": "0x3",
    },
    Rule.DUDO: {
        "may_doubt": "2x3 dudo",
        "all_cups": _loses(1, "3x3 dudo"),
        "call_ends_round": lambda r, q: _play(r, "2x3 dudo").deal().ok,
        "more_holds": lambda r, q: all(_play(r, f"{n}x3 dudo").change(0) == 0 for n in (2, 3)),
        "dudo_gains": lambda r, q: _play(r, "9x3 dudo").change(1) > 0,
        "dudo_costs_more": lambda r, q: _play(r, "9x3 dudo").table.total < 14,
        "siciliana": lambda r, q: r.siciliana,
        "first_costs_two": _costs_two("1x3 dudo"),
        "first_wild": lambda r, q: Trial.round(q.under(r), "1 2 3").say("1x5 dudo").change(1) < 0,
        "siciliana_later": _costs_two("1x2 1x3 1x4 1x5 dudo"),
        "siciliana_duel": _costs_two("1x3 dudo", "23 23"),
        "siciliana_obligar": _costs_two("1x3 dudo", "3 23 23", Form.ABIERTO),
        "doubt_older_bid": _loses(0, "9x3 10x3 dudo"),
    },
    Rule.CALZO: {
        "may_calzo": "2x3 calzo",
        "calzo_late": _probe("1x3 calzo", "23 45 - -"),
        "calzo_duel": lambda r, q: _play(r, "1x3 calzo", "23 45 - -").ok or None,
        "calzo_one_die": _probe("1x3 calzo", "23 4 - -"),
        "calzo_near": lambda r, q: _play(r, "2x3 calzo").change(1) >= 0,
        "calzo_aces": lambda r, q: _play(r, "3x3 calzo", "13456 23456").change(1) >= 0,
        "calzo_hurts": lambda r, q: any(_play(r, "3x3 calzo").change(seat) for seat in (0, 2)),
        "calzo_costs_more": lambda r, q: _play(r, "9x3 calzo").change(1) < -1,
        "calzo_pays_more": lambda r, q: _play(r, "3x3 calzo").change(1) > 1,
        "over_five": lambda r, q: _play(r, "3x3 calzo").table.dice[1] > 5,
        "dice_limit": lambda r, q: _play(r, "1x3 calzo", f"3 {'2' * 99}").change(1) == 0,
    },
    Rule.PASO_HAND: {
        "may_pass": lambda r, q: _play(r, "1x3 paso", f"23 {'2' * (q.held or r.start_dice)}").ok,
        "pass_short": _probe("1x3 paso", "23 234"),
        "small_paso": lambda r, q: _true_paso(r, "223456"[: q.held or 2]),
        "paso_aces_wild": lambda r, q: _true_paso(r, "12233"),
        "hand_full": lambda r, q: _true_paso(r, "22233") if q.held in (None, 5) else None,
        "hand_same": lambda r, q: _true_paso(r, "2" * (q.held or 5)),
        "hand_different": _shape("23"),
        "hand_pair": _shape("22"),
        "hand_two_pairs": _shape("2233"),
        "hand_trio": _shape("222"),
        "hand_two_trios": lambda r, q: _true_paso(r, "222333"),
        "hand_poker": _shape("2222"),
    },
    Rule.PASO_BLUFF: {
        "bluff_paso": _probe("1x3 paso", _BLUFF),
        "paso_optional": "1x3 2x3",
        "paso_shows": lambda r, q: _play(r, "1x3 paso").sees(2, 1),
        "paso_costs": _loses(1, "1x3 paso 2x3", _BLUFF),
    },
    Rule.PASO_ONCE: {
        "pass_twice": "2x3 paso 3x3 4x3 paso",
        "play_after_paso": "2x3 paso 3x3 4x3 5x3",
        "pass_in_a_row": "2x3 paso paso",
        "pass_next_round": lambda r, q: _play(r, "2x3 paso 9x3 dudo").deal().say("1x2 2x2 paso").ok,
    },
    Rule.PASO_REPLY: {
        "raise_after_paso": "2x3 paso 3x3",
        "raise_own": "2x3 paso paso 3x3",
        "calzo_after_paso": "2x3 paso calzo",
        "bid_survives": lambda r, q: _play(r, "2x3 paso").table.bid is not None,
    },
    Rule.PASO_DUDO: {
        "doubt_paso": _loses(1, "2x3 paso dudo", _BLUFF),
        "doubt_past_paso": _loses(0, "9x3 paso dudo"),
        "doubt_first_paso": _loses(1, "2x3 paso paso dudo", _BLUFF),
    },
    Rule.OBLIGAR_WHEN: {
        "may_obligar": lambda r, q: _lost_to(r, 1 if q.held is None else q.held).obligar().ok,
        "obligar_early": lambda r, q: _lost_to(r, 2).obligar().ok,
        "obligar_two_left": lambda r, q: _lost_to(r, 1, "45").obligar().ok,
        "obligar_picks": lambda r, q: all(_lost_to(r, 1).obligar(form).ok for form in Form),
        "obligar_optional": lambda r, q: _lost_to(r, 1).obligar(None).ok,
        "obligar_after_look": lambda r, q: _lost_to(r, 1).obligar(None).deal().obligar().ok,
        "obligar_later": lambda r, q: _play(r, "1x2 dudo", "2 345").do(Obligar(0, Form.ABIERTO)).ok,
        "obligar_other": lambda r, q: _lost_to(r, 1).do(Obligar(1, Form.ABIERTO)).ok,
        "obligar_lasts": lambda r, q: _obliged(r, "1x2 dudo").deal().table.obligar is not None,
        # Obliges, wins a die with a calzo, and loses it again.
        "obligar_again": lambda r, q: (
            Trial.round(r, "2 22", Form.ABIERTO)
            .say("1x2 3x2 calzo")
            .deal()
            .say("1x3 dudo")
            .obligar()
            .ok
        ),
    },
    Rule.OBLIGAR_ABIERTO: {
        "obliger_sees_own": _sees((0, 0)),
        "rest_see_own": _sees((1, 1)),
        "see_own": _sees((0, 0), (1, 1)),
        "see_others": _sees((0, 1), (1, 0), (1, 2)),
    },
    Rule.OBLIGAR_FACE: {
        "obligar_change_face": lambda r, q: _obliged(r, "2x3 3x5").ok,
        "obligar_to_aces": lambda r, q: _obliged(r, "2x3 1x1").ok,
        "obligar_any_face": lambda r, q: all(_obliged(r, f"1x{face}").ok for face in range(1, 7)),
    },
    Rule.OBLIGAR_CALLS: {
        "obligar_pass": lambda r, q: _obliged(r, "2x3 paso").ok,
        "obligar_call": lambda r, q: _obliged(r, "2x3 calzo" if q.calzo else "2x3 dudo").ok,
        "obligar_keeps_dice": lambda r, q: not _lost_to(r, 1).obligar().deal().change(1),
        "obligar_wild": lambda r, q: _obliged(r, "3x3 dudo").change(0) == 0,
    },
}

RULES = {name: rule for rule, probes in _BY_RULE.items() for name in probes}
PROBES = {name: _probe(_BY_RULE[rule][name]) for name, rule in RULES.items()}
