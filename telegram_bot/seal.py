"""Sealing a deal, and checking the seal once the cups are lifted.

A proof is the text `dudo:SALT:CUPS`, with the cups in seat order (`13356-224`, and `0` for a
player who is out). Its seal is its SHA-256. The salt keeps the seal from giving the dice away.
"""

import hashlib
import re
import secrets
import unicodedata
from itertools import accumulate

from engine import Cup

SALT_BYTES = 16

# A chat or a mail program may wrap a long word anywhere, and quote each line.
_WRAP = r"(?:[ \t]*\n[ \t>]*)?"
_PROOF = re.compile(
    rf"dudo ?: ?((?:{_WRAP}[0-9a-f]){{{2 * SALT_BYTES}}}){_WRAP} ?: ?((?:{_WRAP}(?:[0-9]| ?- ?))+)"
)
_SEAL = re.compile(r"(?<![0-9a-z])[0-9a-f]{64}(?![0-9a-z])")
_WRAPPED_SEAL = re.compile(rf"(?<![0-9a-z])[0-9a-f]{{8}}(?:{_WRAP}[0-9a-f]){{56}}(?![0-9a-z])")
# A line that shows one cup, as a reveal or its explanation does.
_SHOWN_CUP = re.compile("^[^\u20e3\n]*? ((?:[0-9]\u20e3)+) *(?:→.*)?$", re.MULTILINE)


class Mismatch(Exception):
    """The text can be read, and its dice are not the sealed ones."""


def new_salt() -> str:
    return secrets.token_hex(SALT_BYTES)


def proof(salt: str, cups: tuple[Cup, ...]) -> str:
    return f"dudo:{salt}:" + "-".join("".join(map(str, cup)) or "0" for cup in cups)


def seal(proof: str) -> str:
    return hashlib.sha256(proof.encode()).hexdigest()


def check_pasted(text: str) -> dict[str, str]:
    """The cups behind each seal in `text`. `ValueError` says why the text cannot be read.

    Every seal must have its proof, so pasting the board as well checks the seal that it showed.
    """
    text = "\n".join(unicodedata.normalize("NFKC", text).lower().splitlines())
    text = "".join(
        "-" if unicodedata.category(c) == "Pd" else c
        for c in text
        if unicodedata.category(c) not in ("Cf", "Mn")
    )
    seals = {_unwrap(found) for found in _SEAL.findall(text) or _WRAPPED_SEAL.findall(text)}
    deals = {}
    for salt, lines in _PROOF.findall(_SEAL.sub("seal", text)):
        # Digits on the next line may be the rest of the cups, or the start of something else.
        endings = (cups.strip("-") for cups in accumulate(map(_unwrap, lines.split("\n")[:4])))
        readings = {seal(f"dudo:{_unwrap(salt)}:{cups}"): cups for cups in endings}
        digest = next((digest for digest in readings if digest in seals), next(iter(readings)))
        deals[digest] = readings[digest]
    if not deals:
        raise ValueError("found no whole proof, which looks like dudo:SALT:13356-224")
    if not seals:
        raise ValueError("found no whole seal, which is 64 hexadecimal digits")
    for digest in deals.keys() - seals:
        raise Mismatch(f"the cups {deals[digest]} give {digest}, which is not the seal")
    for digest in seals - deals.keys():
        raise Mismatch(f"no proof in the text gives the seal {digest}")
    sealed = {cup for cups in deals.values() for cup in cups.split("-")}
    for shown in _SHOWN_CUP.findall(text):
        if (cup := shown.replace("\u20e3", "")) not in sealed:
            raise Mismatch(f"the text shows the cup {cup}, which was not sealed")
    return deals


def _unwrap(word: str) -> str:
    return re.sub(r"[\s>]", "", word)
