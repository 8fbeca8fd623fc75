"""The examples that the tutor learns from: `examples/LANG/*.txt`, model-written and model-labelled.

[pass_twice]                        a label of `tutor.ask.labels`, for the lines below it
+ puedo pasar dos veces?            a yes to this is a yes to the label's question
- solo se pasa una vez?             a yes to this is a no to it
? cuantas veces puedo pasar         no yes or no would answer
~ es buena idea pasar dos veces?    a yes or no would, but the tutor has none to give
+ van {3 ases:standing}, ...        a mention and its role, from `tutor.ask.slots`
+ ya pase, puedo de nuevo? => n     the right answer, y or n; optional but for questions about
                                    who wins or loses a call, which are learned from it

More are composed from the parts in `examples/LANG/frames.toml` and `stories.toml`.
"""

import random
import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from scripts.ask.stories import Story, stories
from tutor.ask.features import Sentence, sentence
from tutor.ask.labels import TOPICS
from tutor.ask.slots import ASIDE, ROLES
from tutor.ask.words import Known
from tutor.text import LANGUAGES

FOLDER = Path(__file__).parent / "examples"
MARKED = re.compile(r"\{([^{}]*):(\w+)\}")


class Example(NamedTuple):
    label: str
    sense: str
    marked: str
    lang: str
    holds: bool | None = None
    """The right answer to the label's question, if the line gives one."""
    story: Story = ()
    """Known for a composed story; for the rest, its first part follows from the answer."""

    @property
    def text(self) -> str:
        return MARKED.sub(r"\1", self.marked)

    def roles(self, said: Sentence, known: Known) -> list[str]:
        """The role of each mention of `said`: that of the braces it stands in, or else aside."""

        def mentions(marked: str) -> int:
            return len(sentence(MARKED.sub(r"\1", marked), known, lang=self.lang).mentions)

        roles = [ASIDE] * len(said.mentions)
        for match in MARKED.finditer(self.marked):
            end, inside = mentions(self.marked[: match.end()]), mentions(match[0])
            if match[2] not in ROLES or not 0 < inside <= end <= len(roles):
                raise ValueError(f"{match[0]} is not a mention with a role, in: {self.marked}")
            roles[end - inside : end] = [match[2]] * inside
        return roles


@cache
def frames(lang: str, name: str = "frames") -> dict[str, Any]:
    return tomllib.loads((FOLDER / lang / f"{name}.toml").read_text("utf-8"))


def examples() -> Iterator[Example]:
    yield from written()
    for lang in LANGUAGES:
        rng, parts = random.Random(lang), frames(lang)["parts"]
        for label, sense, count, pattern in frames(lang)["composed"]:
            for text in dict.fromkeys(_composed(pattern, parts, rng) for _ in range(count)):
                yield Example(label, sense, " ".join(text.split()), lang)
        for label, sense, pattern, story in stories(frames(lang, "stories"), rng):
            yield Example(label, sense, _composed(pattern, parts, rng), lang, story=story)


def _composed(pattern: str, parts: dict[str, list[str]], rng: random.Random) -> str:
    return re.sub(
        "<(.+?)>", lambda part: _composed(rng.choice(parts[part[1]]), parts, rng), pattern
    )


def written(folder: Path = FOLDER) -> Iterator[Example]:
    for path in sorted(folder.glob("*/*.txt")):
        label = ""
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
            if line.startswith("["):
                label = line.strip("[]")
            elif line and (label not in TOPICS or line[:2] not in ("+ ", "- ", "? ", "~ ")):
                raise ValueError(f"{path}:{number}: expected a known [label], then + - ? or ~")
            elif line:
                text, _, answer = line[2:].partition(" => ")
                holds = (answer == "y") == (line[0] == "+") if answer else None
                yield Example(label, line[0], text, path.parent.name, holds)
