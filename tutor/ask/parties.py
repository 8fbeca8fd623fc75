"""Who called, who was called, and whose fate is asked about."""

from itertools import dropwhile, pairwise
from typing import Literal, NamedTuple

from tutor.ask.reading import Fate, Party
from tutor.ask.words import Word

_CALLS = ("doubt", "calzo")
_MY_CALLS = ("dudo", "calzo", "calso", "dudando", "calzando")
_CLAIMS = ("say", "standing", "pass", "raise", "lower")
_FATES: dict[str, Fate] = {"lose": "lose", "win": "win", "gain": "gain"}
_STRANGERS = ("he", "name")
_PEOPLE = ("i", "me", "caller", "bidder", "others", *_STRANGERS)
_OTHER: dict[Party | None, Party | None] = {"caller": "target", "target": "caller", None: None}
_SIDES: tuple[Party, Party] = ("caller", "target")
_TO = ("a", "al", "de", "del")


class Parties(NamedTuple):
    asker: Party | None
    subject: Party | Literal["others"] | None
    fate: Fate | None
    names: tuple[str | None, str | None]
    """Of the caller and of the target."""


def parties(every: list[Word]) -> Parties:
    every = [word for word in every if word.text != ":"]  # "Ana: dudo"
    words = [word for word in every if word.concept not in ("", "unknown") or word.text in _TO]
    sides, claimants = _sides(words), _claimants(words)
    if claimants and claimants[-1] and "target" not in sides.values():
        sides.setdefault(claimants[-1], "target")
    # A bare "dudo" is the asker's, but not in "la Sole dudo" or "un calzo".
    for before, word in pairwise([Word("", "mark"), *every]):
        bare = before.concept in ("mark", "if", "and") or before.text == "le"
        if bare and word.text in _MY_CALLS and "caller" not in sides.values():
            sides.setdefault("i", "caller")
    asker = sides.get("i")
    names = [
        next((w.text for w in words if w.concept == "name" and sides.get(w.text) == side), None)
        for side in _SIDES
    ]
    at = max((at for at, word in enumerate(words) if word.concept in _FATES), default=None)
    if at is None:
        return Parties(asker, None, None, (names[0], names[1]))
    fate = _FATES[words[at].concept]
    if fate == "win" and "die" in [word.concept for word in words[at + 1 : at + 4]]:
        fate = "gain"
    person = _subject(words, at)
    if person is None and "el" in [word.text for word in every if word.concept != "mark"][-1:]:
        person = Word("el", "he")  # "¿Pierde él?"
    subject: Party | Literal["others"] | None
    called = any(word.concept in (*_CALLS, "caller") for word in words)
    if person is None:
        someone = any(word.text in ("que", "who", "whoever") for word in every[-5:])
        pairs = pairwise(every[-5:])  # "¿Pierde el niño?"
        someone |= any(a.concept in _FATES and b.text in ("el", "la") for a, b in pairs)
        subject = "caller" if called and not someone and "target" not in sides.values() else None
    elif _key(person) in {*claimants[:-1]} - {*claimants[-1:], *sides}:
        subject = "others"  # Their bid was raised.
    elif person.concept in ("i", "me"):
        # An asker who is not placed has whichever side nobody else has.
        free = [side for side in _SIDES if side not in sides.values()]
        subject = asker if "i" in sides or not called else next(iter(free), None)
    elif person.concept in ("caller", "bidder"):
        subject = "caller" if person.concept == "caller" else "target"
    elif person.concept == "others":
        subject = "others"
    else:
        subject = sides.get(person.text) or _OTHER[asker]
    return Parties(asker, subject, fate, (names[0], names[1]))


def in_doubt(words: list[Word]) -> bool:
    """Whether a verb that was read as the asker's has another subject: "boto dado el"."""
    for at, (before, word) in enumerate(pairwise(words), 2):
        if before == Word("", "i") and word.concept in _FATES:
            rest = dropwhile(lambda w: w.concept in ("die", "NUMBER"), words[at:])
            one, two, *_ = *rest, Word("", "mark"), Word("", "mark")
            article = one.text in ("el", "la") and two.concept in ("mark", "name")
            if article or one.concept in _STRANGERS:
                return True
    return False


def _sides(words: list[Word]) -> dict[str, Party | None]:
    """Each person's side, by name; the asker is "i". None where the story has it both ways."""
    calls: dict[str, set[Party]] = {}
    for at, word in enumerate(words):
        spoken = word.concept in _CALLS and words[at - 1].concept == "say"  # "dije dudo"
        before = [*words[: max(at - spoken, 0)][:-3:-1], Word(""), Word("")]
        after = [*words[at + 1 : at + 3], Word(""), Word("")]
        if word.concept in _CALLS:
            found: list[tuple[Word, Party]] = []
            at_me = after[0].concept in ("me", "my") and after[1].concept not in (*_FATES, "may")
            if (
                before[0].concept == "me"
                or at_me
                or (after[0].text, after[1].text) == ("de", "mis")
            ):
                found.append((Word("i"), "target"))
            doer = before[before[0].concept == "me"]
            if before[1].text == "de" or (before[0].concept, doer.concept) == ("me", "my"):
                doer = Word("")  # "Las de Luis las dudó Ana", "a mí me dudó"
            passive = word.text.endswith("_by") or before[1].text == "a"  # "A Luis le dudó Ana"
            if doer.concept in ("i", "my", *_STRANGERS):
                found.append((doer, _SIDES[passive]))
            active = doer.concept in _PEOPLE or word.text in ("doubted", "challenged")
            if after[0].text in _TO and after[1].concept in _STRANGERS:
                if after[0].text in ("a", "al") or doer.concept in _PEOPLE:  # Not "el dudo de Ana"
                    found.append((after[1], "target"))
            elif after[0].concept in _STRANGERS:
                found.append((after[0], _SIDES[active and not passive]))
            for person, side in found:
                calls.setdefault(_key(person), set()).add(side)
    return {key: said.pop() if len(said) == 1 else None for key, said in calls.items()}


def _claimants(words: list[Word]) -> list[str]:
    """Who bid or passed, in order; "" for a raise by nobody that is named."""
    found: list[str] = []
    bidding = False
    for before, word, after in zip([Word(""), *words], words, [*words[1:], Word("")], strict=False):
        person = _key(before) if before.concept in ("i", "my", *_STRANGERS) else ""
        claims = word.concept in _CLAIMS and after.concept not in _CALLS
        if person and (claims or (bidding and word.concept == "BID")):  # "Ana 4 quinas, Luis 5"
            found.append(person)
            bidding = True
        elif bidding and word.concept in ("raise", "lower"):
            found.append("")
        elif word.concept in (*_CALLS, "have", "there"):
            bidding = False
    return found


def _key(person: Word) -> str:
    return "i" if person.concept in ("i", "me", "my") else person.text


def _subject(words: list[Word], at: int) -> Word | None:
    """Who loses or wins: "pierde Ana", "le quitan uno al que apostó", "does he lose"."""
    before = [w for w in words[max(at - 3, 0) : at][::-1] if w.concept not in ("may", "must", "")]
    if before and before[0].concept in ("i", "me"):
        return before[0]
    for word in words[at + 1 : at + 6]:
        if word.concept in _PEOPLE:
            return word
        if word.concept not in ("die", "NUMBER", ""):
            break
    return before[0] if before and before[0].concept in _PEOPLE else None
