"""Cases about the opening roll: the engine says who starts."""

from engine import FACES, MAX_PLAYERS, MIN_PLAYERS, Roll, Rolled, Rule, apply, new_game
from tutor.ask.finding import Finding, Setting, verdict
from tutor.ask.reading import Reading

_ASKED = "draw|roll BEGIN (me_start|start_me)_$ !DOUBT|CALZO|PASS|OBLIGAR|lose|win|next|bid|say"
_MINE = "(me_(roll|have)|^have|draw_start|^roll)_[FACEISH|NUMBER]"
_THEIRS = "(he|others|and|sep)_(roll|have)?_[FACEISH|NUMBER|hand]"


def decide_opening(reading: Reading, setting: Setting) -> Finding | None:
    """In "I rolled a 6 and he an ace, do I start?", the asker's die must be told first."""
    shown = reading.find("[FACEISH|NUMBER|hand]")
    if not reading.has(_ASKED) or len(shown) < MIN_PLAYERS:
        return None
    if reading.find(_MINE)[:1] != shown[:1] or not set(shown[1:]) <= set(reading.find(_THEIRS)):
        return None
    terms = [reading.terms[index] for index in shown]
    dice = tuple(die for term in terms for die in term.dice or (term.face or term.quantity or 0,))
    if len(dice) > MAX_PLAYERS or not set(dice) <= set(FACES):
        return None
    outcome = apply(new_game(len(dice)), Roll(dice))
    rolled = outcome[1][0] if isinstance(outcome, tuple) else None
    assert isinstance(rolled, Rolled)
    working = setting.say("opening", dice=dice, tie=len(rolled.highest) > 1)
    if len(rolled.highest) > 1 and 0 in rolled.highest:
        return Finding(Rule.START_ROLL, None, working)
    known = "draw roll BEGIN FACEISH NUMBER hand others"
    return Finding(Rule.START_ROLL, verdict(reading, rolled.highest == (0,), known), working)
