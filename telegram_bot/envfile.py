"""The `.env` file, read as people and their editors really write it.

Its lines are not left to python-dotenv, which takes the `\\b` of a quoted Windows path for a
backspace, and skips a line that it cannot read, or runs it into the next.
"""

import os
import re
import tempfile
import unicodedata
from collections.abc import Collection
from pathlib import Path

from dotenv.main import resolve_variables

from telegram_bot.errors import BadSetting, explained
from telegram_bot.files import give_like

MAX_BYTES = 1024 * 1024

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
# As sh, cmd and PowerShell set a variable.
_SETTING = re.compile(r"(?:export\s+|set\s+|\$env:)?['\"]?(\w+)['\"]?\s*(.*)", re.IGNORECASE)
# Word processors curl quotes, and guides write `token` or <token>.
_CLOSERS = {
    **dict.fromkeys('"“”„', '"“”'),
    **dict.fromkeys("'‘’", "'‘’"),
    "«": "»",
    "`": "`",
    "<": ">",
}
_ESCAPED = re.compile(r"""(?:[^\\]|\\[\\"'])*""")
_NOT_UTF8 = re.compile("[\0\ud800-\udfff]")


def location() -> Path:
    return Path(unquoted(os.environ.get("DUDO_ENV_FILE", "")) or ".env")


def unquoted(text: str) -> str:
    """Without the quotes, blanks and invisible marks that come along when a value is pasted."""
    text = _trimmed(text)
    while len(text) > 1 and text[-1] in _CLOSERS.get(text[0], ""):
        text = _trimmed(text[1:-1])
    return text


def read(path: Path, ours: Collection[str]) -> dict[str, str]:
    """The values that are not empty. Lines for other programs may be anything at all."""
    pairs = []
    for number, line in enumerate(_lines(path), 1):
        name, rest = _split(line)
        try:
            if _NOT_UTF8.search(line) and name in ours:
                raise ValueError("is not UTF-8 text: save the file as UTF-8")
            if value := _value(rest):
                pairs.append((name, value))
        except ValueError as error:
            if name in ours:
                raise BadSetting(name, f"{name}, on line {number} of {path}, {error}") from None
    return {name: value for name, value in resolve_variables(pairs, override=True).items() if value}


def sets(path: Path, name: str) -> bool:
    """Whether the file gives `name` a value, even one that cannot be read."""
    return any(
        found == name and unquoted(rest.removeprefix("="))
        for found, rest in map(_split, _lines(path))
    )


def write(path: Path, name: str, value: str) -> None:
    """Set one plain value, keep every other line, and leave the file to its owner alone."""
    lines = _lines(path)
    ending = "\r\n" if lines and lines[0].endswith("\r\n") else "\n"
    at = next((n for n, line in enumerate(lines) if _split(line)[0] == name), len(lines))
    lines = [line.rstrip("\r\n") for line in lines if _split(line)[0] != name]
    lines.insert(at, f"{name}={value}")
    with explained(f"write {path}"):
        target = path.resolve()
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".dudo-") as folder:
            draft = Path(folder) / "env"
            draft.touch(0o600)
            with draft.open("wb") as file:
                file.write((ending.join(lines) + ending).encode("utf-8", "surrogateescape"))
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                give_like(target, draft)
            draft.replace(target)


def _lines(path: Path) -> list[str]:
    with explained(f"read {path}"):
        if not path.is_file():
            return []
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    if len(raw) > MAX_BYTES or raw.startswith((b"{\\rtf", b"PK\3\4")):
        raise BadSetting(str(path), f"{path} is not a short file of plain text: save it as one")
    if raw.startswith((b"\xff\xfe", b"\xfe\xff")):
        return _LINE.findall(raw.decode("utf-16", "replace").replace("\ufffd", "\0"))
    return _LINE.findall(raw.decode("utf-8-sig", "surrogateescape"))


def _split(line: str) -> tuple[str, str]:
    """A line's name and what follows it. Our own names are known in any letter case."""
    line = _trimmed(_NOT_UTF8.sub("", line))
    # In cmd, `echo "NAME=value" > .env` keeps the quotes, and `set "NAME=value"` is the custom.
    if whole := re.fullmatch(r"""(?:set\s+)?(["'])(\w+\s*=.*)\1""", line, re.IGNORECASE):
        line = whole[2]
    if not (found := _SETTING.fullmatch(line)):
        return "", ""
    name, rest = found.groups()
    return name.upper() if name.upper().startswith(("DUDO_", "TELEGRAM_")) else name, rest


def _value(rest: str) -> str:
    if not rest or rest.startswith("#"):
        return ""
    if not rest.startswith("="):
        raise ValueError("must be followed by =")
    text = _trimmed(rest[1:])
    if not (closers := _CLOSERS.get(text[:1])):
        return re.split(r"\s#", rest[1:], maxsplit=1)[0].strip()
    if not (quoted := re.fullmatch(rf".(.*?)[{closers}]\s*(?:#.*)?", text)):
        raise ValueError("must end with the quote that it begins with")
    # A backslash is an escape only in a value that doubles them all: "C:\\bots\\dudo.db".
    inside = quoted[1]
    return re.sub(r"\\(.)", r"\1", inside) if _ESCAPED.fullmatch(inside) else inside


def _trimmed(text: str) -> str:
    unseen = {char for char in text if char.isspace() or unicodedata.category(char) == "Cf"}
    return text.strip("".join(unseen))
