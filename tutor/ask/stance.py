"""Whether a question is turned around: "is it forbidden to", "he says you can't, is he right".

The turning words are taken out, so that every way of asking looks like the plain question.
"""

from typing import NamedTuple

from tutor.ask.words import Word

_ASKS = ("may", "valid", "lose", "win", "must")
_AT_STAKE = {*_ASKS, "gain", "count", "wild", "cheat", "see", "true", "limit"}
_FRAMES = {"true_that", "false_that", "tag", "claims"}
_BARE = {"", "mark", "may", "valid", "right", "true", "he", "i", "me", "and", "unknown"}
_RELATIVES = ("que", "quien", "who")


class Stance(NamedTuple):
    words: list[Word]
    """As many as were given, with the turning words blanked."""
    flipped: bool
    """Whether a yes to the question as asked is a no to the plain one."""
    clear: bool
    """False where a bare yes or no would be ambiguous: "¿no puedo pasar?"."""
    asking: int
    """Where the clause that asks begins."""


def stance(words: list[Word]) -> Stance:
    concepts = [word.concept for word in words]
    asking = _asking(words)
    frame, reported = _last(concepts, "true_that", "false_that"), _last(concepts, "claims")
    judged = _last(concepts, "agree", "disagree")
    if judged is not None and set(concepts[judged + 1 :]) & {*_ASKS, "if", "BID"}:
        judged = None  # "Si el otro tiene razón, ¿pierdo?"
    claim = frame if frame is not None else reported if judged is not None else None
    scope = asking if claim is None else claim
    denials = [at for at in range(len(words)) if _denies(words, at, scope, claim is not None)]
    bans = [at for at, concept in enumerate(concepts) if concept == "forbidden"]
    turning = denials + bans

    clear = True
    if frame is not None:
        start, turns = frame, int(concepts[frame] == "false_that")
    elif judged is not None:
        start, turns = reported or 0, int(concepts[judged] == "disagree")
        clear = concepts.count("claims") < 2  # With two opinions, who is "he"?
    else:
        # With no punctuation, a denial is only part of the story if someone else said it.
        last = _last(concepts, *_ASKS) or 0
        told = [at for at in turning if reported is not None and reported < at < last - 2]
        start, turns = max([asking, *(at + 1 for at in told)]), 0
        # After a denial, "can you?" may be a tag.
        curt = len([word for word in words[start:] if word.text]) <= 3 and bool(denials)
        tagged = curt and reported is None and words[start - 1].text == ","
        tagged |= "not" in concepts[-2:] and concepts.count("not") > 1  # "No juega, ¿no?"
        clear = not (tagged or any(at >= start for at in denials))
    turns += sum(at >= start for at in turning)

    plain = list(words)
    for at, concept in enumerate(concepts):
        tag = concept == "not" and set(concepts[at + 1 :]) <= {"", "mark", "he", "i"}
        if at in denials or concept in _FRAMES or at == judged or tag:
            plain[at] = Word("")
        elif at in bans:
            plain[at] = Word("", "may")
    # "¿Está bien?" asks about what was told just before it.
    while asking and {word.concept for word in plain[asking:]} <= _BARE:
        asking = (_last(concepts[: asking - 1], "mark") or -1) + 1
    return Stance(plain, turns % 2 == 1, clear and turns < 3, asking)


def _last(concepts: list[str], *wanted: str) -> int | None:
    return max((at for at, concept in enumerate(concepts) if concept in wanted), default=None)


def _denies(words: list[Word], at: int, scope: int, claimed: bool) -> bool:
    """Whether this word is a "not" on the very thing at stake, rather than on a circumstance.

    `scope` is where the claim under judgment begins, or else the clause that asks.
    """
    if words[at].concept not in ("not", "nobody"):
        return False
    start = _last([word.concept for word in words[:at]], "mark", *_FRAMES) or 0
    before = [word.concept for word in words[start:at] if word.concept not in ("", "i")]
    after = [
        word.concept for word in words[at + 1 :] if word.concept not in ("", "i", "me", "more")
    ]
    if after[after[:1] == ["he"] :][:1] in ([], ["mark"], ["agree"]):
        return before[-1:] == ["claims"]
    if before[-1:] == ["if"] or ("if" in before and set(before[: before.index("if")]) & {*_ASKS}):
        return False
    if after[0] in _AT_STAKE:
        return True
    if at < scope or words[at].concept == "nobody" or words[at - 1].text in _RELATIVES:
        return False
    if claimed:
        return not set(before) & {"if", "may"}
    return not set(before) & {"if", "may", "there"} and not set(after) & {*_ASKS, "true", "BID"}


def _asking(words: list[Word]) -> int:
    """The start of the last clause that ends in "?", or else of the last. A tag is no clause."""
    starts, start = [(False, 0)], 0
    for at, word in enumerate([*words, Word(".", "mark")]):
        if word.concept == "mark":
            said = {other.concept for other in words[start:at]}
            if said - {"", "tag", "true", "right", "not", "unknown"}:
                starts.append((word.text == "?", start))
            elif word.text == "?":
                starts.append((True, starts[-1][1]))
            start = at + 1
    return max(starts)[1]
