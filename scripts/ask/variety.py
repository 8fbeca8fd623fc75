"""More examples from each one: in other words, amid chatter, or turned around."""

import random
import re
from collections.abc import Iterator
from functools import cache
from string import Template

from scripts.ask.corpus import Example, composed, frames
from tutor.parse import fold

_OPPOSITE = {"+": "-", "-": "+"}
_LAST_CLAUSE = re.compile(r"(.*[.,?] )?¿?([^.,?¿]+)\?")


def varied(example: Example, rng: random.Random) -> Iterator[Example]:
    frame = frames(example.lang)
    opener, closer = rng.choice(frame["openers"]), rng.choice(frame["closers"])
    text = f"{opener} {_reworded(example, rng)} {closer}"
    spoken = re.sub(r"[.,?¿](?!\d|\s\{?\d)", "", text) if rng.random() < 0.4 else text
    yield example._replace(marked=spoken.strip())
    if "{" not in example.marked and (text := _reworded(example, rng)) != example.marked:
        yield example._replace(marked=text)
    rest = re.fullmatch(frame["may"], example.marked, re.IGNORECASE)
    if rest and example.sense in _OPPOSITE:
        sense, turn = rng.choice(frame["turned"])
        turned = example.sense if sense == "+" else _OPPOSITE[example.sense]
        yield example._replace(marked=turn.replace("...", rest[1]), sense=turned)
    if (found := _LAST_CLAUSE.fullmatch(example.marked)) and example.sense in _OPPOSITE:
        story, clause = found[1] or "", found[2][0].lower() + found[2][1:]
        yield from _reversed(example, story, clause, rng)
        yield from _claimed(example, story, clause, rng)


def _reversed(example: Example, story: str, clause: str, rng: random.Random) -> Iterator[Example]:
    """The same story with the opposite judgment: "¿tiene razón Ana?" as "¿se equivoca Ana?"."""
    folded = fold(clause)
    for sides in frames(example.lang, "claims")["opposites"]:
        for own, other in (sides, sides[::-1]):
            if match := re.fullmatch(rf"(?:{own})((?: (?!or? )\S+)*)", folded):
                rest = clause[match.start(1) :]
                text = f"{story}{rng.choice(other.split('|'))}{rest}?"
                yield example._replace(marked=text, sense=_OPPOSITE[example.sense])
                return


def _claimed(example: Example, story: str, clause: str, rng: random.Random) -> Iterator[Example]:
    """The question as a claim to judge: "¿vale?" as "Ana dice que no vale, ¿se equivoca?"."""
    book = frames(example.lang, "claims")
    if re.search(book["unfit"], clause) or clause.count("{") != clause.count("}"):
        return
    for pattern, *claims in book["claims"]:
        if match := re.fullmatch(pattern, clause, re.IGNORECASE):
            denied = bool(claims[1]) and rng.random() < 0.4
            # In the story of a call, more names would leave it unclear who is meant.
            sense, frame = rng.choice(book["judged"] + book["argued"] * (not example.cast))
            a, b = rng.sample(frames(example.lang, "stories")["people"], 2)
            frame = Template(composed(frame, book["parts"], rng))
            text = story + frame.substitute(a=a, b=b, claim=match.expand(claims[denied]))
            turned = (sense == "-") != denied
            yield example._replace(
                marked=text, sense=_OPPOSITE[example.sense] if turned else example.sense
            )
            return


@cache
def _synonyms(lang: str) -> tuple[re.Pattern[str], dict[str, list[str]]]:
    """Only a group's first two words are replaced: the rest often mean other things too."""
    groups = [group.split("|") for group in frames(lang)["synonyms"]]
    choices = {word: group for group in groups for word in group[:2]}
    return re.compile(rf"\b({'|'.join(sorted(choices, key=len, reverse=True))})\b"), choices


def _reworded(example: Example, rng: random.Random) -> str:
    pattern, choices = _synonyms(example.lang)
    # Braces hold mentions and roles, which stay as they are.
    pieces = re.split(r"(\{.*?\})", example.marked)
    chosen = {word: rng.choice(choices[word]) for word in pattern.findall(example.marked)}
    pieces[::2] = (pattern.sub(lambda word: chosen[word[0]], piece) for piece in pieces[::2])
    return "".join(pieces)
