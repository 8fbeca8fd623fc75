"""What a player's bids give away, to someone who has studied its cups in many earlier games."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from engine import ACE, FACES, OFICIAL, Bid, Move, Play, Table, View, tally
from tests.benchmarks.opponents import any_form, reading, trusting
from tutor.players.arena import play_game
from tutor.players.levels import Player

SMOOTHING = 30


def clue(table: Table, seat: int, face: int) -> tuple[object, ...]:
    """What `seat` has said about `face`: how often, whether last, and how far above the average."""
    bids = [p.move for p in table.plays if p.seat == seat and isinstance(p.move, Bid)]
    named = [bid for bid in bids if bid.face == face]
    excess = named[-1].quantity - table.total // (6 if face == ACE else 3) if named else 0
    last = bool(named) and named[-1] is bids[-1]
    return min(len(bids), 2), min(len(named), 2), last, max(-2, min(excess, 2))


class Study:
    """Watches `subject` play two-player games with its cup in full view."""

    def __init__(self, subject: Player, games: int, seed: int) -> None:
        self.seen: Counter[tuple[object, ...]] = Counter()
        self.openings = self.telling = 0
        self.by_chance = 0.0

        def watched(view: View, rng: Random) -> Move:
            move = subject.move(view, rng)
            if isinstance(move, Bid) and not view.table.obligar:
                self._note(view, move)
            return move

        players = [subject._replace(move=watched), Player(reading(trusting), any_form)]
        for game in range(games):
            play_game(players, OFICIAL, f"study {seed} {game}")

    def _note(self, view: View, bid: Bid) -> None:
        seat = view.table.turn
        table = replace(view.table, plays=(*view.table.plays, Play(seat, bid)))
        held = {face: sum(tally(view.cups, face)) for face in FACES}
        for face, matching in held.items():
            kind, said = (table.dice[seat], face == ACE), clue(table, seat, face)
            self.seen.update([(kind,), (kind, said), (kind, matching), (kind, matching, said)])
        del held[ACE]
        if bid.face != ACE and all(play.seat != seat for play in view.table.plays):
            best = [face for face in held if held[face] == max(held.values())]
            self.openings += 1
            self.telling += bid.face in best
            self.by_chance += len(best) / len(held)

    def evidence(self, table: Table, seat: int, face: int, matching: int) -> float:
        if table.obligar:
            return 1.0
        kind, said = (table.dice[seat], face == ACE), clue(table, seat, face)
        usual = (self.seen[kind, matching] + 1) / (self.seen[kind,] + 1)
        return (self.seen[kind, matching, said] / usual + SMOOTHING) / (
            self.seen[kind, said] + SMOOTHING
        )

    def student(self) -> Player:
        return Player(reading(self.evidence), any_form)
