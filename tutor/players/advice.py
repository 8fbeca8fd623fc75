"""A computer player's answer to one line of `dudo advise`."""

from random import Random

from msgspec import json
from msgspec.structs import replace

from engine import Refusal, View, is_siciliana, view
from tutor.odds import exactly, holds, needs
from tutor.players.levels import Level, choose_move
from tutor.players.plain import likelihood
from tutor.rounds import play_round, read_round, verdict


def advise_line(line: bytes, level: Level, seed: int | None) -> dict[str, object]:
    """The move and its odds. With a seed, they depend on nothing but it and the player's view."""
    played = play_round(read_round(line))
    if isinstance(played.ruling, Refusal):
        return verdict(played)
    if played.ruling is not None:
        raise ValueError(f"the round is over: move {played.move} ended it")
    table = played.state.table
    seen = view(played.state, table.turn)
    seen = replace(seen, cups=tuple(tuple(sorted(cup)) for cup in seen.cups))
    rng = Random() if seed is None else Random(json.encode([str(seed), seen]))
    move = choose_move(seen, level, rng)
    return {
        "move": str(move),
        "seat": table.turn,
        "chance": likelihood(seen, move),
        "standing": _standing(seen),
    }


def _standing(seen: View) -> dict[str, object] | None:
    if (bid := seen.table.bid) is None:
        return None
    missing, unseen = needs(seen, bid)
    odds: dict[str, object] = {
        "bid": str(bid),
        "holds": holds(seen, bid),
        "exactly": exactly(seen, bid),
        "needs": missing,
        "unseen": unseen,
    }
    return odds | {"siciliana": True} if is_siciliana(seen.table) else odds
