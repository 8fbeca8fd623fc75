"""The one reader of typed moves, for the chat, `dudo judge` and the tutor alike."""

import re
import unicodedata
from enum import StrEnum
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from engine import FACES, Bid, Calzo, Dudo, Move, Paso
from tutor.text import LANGUAGES, data

MAX_MOVE_LENGTH = 200
MAX_DIGITS = 9

CALLS: tuple[Move, ...] = (Dudo(), Calzo(), Paso())

# A keycap or "5s" is a face; a sign or a decimal part keeps a number from being read as whole.
_TOKEN = re.compile(
    r"(?P<face>[0-9])(?:\u20e3|'?s\b)"
    r"|(?P<glyph>[⚀-⚅])"
    r"|(?P<odd>(?<![\w])[-+−][0-9]+|[0-9]+\.[0-9]+)"
    r"|(?P<digits>[0-9]+)"
    r"|(?P<word>[^\W\d_]+(?:'[^\W\d_]+)?)"
    r"|(?P<mark>[.,;:?¿!/|\n])"
)
_GLYPHS = "⚀⚁⚂⚃⚄⚅"


class Token(NamedTuple):
    """A word of typed text. `value` is the number or the face, or a call's place in `CALLS`."""

    kind: Literal["number", "face", "call", "word", "mark"]
    text: str
    value: int = 0


class Choice(StrEnum):
    """What an opener may say besides a move."""

    ABIERTO = "abierto"
    CERRADO = "cerrado"
    DECLINE = "decline"
    LEFT = "left"
    RIGHT = "right"
    REVERSE = "reverse"


class Unreadable(StrEnum):
    """Why a text is not a move."""

    EMPTY = "empty"
    TOO_LONG = "too_long"
    NOT_A_MOVE = "not_a_move"
    EXTRA_WORDS = "extra_words"
    NO_FACE = "no_face"
    NO_QUANTITY = "no_quantity"
    BAD_FACE = "bad_face"
    SEVERAL = "several"


def fold(text: str) -> str:
    """Lower case, without accents or invisible marks. Keycaps stay."""
    letters = unicodedata.normalize("NFKD", text).casefold().replace("’", "'")
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))


@cache
def vocabulary() -> dict[str, Token]:
    """Every language's numbers, faces and calls, by spelling."""
    known: dict[str, Token] = {}
    for lang in LANGUAGES:
        words = data(lang, "words")
        for value, spellings in enumerate(words["numbers"]):
            known |= {word: Token("number", word, value) for word in spellings.split()}
        known |= {word: Token("number", word, value) for word, value in words["tens"].items()}
        for face, spellings in zip(FACES, words["faces"], strict=True):
            known |= {word: Token("face", word, face) for word in spellings.split()}
        for index, call in enumerate(CALLS):
            spellings = words["calls"][str(call)]
            known |= {word: Token("call", word, index) for word in spellings.split()}
    return known


@cache
def _filler(*kinds: str) -> frozenset[str]:
    lists = [data(lang, "words")["filler"][kind] for lang in LANGUAGES for kind in kinds]
    return frozenset(" ".join(["x", *lists]).split())


@cache
def _phrases() -> list[tuple[re.Pattern[str], str]]:
    """Each phrase that stands for one word, longest first."""
    pairs = [
        (phrase, word)
        for lang in LANGUAGES
        for word, phrases in data(lang, "words")["phrases"].items()
        for phrase in phrases
    ]
    return [
        (re.compile(rf"\b{phrase}\b".replace(" ", r"\s+").replace(r"$\b", r"\W*$")), word)
        for phrase, word in sorted(pairs, key=lambda pair: -len(pair[0]))
    ]


@cache
def _amounts() -> tuple[re.Pattern[str], dict[str, str]]:
    """What finds a number or dice said in other words, and their plain wording."""
    plain = {
        phrase: words
        for lang in LANGUAGES
        for words, phrases in data(lang, "words")["amounts"].items()
        for phrase in phrases
    }
    choices = "|".join(sorted(plain, key=len, reverse=True)).replace(" ", r"[\s-]+")
    return re.compile(rf"\b(?:{choices})\b"), plain


def _plainly(match: re.Match[str]) -> str:
    """An amount in plain words, unless it is counted or denied: "4 boxcars", "no snake eyes"."""
    before = "".join(match.string[: match.start()].split()[-1:])
    known = vocabulary().get(before)
    if before == "no" or before.isdigit() or "/" in before or (known and known.kind == "number"):
        return match[0]
    return _amounts()[1][" ".join(match[0].replace("-", " ").split())]


def tokenize(text: str) -> list[Token]:
    """Split text into numbers, faces, calls, other words and punctuation, in any language."""
    known, ands = vocabulary(), [data(lang, "words")["and"] for lang in LANGUAGES]
    text = _amounts()[0].sub(_plainly, fold(text))
    tokens: list[Token] = []
    for match in _TOKEN.finditer(text):
        word = match[0]
        if match["face"]:
            token = Token("face", word, int(match["face"]))
        elif match["glyph"]:
            token = Token("face", word, _GLYPHS.index(word) + 1)
        elif match["digits"]:
            digits = word.lstrip("0") or "0"
            value = int(digits) if len(digits) <= MAX_DIGITS else 10**MAX_DIGITS
            token = Token("number", word, value)
        else:
            token = known.get(word) or Token("mark" if match["mark"] else "word", word)
        if _spelled(token) and 0 < token.value < 10:
            back = 2 if len(tokens) > 1 and tokens[-1].text in ands else 1
            tens = tokens[-back] if tokens else None
            if tens and _spelled(tens) and tens.value >= 20 and tens.value % 10 == 0:
                del tokens[-back:]
                token = Token("number", tens.text + word, tens.value + token.value)
        tokens.append(token)
    return tokens


def _spelled(token: Token) -> bool:
    return token.kind == "number" and token.text.isalpha()


def parse_move(text: str) -> Move | Unreadable:
    """Read one move as it is typed or spoken: `3x3`, `bajo a dos ases`, `4 5s`, `no te creo`."""
    return Unreadable.TOO_LONG if len(text) > MAX_MOVE_LENGTH else _parse(fold(text))


@lru_cache(maxsize=2048)
def _parse(text: str) -> Move | Unreadable:
    for phrase, word in _phrases():
        text = phrase.sub(word, text)
    tokens = [token for token in tokenize(text) if token.kind != "mark"]
    # A button's label may show the bid's die beside its words.
    drawn = [t for t in tokens if t.kind == "face" and (t.text in _GLYPHS or "\u20e3" in t.text)]
    if len(drawn) == 1:
        bid = _move([token for token in tokens if token not in drawn])
        if isinstance(bid, Bid) and bid.face == drawn[0].value:
            return bid
    return _move(tokens)


def _move(every: list[Token]) -> Move | Unreadable:
    only_calls = all(token.kind in ("call", "word") for token in every)
    filler = _filler("move", "call" if only_calls else "bid")
    tokens = [token for token in every if token.kind != "word" or token.text not in filler]
    kinds = [token.kind for token in tokens]
    if not every:
        return Unreadable.EMPTY
    if set(kinds) <= {"word"}:
        return Unreadable.NOT_A_MOVE
    if "word" in kinds:
        return Unreadable.EXTRA_WORDS
    if "call" in kinds:
        alike = len({(token.kind, token.value) for token in tokens}) == 1
        return CALLS[tokens[0].value] if alike else Unreadable.SEVERAL
    if kinds == ["face"]:
        single = [token.text for token in every[-2:-1]] in (["a"], ["an"])
        if single and not tokens[0].text.endswith("s") and tokens[0].value in FACES:
            return Bid(1, tokens[0].value)
        return Unreadable.NO_QUANTITY
    if kinds == ["number"]:
        return Unreadable.NO_FACE
    if len(tokens) > 2 or kinds == ["face", "face"]:
        return Unreadable.SEVERAL
    quantity, face = reversed(tokens) if kinds[0] == "face" else tokens
    return Bid(quantity.value, face.value) if face.value in FACES else Unreadable.BAD_FACE


@cache
def _choices() -> dict[str, Choice]:
    return {
        phrase: Choice(choice)
        for lang in LANGUAGES
        for choice, phrases in data(lang, "words")["choices"].items()
        for phrase in (choice, *phrases)
    }


def parse_choice(text: str) -> Choice | None:
    """Read a form of obligar or a direction: `obligo cerrado`, `no obligar`, `a la izquierda`."""
    return _choices().get(" ".join(re.findall(r"\w+", fold(text[:MAX_MOVE_LENGTH]))))
