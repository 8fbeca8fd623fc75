"""JSON Lines on standard input and output, with a limit on the length of a line."""

import codecs
import json
import os
import sys
from collections.abc import Callable, Iterator
from io import BufferedIOBase
from itertools import chain
from typing import cast

MAX_LINE = 64 * 1024


def serve_lines(handle: Callable[[bytes], dict[str, object]]) -> None:
    """Answer each line, flushed. A `ValueError` is that line's error, and means exit code 1."""
    failed = False
    try:
        for line in _lines(_chunks(cast(BufferedIOBase, sys.stdin.buffer))):
            try:
                if line is None:
                    raise ValueError(f"the line is longer than {MAX_LINE // 1024} KB")
                if b"\0" in line:
                    raise ValueError("the line is not UTF-8 (UTF-16, perhaps?)")
                answer = handle(line)
            except ValueError as error:
                answer, failed = {"error": str(error)}, True
            sys.stdout.write(json.dumps(answer) + "\n")
            sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if failed:
        raise SystemExit(1)


def _lines(chunks: Iterator[bytes]) -> Iterator[bytes | None]:
    """The lines that are not blank; None, before reading the rest of it, for one too long.

    CR and LF each end a line at once, so the LF of a CRLF ends a blank one.
    """
    begun, refused = b"", False
    for chunk in chain(chunks, [b"\n"]):
        for piece in chunk.splitlines(keepends=True):
            if not refused:
                begun = (begun + piece.rstrip(b"\r\n")).removeprefix(codecs.BOM_UTF8)
                if refused := len(begun) > MAX_LINE:
                    yield None
            if piece.endswith((b"\r", b"\n")):
                # Ctrl-Z is how `copy a+b` ends a file on Windows.
                if not refused and begun.strip(b" \t\0\x1a"):
                    yield begun
                begun, refused = b"", False


def _chunks(stream: BufferedIOBase) -> Iterator[bytes]:
    """Whatever has arrived, as UTF-8. Windows PowerShell's `>` writes UTF-16, with its BOM."""
    chunks = iter(lambda: stream.read1(MAX_LINE), b"")
    first = next(chunks, b"")
    if first in (b"\xff", b"\xfe"):
        first += next(chunks, b"")
    if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return map(str.encode, codecs.iterdecode(chain([first], chunks), "utf-16", "replace"))
    return chain([first], chunks)
