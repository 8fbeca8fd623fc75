"""Each rule's worked example: a short scene that the engine plays under the table's house rules."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from markupsafe import Markup

from engine import (
    Accuse,
    Action,
    Bid,
    Calzo,
    Cause,
    Cup,
    Deal,
    Direction,
    Dudo,
    Event,
    Form,
    Hand,
    HouseRules,
    Montado,
    Move,
    Obligar,
    Paso,
    Phase,
    Play,
    Refusal,
    Roll,
    Rolled,
    Rule,
    State,
    Steer,
    Table,
    Vote,
    apply,
    new_game,
    new_round,
    paso_hand,
    tally,
    view,
)
from tutor import explain
from tutor.text import data, say

_FULL = 5
_HANDS = ((4, 4, 4, 4, 4), (1, 2, 3, 5, 6), (2, 2, 5, 5, 5), (1, 3, 3, 6, 6))


class Scene(NamedTuple):
    """A bare move is made by whoever is on turn. A step that house rules can change comes last."""

    cups: tuple[Cup, ...]
    setup: tuple[Move, ...] = ()
    """Moves that are only listed."""
    steps: tuple[Move | Action, ...] = ()
    """Moves and actions whose rulings are explained."""
    show: Literal["totals", "cups", "faces", "hands", "views"] | None = None
    obligar: Form | None = None


def _scenes(rules: HouseRules) -> dict[Rule, Scene]:
    """Cups hold the table's starting dice, and the bids are sized to them."""
    n = rules.start_dice

    def cup(*dice: int) -> Cup:
        return tuple(sorted(dice[:n]))

    two = cup(3, 1, 5, 6, 3), cup(5, 2, 4, 1, 5)
    three = (*two, cup(2, 2, 3, 4, 6))
    last_die = (5,), cup(1, 3, 5), (2, 6)
    fives, threes = (sum(tally(two, face)) for face in (5, 3))
    low, aces = Bid((n + 1) // 2, 5), min(n, 4)
    sixes = Bid(2 * aces - 1, 6)
    # Two dice are always a true paso, so a bluffer needs three.
    bluff = tuple(sorted((5, 5, 1, 2, 4)[: max(n, 3)]))
    true_paso = cup(5, 5, 5, 2, 2) if n == _FULL else (5,) * n
    declines = (Obligar(1, None),) if n == 2 else ()
    next_round = (*declines, Deal((two[0], two[1][:-1])), Steer(1, Direction.LEFT))
    return {
        Rule.START_DICE: Scene(two, (low, Bid(fives + 1, 5)), (Dudo(),), "cups"),
        Rule.START_ROLL: Scene(three, steps=(Roll((5, 1, 5)), Roll((2, 4)))),
        Rule.MONTADO: Scene(two, steps=(Deal(two, ((1, cup(2, 3, 3, 6, 6)),)),)),
        Rule.FACES: Scene(two, show="faces"),
        Rule.TURN: Scene(three, (low,), (Play(2, Calzo()),)),
        Rule.NEXT_START: Scene(two, (low,), (Dudo(), *next_round)),
        Rule.OUT: Scene(((4,), (2, 6)), (Bid(2, 4),), (Dudo(),), "cups"),
        Rule.TRAMPA: Scene(three, steps=(Accuse(0, 1), Vote(2, True))),
        Rule.TABLE_TALK: Scene(three[::-2], (Bid(2, 5),), (Dudo(),), "cups"),
        Rule.ACES_WILD: Scene(two, (Bid(fives, 5),), (Dudo(),), "cups"),
        Rule.BID_FIRST: Scene(two, steps=(Dudo(), low)),
        Rule.ACES_OPEN: Scene(two, steps=(Bid(2, 1),), show="totals"),
        Rule.BID_RAISE: Scene(three, (low,), (low, Bid(low.quantity, 6), Bid(low.quantity + 1, 2))),
        Rule.ACES_HALVE: Scene(three, (sixes,), (Bid(aces - 1, 1), Bid(aces, 1))),
        Rule.ACES_DOUBLE: Scene(
            three, (sixes, Bid(aces, 1)), (Bid(2 * aces, 3), Bid(2 * aces + 1, 3))
        ),
        Rule.BID_LIMIT: Scene(
            two, (Bid(2 * n - 1, 5),), (Bid(2 * n + 1, 5), Bid(2 * n, 5)), "totals"
        ),
        Rule.DUDO: Scene(two, (Bid(threes + 1, 3),), (Dudo(),), "cups"),
        Rule.CALZO: Scene(two, (Bid(threes, 3),), (Calzo(),), "cups"),
        Rule.PASO_HAND: Scene(_hands(_FULL if rules.paso_needs_five else n), show="hands"),
        Rule.PASO_BLUFF: Scene((two[0], bluff), (low, Paso()), (Dudo(),), "cups"),
        Rule.PASO_ONCE: Scene(two, (low, Paso(), Paso()), (Paso(),)),
        Rule.PASO_REPLY: Scene(three, (low,), (Paso(), Bid(low.quantity + 1, 5))),
        Rule.PASO_DUDO: Scene(
            (two[0], true_paso, cup(1, 3, 3, 6, 6)), (Bid(2 * n - 1, 4), Paso()), (Dudo(),), "cups"
        ),
        Rule.OBLIGAR_WHEN: Scene(
            ((2, 4), cup(3, 5, 6)), (Bid(2, 4),), (Dudo(), Obligar(0, Form.CERRADO)), "cups"
        ),
        Rule.OBLIGAR_ABIERTO: Scene(last_die, show="views", obligar=Form.ABIERTO),
        Rule.OBLIGAR_CERRADO: Scene(last_die, show="views", obligar=Form.CERRADO),
        Rule.OBLIGAR_FACE: Scene(
            last_die, (Bid(2, 5),), (Bid(2, 6), Bid(3, 5)), None, Form.CERRADO
        ),
        Rule.OBLIGAR_CALLS: Scene(last_die, (Bid(3, 5),), (Paso(), Dudo()), "cups", Form.ABIERTO),
    }


def _hands(dice: int) -> tuple[Cup, ...]:
    """One cup of each kind of hand that so many dice can make."""
    kinds: dict[Hand, Cup] = {}
    for cup in _HANDS:
        kinds.setdefault(paso_hand(cup[:dice]), cup[:dice])
    return tuple(kinds.values())


def worked(lang: str, rule: Rule, rules: HouseRules) -> Markup:
    """The example of `rule`, a line for each thing shown or ruled."""
    if rule is Rule.MONTADO and not rules.montado:
        return Markup()
    return Markup("\n").join(filter(None, _lines(lang, rule, rules)))


def _lines(lang: str, rule: Rule, rules: HouseRules) -> Iterator[Markup]:
    scene, names = _scenes(rules)[rule], data(lang, "rules")["names"]
    state = _opening(scene, rules)
    yield say(lang, "rules/example.intro", rule=rule, table=state.table, n=names)
    yield from _shown(lang, scene, state, names)
    for index, step in enumerate(scene.setup + scene.steps):
        action = Play(state.table.turn, step) if isinstance(step, Move) else step
        outcome = apply(state, action)
        if isinstance(outcome, Refusal):
            reason = explain.sentence(lang, outcome, names)
            yield say(lang, "rules/example.refused", e=outcome, n=names, reason=reason)
            if outcome.cause is Cause.PASO_NEEDS_FIVE:
                return  # the rest of the scene answers that paso
            continue
        state, events = outcome
        listed = index < len(scene.setup)
        if listed or isinstance(step, Dudo | Calzo):
            yield say(lang, "rules/example.said", play=action, n=names)
        if not listed:
            yield from (line for event in events for line in _ruled(lang, event, names))


def _ruled(lang: str, event: Event, names: Sequence[str]) -> Iterator[Markup]:
    if isinstance(event, Rolled):
        for seat, die in event.dice:
            yield say(lang, "rules/example.cup", name=names[seat], cup=(die,))
    elif isinstance(event, Montado):
        yield say(lang, "rules/example.cup", name=names[event.seat], cup=event.cup)
    yield explain.sentence(lang, event, names)


def _opening(scene: Scene, rules: HouseRules) -> State:
    first = scene.steps[0] if scene.steps else None
    if isinstance(first, Roll):
        return new_game(len(scene.cups), rules)
    if isinstance(first, Deal):
        return State(Table(tuple(map(len, scene.cups)), rules, Phase.DEAL))
    return new_round(scene.cups, rules, scene.obligar)


def _shown(lang: str, scene: Scene, state: State, names: Sequence[str]) -> Iterator[Markup]:
    if scene.show == "totals":
        yield say(lang, "rules/example.totals", table=state.table, n=names)
    for seat, cup in enumerate(scene.cups):
        name = names[seat]
        match scene.show:
            case "cups":
                yield say(lang, "rules/example.cup", name=name, cup=cup)
            case "faces":
                groups = explain.groups(cup)
                yield say(lang, "rules/example.faces", name=name, cup=cup, groups=groups)
            case "hands":
                yield say(lang, "rules/example.hand", cup=cup, hand=paso_hand(cup))
            case "views":
                yield say(lang, "rules/example.sees", view=view(state, seat), n=names)
