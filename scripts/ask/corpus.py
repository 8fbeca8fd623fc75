"""The examples that the tutor learns from: `examples/LANG/*.txt`, model-written and model-labelled.

[pass_twice]                        a label of `tutor.ask.labels`, for the lines below it
+ puedo pasar dos veces?            a yes to this is a yes to the label's question
- solo se pasa una vez?             a yes to this is a no to it
? cuantas veces puedo pasar         no yes or no would answer
~ es buena idea pasar dos veces?    a yes or no would, but the tutor has none to give
+ van {3 ases:standing}, ...        a mention and its role, from `tutor.ask.slots`
+ me {obligo:aside} a subir, ...    a game word that does not set the scene (`features.SENSES`)
+ ya pase, puedo de nuevo? => n     the right answer, y or n, if wanted: one that the engine
                                    contradicts is learned as a question to leave undecided
? le dude a Ana ... @ me ana        who made a call, and on whom: me, a name, or -
+ ... pierde? @ - me caller.lose    and whose fate a yes would affirm (`reading.Story`)

More are composed from the parts in `examples/LANG/frames.toml` and `stories.toml`.
"""

import random
import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from scripts.ask.stories import stories
from tutor.ask.features import SENSES, Sentence, sentence
from tutor.ask.labels import PARTIES, STORIES, TOPICS
from tutor.ask.reading import Story
from tutor.ask.slots import ASIDE, ROLES
from tutor.ask.words import Known
from tutor.parse import fold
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
    cast: tuple[str, ...] = ()
    """The words after @."""

    @property
    def text(self) -> str:
        return MARKED.sub(r"\1", self.marked)

    @property
    def stories(self) -> list[Story]:
        """Those that fit what the line says."""
        asker = dict(zip(self.cast, PARTIES, strict=False)).get("me")
        return [
            story
            for story in STORIES
            if (not self.cast or story.asker == asker)
            and self.cast[2:] in ((), (f"{story.subject}.{story.fate}",))
        ]

    def roles(self, said: Sentence, known: Known) -> list[str]:
        """The role of each mention of `said`, and then the sense of each scenic word."""

        def count(marked: str, scenic: bool) -> int:
            part = sentence(MARKED.sub(r"\1", marked), known, lang=self.lang)
            return len(part.scenic if scenic else part.mentions)

        roles, senses = [ASIDE] * len(said.mentions), ["meant"] * len(said.scenic)
        for match in MARKED.finditer(self.marked):
            scenic = match[2] in SENSES
            given = senses if scenic else roles
            end, inside = count(self.marked[: match.end()], scenic), count(match[0], scenic)
            if match[2] not in (*ROLES, *SENSES) or not 0 < inside <= end <= len(given):
                what = "a scenic word" if scenic else "a mention with a role"
                raise ValueError(f"{match[0]} is not {what}, in: {self.marked}")
            given[end - inside : end] = [match[2]] * inside
        return roles + senses


@cache
def frames(lang: str, name: str = "frames") -> dict[str, Any]:
    return tomllib.loads((FOLDER / lang / f"{name}.toml").read_text("utf-8"))


def examples() -> Iterator[Example]:
    yield from written()
    for lang in LANGUAGES:
        rng, parts = random.Random(lang), frames(lang)["parts"]
        for label, sense, count, pattern in frames(lang)["composed"]:
            for text in dict.fromkeys(composed(pattern, parts, rng) for _ in range(count)):
                yield Example(label, sense, " ".join(text.split()), lang)
        for label, sense, pattern, cast in stories(frames(lang, "stories"), rng):
            yield Example(label, sense, composed(pattern, parts, rng), lang, cast=cast)


def composed(pattern: str, parts: dict[str, list[str]], rng: random.Random) -> str:
    return re.sub("<(.+?)>", lambda part: composed(rng.choice(parts[part[1]]), parts, rng), pattern)


def written(folder: Path = FOLDER) -> Iterator[Example]:
    for path in sorted(folder.glob("*/*.txt")):
        label = ""
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
            if line.startswith("["):
                label = line.strip("[]")
            elif line and (label not in TOPICS or line[:2] not in ("+ ", "- ", "? ", "~ ")):
                raise ValueError(f"{path}:{number}: expected a known [label], then + - ? or ~")
            elif line:
                rest, _, cast = line[2:].partition(" @ ")
                text, _, answer = rest.partition(" => ")
                holds = (answer == "y") == (line[0] == "+") if answer else None
                one = Example(
                    label, line[0], text, path.parent.name, holds, tuple(fold(cast).split())
                )
                if len(one.cast) == 1 or not one.stories:
                    raise ValueError(f"{path}:{number}: expected @ CALLER TARGET [SUBJECT.FATE]")
                yield one
