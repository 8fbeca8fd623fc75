"""Every language says everything that the others do."""

from pathlib import Path

import pytest
from jinja2 import Environment, nodes

import templates
from tutor.text import DEFAULT_LANGUAGE, LANGUAGES, POPUP_LIMIT, length, plain, say

ROOT = Path(templates.__file__).parent


def macros(lang):
    return {
        (str(page.relative_to(ROOT / lang)), macro.name): [argument.name for argument in macro.args]
        for page in (ROOT / lang).rglob("*.j2")
        for macro in Environment().parse(page.read_text("utf-8")).find_all(nodes.Macro)
        if not macro.name.startswith("_")
    }


@pytest.mark.parametrize("lang", LANGUAGES[1:])
def test_a_language_has_the_same_files_and_macros(lang):
    def files(lang):
        return {path.relative_to(ROOT / lang) for path in (ROOT / lang).rglob("*.*")}

    assert files(lang) == files(DEFAULT_LANGUAGE)
    assert macros(lang) == macros(DEFAULT_LANGUAGE)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_refusal_of_the_chat_fits_a_popup(lang):
    for (page, name), arguments in macros(lang).items():
        if page == "refusals.j2":
            text = say(lang, f"refusals.{name}", **dict.fromkeys(arguments, "W" * 24))
            assert 0 < length(plain(text)) <= POPUP_LIMIT
