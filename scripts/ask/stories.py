"""Stories of a dudo or a calzo, composed from `examples/LANG/stories.toml`.

They teach who is who: "Ana doubted me, does she lose?" against "I doubted Ana, does she lose?".
"""

import random
from collections.abc import Iterator
from string import Template
from typing import Any, get_args

from tutor.ask.reading import Side

Story = tuple[Side, ...]
_OTHER: dict[Side, Side] = {"caller": "target", "target": "caller"}


def stories(book: dict[str, Any], rng: random.Random) -> Iterator[tuple[str, str, str, Story]]:
    """Each story's label, sense, pattern of `frames.toml` parts, and entry of `STORIES`."""
    for label, call, count, bid, outcomes in book["kinds"]:
        for _ in range(count):
            cast = dict(zip(_OTHER, rng.sample(book["people"], 2), strict=True))
            asker: Side = rng.choice(get_args(Side))
            subject: Side = rng.choice(list(_OTHER))
            fate = rng.choice(
                ["lose", "lose", "win", "keep", "gain" if call == "calzo" else "lose"]
            )
            names = [cast[subject]] * 3 + [rng.choice(book["called"][call][subject])]
            if asker != "neither":
                names += [rng.choice(book["pronouns"])] * 2
            question = rng.choice(book["questions"][fate]["i" if asker == subject else "other"])
            told = [rng.choice(book["told"][call][asker]), rng.choice(outcomes)]
            text = rng.choice(book["orders"]).format(*told, question)
            text = Template(text).substitute(cast, bid=bid, who=rng.choice(names))
            side = subject if fate != "lose" else _OTHER[subject]
            if call == "calzo" and subject == "target" and fate != "win":
                side = "neither"
            yield label, "-" if fate == "keep" else "+", text, (side, asker, subject)
