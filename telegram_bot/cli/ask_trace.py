"""How a question was read, step by step, for `dudo ask --explain`."""

from engine import OFICIAL
from tutor.ask.answers import MAX_QUESTION
from tutor.ask.features import features, sentence
from tutor.ask.model import model
from tutor.ask.reading import Setting
from tutor.ask.ruling import rule_on
from tutor.ask.understand import guess


def trace(question: str) -> dict[str, str]:
    said = sentence(question[:MAX_QUESTION], model().known)
    guesses = guess(said, model())
    ruled = rule_on(said, guesses, Setting(said.lang, OFICIAL), None, {}, model())
    words = (
        f"{w.text}[{w.concept}]" if w.concept not in ("", "mark") else w.text for w in said.words
    )
    roles = zip(said.mentions, ruled.roles, strict=False)
    return {
        "words": " ".join(filter(None, words)),
        "turned around": "yes" if said.flipped else "no",
        "likeliest": ", ".join(f"{one.signed} {one.score:.2f}" for one in guesses.ranked[:3]),
        "because of": ", ".join(_evidence(features(said), guesses.ranked[0].signed)),
        "mentions": ", ".join(f"{mention.kind} as {role}" for mention, role in roles) or "none",
        "reading": repr(ruled.reading),
        "verdict": f"none: {ruled.doubt}" if ruled.verdict is None else str(ruled.verdict),
    }


def _evidence(seen: list[str], label: str) -> list[str]:
    """The six features that speak most for `label`."""
    head = model().question
    return sorted(sorted(set(seen)), key=lambda one: -head.scores([one])[label])[:6]
