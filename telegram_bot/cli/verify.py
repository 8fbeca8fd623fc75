"""`dudo verify`."""

import os
import sys
from pathlib import Path

import click

from telegram_bot.seal import Mismatch, check_pasted

MAX_BYTES = 64 * 1024


class _Unreadable(click.ClickException):
    exit_code = 2


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("text", nargs=-1)
def verify(text: tuple[str, ...]) -> None:
    """Check a revealed round against its seal.

    Give the message that `¿Por qué?` posts as TEXT, in a file, or on standard input. Exits 0 if the
    dice are the sealed ones, 1 if they are not, and 2 if the text cannot be read.
    """
    try:
        deals = check_pasted(_read(text))
    except Mismatch as mismatch:
        click.echo(f"MISMATCH: {mismatch}")
        raise SystemExit(1) from None
    except (OSError, ValueError) as error:
        raise _Unreadable(str(error)) from None
    for seal, cups in deals.items():
        click.echo(f"OK: the cups {cups} are the ones sealed as {seal}")


def _read(words: tuple[str, ...]) -> str:
    if len(words) == 1 and os.path.isfile(words[0]):
        with Path(words[0]).open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    elif words and words != ("-",):
        raw = os.fsencode(" ".join(words))
    else:
        if sys.stdin.isatty():
            click.echo("Paste the message, then press Ctrl-D.", err=True)
        raw = sys.stdin.buffer.read(MAX_BYTES + 1)
    if len(raw) > MAX_BYTES:
        raise ValueError(f"the text is longer than {MAX_BYTES // 1024} KB; paste one message")
    return raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8", "replace")
