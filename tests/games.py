"""Seeded random games for property tests."""

import engine as e


def random_rules(rng):
    if rng.random() < 0.2:
        return rng.choice(list(e.PRESETS.values()))
    flags = {key: rng.random() < 0.5 for key in e.HouseRules.__struct_fields__[:-1]}
    numbers = {
        "max_dice": rng.choice([None, None, 5, 6]),
        "start_dice": rng.choice([5, 5, 3, 2, 4]),
    }
    return e.HouseRules(**flags | numbers)


def random_action(rng, table):
    """Something a player might try. Now and then the rules refuse it."""
    seat, anyone = table.turn, rng.randrange(len(table.dice))
    luck = rng.random()
    if table.ballot and luck < 0.5:
        return e.CloseVote() if luck < 0.05 else e.Vote(anyone, rng.random() < 0.7)
    if luck < 0.004:
        return e.Leave(anyone)
    if luck < 0.008:
        return e.Confess(anyone, keeps_obligar=luck < 0.007)
    if luck < 0.02:
        return e.Accuse(anyone, rng.randrange(len(table.dice)), keeps_obligar=luck < 0.017)
    if table.phase is e.Phase.OBLIGAR:
        return e.Obligar(seat, rng.choice([*e.Form, None]))
    if not table.plays and luck < 0.2:
        return e.Steer(seat, rng.choice(list(e.Direction)))
    calls, bids = e.legal_calls(table), e.lowest_bids(table)
    if calls and (luck > 0.55 or not bids):
        return e.Play(seat, rng.choice(calls))
    return e.Play(seat, rng.choice(bids if rng.random() < 0.8 else e.legal_bids(table)))


def random_game(rng, players=None, rules=None):
    """Yield (state before, action, state after, events) through one whole game."""
    players = players or rng.choice([2, 2, 2, 3, 3, 4, rng.randint(5, 12)])
    state = e.new_game(players, rules or random_rules(rng))
    while state.table.phase is not e.Phase.OVER:
        action = e.chance(state.table, rng.randrange) or random_action(rng, state.table)
        outcome = e.apply(state, action)
        if not isinstance(outcome, e.Refusal):
            yield state, action, *outcome
            state = outcome[0]


def with_other_secrets(rng, state, seat):
    """The same game with every die that `seat` may not see rolled again."""
    if state.table.phase is not e.Phase.BIDDING:
        return state
    cups = e.view(state, seat).cups
    return e.State(
        state.table, tuple(tuple(die or rng.randint(1, 6) for die in cup) for cup in cups)
    )
