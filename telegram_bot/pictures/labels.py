"""What a picture calls each player: their name if the font can draw it, and never another's."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from telegram_bot.pictures import font
from tutor.text import plain, say

WIDEST = 9.5
"""In ems: about twenty ordinary letters."""

_ROBOT = "🤖"
_LONGEST_READ = 64
_ALPHABETS = ("LATIN", "GREEK", "CYRILLIC")
_ORNATE = re.compile(
    r"(?:LATIN LETTER SMALL CAPITAL|(?:NEGATIVE )?(?:CIRCLED|SQUARED) LATIN CAPITAL LETTER) (\w)"
)


class Label(NamedTuple):
    text: str
    robot: bool


def labels(lang: str, names: Sequence[str], seats: Sequence[int]) -> list[Label]:
    """A label for each name. Seat numbers stand in for names, and tell namesakes apart."""
    stems = [
        _drawable(name) or plain(say(lang, "pictures.player", number=seat + 1))
        for name, seat in zip(names, seats, strict=True)
    ]
    texts = [_cut(stem) for stem in stems]
    # A numbered name may meet another that was typed that way, so look again.
    for _ in names:
        looks = [tuple(map(font.shape, text)) for text in texts]
        times = Counter(looks)
        if len(times) == len(texts):
            break
        texts = [
            text if times[look] == 1 else _cut(stem, f" ({seat + 1})")
            for text, look, stem, seat in zip(texts, looks, stems, seats, strict=True)
        ]
    return [Label(text, name.startswith(_ROBOT)) for text, name in zip(texts, names, strict=True)]


def _drawable(name: str) -> str:
    """`name` without what cannot be drawn, or "" if the rest would not identify its owner."""
    words = unicodedata.normalize("NFC", name[:_LONGEST_READ]).split()
    text = " ".join(" ".join(map(_word, words)).split()).replace(" …", "…")
    signs = [char for char in text if char.isalnum()]
    if len(signs) == 1:
        return text if signs[0].isalpha() and not any(map(_missing, words)) else ""
    return text if signs else ""


def _word(word: str) -> str:
    """A word is never misspelt. Beside letters of ours, another script is ornament: "Anaツ"."""
    if all(map(font.has, word)):
        return word
    spelt, missing = "".join(map(_spell, word)), _missing(word)
    if any(unicodedata.name(letter, "").startswith(_ALPHABETS) for letter in missing):
        return ""
    return "" if missing and sum(map(str.isalpha, spelt)) < 2 else spelt


def _missing(text: str) -> list[str]:
    return [char for char in text if char.isalpha() and _spell(char) == " "]


def _spell(char: str) -> str:
    """`char` or its plain form (𝓐, ᴀ); failing that a gap, or nothing if it takes no room."""
    if font.has(char):
        return char
    if ornate := _ORNATE.fullmatch(unicodedata.name(char, "")):
        return ornate[1]
    bare = "".join(c for c in unicodedata.normalize("NFKD", char) if not unicodedata.combining(c))
    if bare and all(map(font.has, bare)):
        return bare
    return "" if unicodedata.category(char)[0] in "CM" else " "


def _cut(text: str, suffix: str = "") -> str:
    if font.width(text + suffix) <= WIDEST:
        return text + suffix
    while font.width(f"{text}…{suffix}") > WIDEST:
        text = text[:-1].rstrip()
    return f"{text}…{suffix}"
