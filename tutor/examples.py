"""Each rule's worked example: a short scene that the engine plays under the table's house rules."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from markupsafe import Markup

from engine import (
    Accuse,
    Action,
    Bid,
    Calzo,
    Cup,
    Deal,
    Direction,
    Dudo,
    Event,
    Form,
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
    view,
)
from tutor import explain
from tutor.text import data, say


class Scene(NamedTuple):
    """A bare move is made by whoever is on turn. A step that house rules can change comes last."""

    cups: tuple[Cup, ...]
    setup: tuple[Move, ...] = ()
    """Moves that are only listed."""
    steps: tuple[Move | Action, ...] = ()
    """Moves and actions whose rulings are explained."""
    show: Literal["totals", "cups", "faces", "hands", "views"] | None = None
    obligar: Form | None = None


_TWO = ((1, 3, 3, 5, 6), (1, 2, 4, 5, 5))
_THREE = (*_TWO, (2, 2, 3, 4, 6))
_HANDS = ((4, 4, 4, 4, 4), (1, 2, 3, 5, 6), (2, 2, 5, 5, 5), (1, 3, 3, 6, 6))
_PASSERS = (_TWO[0], _HANDS[2], _HANDS[3])
_LAST_DIE = ((5,), (1, 3, 5), (2, 6))
_FIVES = Bid(3, 5)

_SCENES = {
    Rule.START_DICE: Scene(_TWO, (_FIVES, Bid(6, 5)), (Dudo(),), "cups"),
    Rule.START_ROLL: Scene(_THREE, steps=(Roll((5, 1, 5)), Roll((2, 4)))),
    Rule.MONTADO: Scene(_TWO, steps=(Deal(_TWO, ((1, (2, 3, 3, 6, 6)),)),)),
    Rule.FACES: Scene(_TWO, show="faces"),
    Rule.TURN: Scene(_THREE, (_FIVES,), (Play(2, Calzo()),)),
    Rule.NEXT_START: Scene(
        _TWO, (_FIVES,), (Dudo(), Deal((_TWO[0], _TWO[1][:4])), Steer(1, Direction.LEFT))
    ),
    Rule.OUT: Scene(((4,), (2, 6)), (Bid(2, 4),), (Dudo(),), "cups"),
    Rule.TRAMPA: Scene(_THREE, steps=(Accuse(0, 1), Vote(2, True))),
    Rule.TABLE_TALK: Scene(_THREE[::-2], (Bid(2, 5),), (Dudo(),), "cups"),
    Rule.ACES_WILD: Scene(_TWO, (Bid(5, 5),), (Dudo(),), "cups"),
    Rule.BID_FIRST: Scene(_TWO, steps=(Dudo(), _FIVES)),
    Rule.ACES_OPEN: Scene(_TWO, steps=(Bid(2, 1),), show="totals"),
    Rule.BID_RAISE: Scene(_THREE, (_FIVES,), (Bid(3, 5), Bid(3, 6), Bid(4, 2))),
    Rule.ACES_HALVE: Scene(_THREE, (Bid(7, 6),), (Bid(3, 1), Bid(4, 1))),
    Rule.ACES_DOUBLE: Scene(_THREE, (Bid(7, 6), Bid(4, 1)), (Bid(8, 3), Bid(9, 3))),
    Rule.BID_LIMIT: Scene(_TWO, (Bid(9, 5),), (Bid(11, 5), Bid(10, 5)), "totals"),
    Rule.DUDO: Scene(_TWO, (Bid(5, 3),), (Dudo(),), "cups"),
    Rule.CALZO: Scene(_TWO, (Bid(4, 3),), (Calzo(),), "cups"),
    Rule.PASO_HAND: Scene(_HANDS, show="hands"),
    Rule.PASO_BLUFF: Scene(_TWO, (_FIVES, Paso()), (Dudo(),), "cups"),
    Rule.PASO_ONCE: Scene(_TWO, (_FIVES, Paso(), Paso()), (Paso(),)),
    Rule.PASO_REPLY: Scene(_THREE, (_FIVES,), (Paso(), Bid(4, 5))),
    Rule.PASO_DUDO: Scene(_PASSERS, (Bid(9, 4), Paso()), (Dudo(),), "cups"),
    Rule.OBLIGAR_WHEN: Scene(
        ((2, 4), (3, 5, 6)), (Bid(2, 4),), (Dudo(), Obligar(0, Form.CERRADO)), "cups"
    ),
    Rule.OBLIGAR_ABIERTO: Scene(_LAST_DIE, show="views", obligar=Form.ABIERTO),
    Rule.OBLIGAR_CERRADO: Scene(_LAST_DIE, show="views", obligar=Form.CERRADO),
    Rule.OBLIGAR_FACE: Scene(_LAST_DIE, (Bid(2, 5),), (Bid(2, 6), _FIVES), None, Form.CERRADO),
    Rule.OBLIGAR_CALLS: Scene(_LAST_DIE, (_FIVES,), (Paso(), Dudo()), "cups", Form.ABIERTO),
}


def worked(lang: str, rule: Rule, rules: HouseRules) -> Markup:
    """The example of `rule`, a line for each thing shown or ruled."""
    if rule is Rule.MONTADO and not rules.montado:
        return Markup()
    return Markup("\n").join(filter(None, _lines(lang, rule, rules)))


def _lines(lang: str, rule: Rule, rules: HouseRules) -> Iterator[Markup]:
    scene, names = _SCENES[rule], data(lang, "rules")["names"]
    state = _opening(scene, rules)
    yield say(lang, "rules/example.intro", rule=rule, table=state.table, n=names)
    yield from _shown(lang, scene, state, names)
    for index, step in enumerate(scene.setup + scene.steps):
        action = Play(state.table.turn, step) if isinstance(step, Move) else step
        outcome = apply(state, action)
        if isinstance(outcome, Refusal):
            reason = explain.sentence(lang, outcome, names)
            yield say(lang, "rules/example.refused", e=outcome, n=names, reason=reason)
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
