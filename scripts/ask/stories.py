"""Stories of a dudo or a calzo, composed from `examples/LANG/stories.toml`.

They teach who is who: "Ana doubted me, does she lose?" against "I doubted Ana, does she lose?".
"""

import random
from collections.abc import Iterator
from string import Template
from typing import Any

from tutor.ask.labels import PARTIES
from tutor.parse import fold

_EARLIER = 0.25
"""How often a story begins with the bid of a third player."""


def stories(
    book: dict[str, Any], rng: random.Random
) -> Iterator[tuple[str, str, str, tuple[str, ...]]]:
    """Each story's label, sense, pattern of `frames.toml` parts, and `Example.cast`."""
    for label, call, count, bid, outcomes in book["kinds"]:
        for _ in range(count):
            present = [*PARTIES, *["others"] * (label == "reveal" and rng.random() < _EARLIER)]
            people = dict(zip(present, rng.sample(book["people"], len(present)), strict=True))
            asker, subject = rng.choice([*present, "neither"]), rng.choice(present)
            fate = rng.choice(
                ["lose", "lose", "win", "keep", "gain" if call == "calzo" else "lose"]
            )
            names = [people[subject]] * 3
            if subject in PARTIES:
                names += [rng.choice(book["called"][call][subject])]
                pronoun = rng.choice(book["pronouns"])
                if asker in PARTIES and "others" not in present:
                    names += [pronoun] * 2
            question = rng.choice(book["questions"][fate]["i" if asker == subject else "other"])
            told = rng.choice(book["told"][call][asker if asker in PARTIES else "neither"])
            if "others" in present:
                earlier = rng.choice(book["earlier"]["i" if asker == "others" else "other"])
                told = f"{earlier} {told}"
            text = rng.choice(book["orders"]).format(told, rng.choice(outcomes), question)
            text = Template(text).substitute(people, bid=bid, who=rng.choice(names))
            cast = ("me" if one == asker else fold(people[one]).split()[-1] for one in PARTIES)
            asks = f"{subject}.{'lose' if fate == 'keep' else fate}"
            yield label, "-" if fate == "keep" else "+", text, (*cast, asks)
