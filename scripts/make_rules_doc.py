"""Write docs/rules.md from the templates that the bot speaks from.

Run it with `.venv/bin/python scripts/make_rules_doc.py` after changing a rule's text.
"""

import html
import re
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from engine import OFICIAL, TRADICIONAL, HouseRules, Rule
from tutor import rulebook
from tutor.text import LANGUAGES, data, say

DOC = Path(__file__).resolve().parent.parent / "docs" / "rules.md"

_MARKS = {"b": "**", "i": "*", "code": "`"}


def markdown(text: str) -> str:
    """Telegram's HTML as Markdown, with its line breaks kept."""
    text = re.sub(r"</?(b|i|code)>", lambda tag: _MARKS[tag[1]], str(text))
    text = re.sub(
        r"<blockquote>(.*?)</blockquote>",
        lambda quote: "> " + quote[1].replace("\n", "\n> "),
        text,
        flags=re.DOTALL,
    )
    return html.unescape(re.sub(r"(?<=.)\n(?=.)", "\\\\\n", text))


def _words(lang: str, key: str, **values: object) -> str:
    return markdown(say(lang, f"rules/doc.{key}", **values))


def _house_rows(lang: str) -> Iterator[str]:
    yield f"| {_words(lang, 'house_columns')} |"
    yield "|---|---|---|---|---|"
    for key in HouseRules.__struct_fields__:
        traditional = key in TRADICIONAL.changed()
        value = 3 if key == "start_dice" else not getattr(OFICIAL, key)
        other = TRADICIONAL if traditional else replace(OFICIAL, **{key: value})
        cells = (
            f"`{key}`",
            ", ".join(rulebook.title(lang, rule) for rule in Rule if key in other.changed(rule)),
            markdown(rulebook.house_line(lang, key, OFICIAL)),
            markdown(rulebook.house_line(lang, key, other)),
            _words(lang, "house_choice", changed=traditional),
        )
        yield f"| {' | '.join(cells)} |"


def _blocks(lang: str) -> Iterator[str]:
    yield f"# {_words(lang, 'title')}"
    yield _words(lang, "intro")
    for section, rules in rulebook.SECTIONS.items():
        yield f"## {rulebook.section_title(lang, section)}"
        for rule in rules:
            yield f"### {rulebook.title(lang, rule)} (`{rule}`)"
            yield markdown(str(rulebook.full(lang, rule)).partition("\n")[2])
    yield f"## {_words(lang, 'house_title')}"
    yield _words(lang, "house_intro")
    yield "\n".join(_house_rows(lang))


def render() -> str:
    """The whole page, one language after another."""
    links = (
        f"[{data(lang, 'words')['name']}](#{_words(lang, 'title').lower().replace(' ', '-')})"
        for lang in LANGUAGES
    )
    blocks = [
        "<!-- Generated from templates/ by scripts/make_rules_doc.py. Edit the templates. -->",
        " · ".join(links),
        *(block for lang in LANGUAGES for block in _blocks(lang)),
    ]
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    DOC.write_text(render(), encoding="utf-8", newline="\n")
