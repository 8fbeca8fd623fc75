"""How a question was read, step by step, for `dudo ask --explain`."""

from engine import OFICIAL
from tutor.ask.answers import MAX_QUESTION
from tutor.ask.context import Past
from tutor.ask.features import Sentence, sentence, tagged
from tutor.ask.labels import KINDS
from tutor.ask.model import model
from tutor.ask.network import run
from tutor.ask.reading import Setting
from tutor.ask.ruling import SURE_OF_VERDICT, choose, readings, support
from tutor.ask.understand import guess

_SENSES = {"+": "", "-": " turned around", "?": " (open)"}


def trace(question: str) -> dict[str, str]:
    said = sentence(question[:MAX_QUESTION], model().known)
    guesses = guess(said)
    every = list(readings(said, guesses, Setting(said.lang, OFICIAL), Past()))
    ruled = choose(every)
    words = (
        f"{w.text}[{w.concept}]" if w.concept not in ("", "mark") else w.text for w in said.words
    )
    likeliest = (f"{one.label}{_SENSES[one.sense]} {one.chance:.0%}" for one in guesses.ranked[:3])
    cast = [*(one.kind for one in said.mentions), *(said.words[at].text for at in said.scenic)]
    roles = zip(cast, ruled.roles, strict=False)
    yes, no = support(every, True), support(every, False)
    why = f"yes {yes:.0%}, no {no:.0%}; it takes {SURE_OF_VERDICT:.0%}"
    if ruled.lacks:
        why = f"it lacks {ruled.lacks}"
    elif not said.clear:
        why = "a bare yes or no would be ambiguous"
    return {
        "words": " ".join(filter(None, words)),
        "turned around": "yes" if guesses.ranked[0].sense == "-" else "no",
        "likeliest": ", ".join(likeliest),
        "because of": ", ".join(_evidence(said, ruled.label)),
        "mentions": ", ".join(f"{what} as {role}" for what, role in roles) or "none",
        "reading": repr(ruled.reading),
        "verdict": f"{'none' if ruled.verdict is None else ruled.verdict}: {why}",
    }


def _evidence(said: Sentence, label: str) -> list[str]:
    """The four words whose loss takes most from the chance of `label`."""
    rows, others = tagged(said), [kind != label for kind, _ in KINDS]

    def without(at: int) -> float:
        return float(run(model().network, rows[:at] + rows[at + 1 :])[0][others].sum())

    places = [at for at, word in enumerate(said.words) if word.text and word.concept != "mark"]
    return [said.words[at].text for at in sorted(places, key=without, reverse=True)[:4]]
