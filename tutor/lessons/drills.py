"""The kinds of exercise. Each sets up a random case and takes its answer from the engine."""

from collections.abc import Callable

from engine import (
    ACE,
    FACES,
    START_DICE,
    UNKNOWN,
    Bid,
    Calzo,
    Cup,
    Direction,
    Dudo,
    Form,
    Hand,
    Paso,
    Roll,
    Rule,
    Settled,
    State,
    Steer,
    check,
    minimum,
    new_game,
    new_round,
    paso_hand,
    tally,
    view,
)
from tutor.lessons.exercise import Desk, Exercise, Option
from tutor.text import keycaps
from tutor.trial import play, settle

Drill = Callable[[Desk], Exercise]

DRILLS: dict[str, Drill] = {}

# How many dice of each face a cup has: the true hands, then those that come close.
_TRUE_SHAPES = ((5,), (1, 1, 1, 1, 1), (3, 2), (3, 2), (3,), (1, 1, 1))
_FALSE_SHAPES = ((4, 1), (2, 2, 1), (2, 1, 1, 1), (3, 1, 1), (2, 2), (2, 1))


def _drill(make: Drill) -> Drill:
    DRILLS[make.__name__] = make
    return make


def _plain_cup(desk: Desk, size: int, face: int, held: int) -> Cup:
    """A cup with `held` dice of `face`, and no aces: the first lesson has not met them."""
    others = [other for other in FACES[1:] if other != face]
    return tuple(sorted([face] * held + desk.rng.choices(others, k=size - held)))


@_drill
def first_bid(desk: Desk) -> Exercise:
    face, held = desk.face(), desk.rng.randint(2, 3)
    mine = _plain_cup(desk, 5, face, held)
    other = min(FACES[1:], key=mine.count)
    state = new_round((mine, _plain_cup(desk, 5, face, desk.rng.randint(1, 2))))
    options = []
    for bid in desk.rng.sample([Bid(held, face), Bid(held + 2, face), Bid(held, other)], 3):
        own = sum(tally([mine], bid.face))
        why = desk.say("first_bid_why", e=settle(state, bid, Dudo()), own=own)
        options.append(Option(desk.label("plain", bid), own >= bid.quantity, why))
    return Exercise(None, desk.say("first_bid", cup=mine, table=state.table), tuple(options))


@_drill
def first_dudo(desk: Desk) -> Exercise:
    face, held, hidden = desk.face(), desk.rng.randint(1, 2), desk.rng.randint(2, 3)
    cups = _plain_cup(desk, hidden, face, 1), _plain_cup(desk, 5, face, held)
    bid = Bid(held + hidden + 1, face)
    higher = Bid(bid.quantity + 1, face)
    doubted, raised = (settle(new_round(cups), bid, *moves, Dudo()) for moves in ((), (higher,)))
    options = [
        Option(desk.label("plain", move), e.seat == 0, desk.say("first_dudo_why", e=e, own=held))
        for move, e in ((Dudo(), doubted), (higher, raised))
    ]
    return Exercise(None, desk.say("first_dudo", e=doubted), tuple(desk.rng.sample(options, 2)))


@_drill
def first_reveal(desk: Desk) -> Exercise:
    face = desk.face()
    cups = tuple(_plain_cup(desk, 5, face, desk.rng.randint(1, 2)) for _ in range(2))
    bid = Bid(sum(tally(cups, face)) + desk.rng.randint(0, 1), face)
    ruling = settle(new_round(cups), bid, Dudo())
    options = desk.seats(ruling.table.alive, ruling.seat, desk.say("first_reveal_why", e=ruling))
    return Exercise(None, desk.say("first_reveal", e=ruling), options)


@_drill
def starter(desk: Desk) -> Exercise:
    dice = desk.rng.sample([ACE, *desk.rng.sample(FACES[1:], 2)], 3)
    state, events = play(new_game(len(dice)), Roll(tuple(dice)))
    options = desk.seats(state.table.alive, state.table.opener, desk.tell(*events))
    return Exercise(Rule.START_ROLL, desk.say("starter", dice=dice), options)


@_drill
def next_turn(desk: Desk) -> Exercise:
    sizes = [desk.rng.randint(1, START_DICE) for _ in desk.names]
    sizes[desk.rng.randrange(1, len(sizes))] = 0
    steer = Steer(0, desk.rng.choice(list(Direction)))
    table = play(new_round(desk.cups(*sizes)), steer, Bid(2, desk.face()))[0].table
    options = desk.seats(range(1, len(sizes)), table.turn, desk.say("next_turn_why", table=table))
    return Exercise(None, desk.say("next_turn", table=table), options)


@_drill
def read_bid(desk: Desk) -> Exercise:
    quantity = desk.rng.randint(2, 4)
    face, other = desk.rng.sample([face for face in FACES[1:] if face != quantity], 2)
    bid = Bid(quantity, face)
    cups = desk.rng.sample([(face,) * quantity, (quantity,) * face, (other,) * quantity], 3)
    why = desk.say("read_bid_why", bid=bid)
    options = (Option(keycaps(cup), sum(tally([cup], face)) == quantity, why) for cup in cups)
    return Exercise(Rule.FACES, desk.say("read_bid", bid=bid), tuple(options))


def _count(desk: Desk, face: int) -> Exercise:
    cups = _cups_with(desk, face, 5, 5)
    matching, wild = tally(cups, face)
    why = desk.say("count_why", face=face, matching=matching, wild=wild)
    options = desk.numbers(matching + wild, why, matching, 2 * matching if face == ACE else wild)
    return Exercise(Rule.ACES_WILD, desk.say("count", cups=cups, face=face), options)


@_drill
def count_face(desk: Desk) -> Exercise:
    return _count(desk, desk.face())


@_drill
def count_aces(desk: Desk) -> Exercise:
    return _count(desk, ACE)


@_drill
def opening(desk: Desk) -> Exercise:
    state = new_round(desk.cups(desk.rng.randint(2, 5), desk.rng.randint(2, 5)))
    bids = Bid(desk.rng.randint(1, 3), desk.face()), Bid(state.table.total + 1, desk.face())
    question = desk.say("opening", table=state.table)
    return Exercise(None, question, desk.moves(state, (*bids, Dudo())))


def _standing(desk: Desk, bid: Bid) -> State:
    return play(new_round(desk.cups(5, 5, 5, 5)), bid)[0]


def _pick(desk: Desk, rule: Rule, state: State, *bids: Bid) -> Exercise:
    return Exercise(rule, desk.say("pick", table=state.table), desk.moves(state, bids))


def _least(desk: Desk, standing: Bid, face: int, *traps: int) -> Exercise:
    table = _standing(desk, standing).table
    least, rule = minimum(standing, face)
    refusal = check(table, table.turn, Bid(least - 1, face))
    assert refusal is not None
    why = desk.tell(refusal)
    if rule is Rule.BID_RAISE:
        why = desk.say("least_why", standing=standing, bid=Bid(least, face))
    options = desk.numbers(least, why, least - 1, *traps)
    return Exercise(rule, desk.say("least", table=table, face=face), options)


@_drill
def pick_raise(desk: Desk) -> Exercise:
    quantity = desk.rng.randint(3, 7)
    low, face, high = sorted(desk.rng.sample(FACES[1:], 3))
    legal = desk.rng.choice([Bid(quantity, high), Bid(quantity + 1, low)])
    state = _standing(desk, Bid(quantity, face))
    return _pick(desk, Rule.BID_RAISE, state, legal, Bid(quantity, low), Bid(quantity - 1, high))


@_drill
def least_raise(desk: Desk) -> Exercise:
    standing, face = desk.rng.sample(FACES[1:], 2)
    quantity = desk.rng.randint(3, 8)
    return _least(desk, Bid(quantity, standing), face, quantity, quantity + 1)


@_drill
def to_aces(desk: Desk) -> Exercise:
    quantity = desk.rng.choice([5, 6, 7, 7, 8, 9, 9, 11])
    return _least(desk, Bid(quantity, desk.face()), ACE, quantity // 2 + 1)


@_drill
def from_aces(desk: Desk) -> Exercise:
    quantity = desk.rng.randint(2, 6)
    return _least(desk, Bid(quantity, ACE), desk.face())


@_drill
def pick_conversion(desk: Desk) -> Exercise:
    standing, face, other = Bid(desk.rng.randint(2, 6), ACE), desk.face(), desk.face()
    least, rule = minimum(standing, face)
    legal = desk.rng.choice([Bid(least + 1, face), Bid(standing.quantity + 1, ACE)])
    short = Bid(least - 1, other), Bid(standing.quantity + 1, face)
    return _pick(desk, rule, _standing(desk, standing), legal, *short)


def _cups_with(desk: Desk, face: int, *sizes: int) -> tuple[Cup, ...]:
    """Cups that show both `face` and an ace, and leave room to overbid."""
    while True:
        cups = desk.cups(*sizes)
        if {face, ACE} <= set().union(*cups) and 2 <= sum(tally(cups, face)) < sum(sizes):
            return cups


def _called(desk: Desk, call: Dudo | Calzo, *sizes: int) -> Settled:
    """A call on a bid that is within one of the count."""
    face = desk.face()
    cups = _cups_with(desk, face, *sizes)
    gap = desk.rng.choice([-1, 0, 0, 1, 1])
    return settle(new_round(cups), Bid(sum(tally(cups, face)) + gap, face), call)


@_drill
def dudo(desk: Desk) -> Exercise:
    ruling = _called(desk, Dudo(), 5, 5)
    options = desk.seats(ruling.table.alive, ruling.seat, desk.tell(ruling))
    return Exercise(Rule.DUDO, desk.say("dudo", e=ruling), options)


@_drill
def next_opener(desk: Desk) -> Exercise:
    ruling = _called(desk, Dudo(), 3, 4, 3)
    table = play(new_round(ruling.cups), ruling.bid, Dudo())[0].table
    why = desk.say("next_opener_why", ruled=desk.tell(ruling), table=table)
    options = desk.seats(table.alive, table.opener, why)
    return Exercise(None, desk.say("next_opener", e=ruling), options)


@_drill
def pick_calzo(desk: Desk) -> Exercise:
    cups = _cups_with(desk, face := desk.face(), 4, 4)
    count = sum(tally(cups, face))
    lowest = desk.rng.randint(max(1, count - 2), min(count, sum(map(len, cups)) - 2))
    rulings = [settle(new_round(cups), Bid(lowest + i, face), Calzo()) for i in range(3)]
    options = tuple(Option(desk.label("move", r.bid), r.right, desk.tell(r)) for r in rulings)
    return Exercise(Rule.CALZO, desk.say("pick_calzo", cups=cups), options)


@_drill
def calzo(desk: Desk) -> Exercise:
    held = desk.rng.choice([3, 4, 5, 5, 5])
    ruling = _called(desk, Calzo(), 4, held)
    why = desk.say("calzo_why", ruled=desk.tell(ruling), e=ruling)
    options = tuple(
        Option(desk.label("dice", dice), dice == ruling.dice[ruling.caller], why)
        for dice in (held - 1, held, held + 1)
    )
    return Exercise(Rule.CALZO, desk.say("calzo", e=ruling), options)


def _paso_cup(desk: Desk) -> Cup:
    shape = desk.rng.choice(_TRUE_SHAPES + _FALSE_SHAPES)
    faces = zip(desk.rng.sample(FACES, len(shape)), shape, strict=True)
    return tuple(sorted(face for face, dice in faces for _ in range(dice)))


def _yes_or_no(desk: Desk, answer: bool, why: str, **values: object) -> tuple[Option, ...]:
    reason = desk.say(why, **values)
    return tuple(Option(desk.label("yes", yes), yes == answer, reason) for yes in (True, False))


@_drill
def hand(desk: Desk) -> Exercise:
    cup = _paso_cup(desk)
    worth = paso_hand(cup)
    options = _yes_or_no(desk, worth is not Hand.NOTHING, "hand_why", cup=cup, hand=worth)
    return Exercise(Rule.PASO_HAND, desk.say("hand", cup=cup), options)


@_drill
def paso_dudo(desk: Desk) -> Exercise:
    bidder, doubter = desk.cups(4, 4)
    state = new_round((bidder, _paso_cup(desk), doubter))
    ruling = settle(state, Bid(desk.rng.randint(5, 8), desk.face()), Paso(), Dudo())
    options = desk.seats(ruling.table.alive, ruling.seat, desk.tell(ruling))
    return Exercise(Rule.PASO_DUDO, desk.say("dudo", e=ruling), options)


@_drill
def paso_again(desk: Desk) -> Exercise:
    quantity, face = desk.rng.randint(2, 4), desk.face()
    passes = desk.rng.choice([(True, False), (False, True), (True, True), (False, True)])
    replies = [Paso() if passed else Bid(quantity + i, face) for i, passed in enumerate(passes, 1)]
    table = play(new_round(desk.cups(5, 5)), Bid(quantity, face), *replies)[0].table
    allowed = check(table, table.turn, Paso()) is None
    options = _yes_or_no(desk, allowed, "paso_again_why", table=table, allowed=allowed)
    return Exercise(Rule.PASO_ONCE, desk.say("paso_again", table=table), options)


def _obliged(desk: Desk, form: Form) -> State:
    return new_round(desk.cups(1, desk.rng.randint(2, 5), desk.rng.randint(3, 5)), obligar=form)


def _sees(desk: Desk, form: Form) -> Exercise:
    state, seat = _obliged(desk, form), desk.rng.randrange(3)
    seen = {owner for owner, cup in enumerate(view(state, seat).cups) if UNKNOWN not in cup}
    choices = {"own": {seat}, "others": set(state.table.alive) - {seat}, "none": set()}
    why = desk.say("sees_why", table=state.table)
    options = (Option(desk.label("sees", key), cups == seen, why) for key, cups in choices.items())
    return Exercise(None, desk.say("sees", table=state.table, seat=seat), tuple(options))


@_drill
def sees_abierto(desk: Desk) -> Exercise:
    return _sees(desk, Form.ABIERTO)


@_drill
def sees_cerrado(desk: Desk) -> Exercise:
    return _sees(desk, Form.CERRADO)


@_drill
def fixed_face(desk: Desk) -> Exercise:
    quantity = desk.rng.randint(2, 4)
    face, higher = sorted(desk.rng.sample(FACES[1:], 2))
    state = play(_obliged(desk, desk.rng.choice(list(Form))), Bid(quantity, face))[0]
    bids = Bid(quantity + 1, face), Bid(quantity + 1, higher), Bid(quantity, ACE)
    return _pick(desk, Rule.OBLIGAR_FACE, state, *bids)
