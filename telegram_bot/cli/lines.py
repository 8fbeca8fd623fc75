"""JSON Lines on standard input and output, with a limit on the length of a line."""

import codecs
import json
import os
import sys
from collections.abc import Callable, Iterator
from typing import BinaryIO

MAX_LINE = 64 * 1024


def serve_lines(handle: Callable[[bytes], dict[str, object]]) -> None:
    """Answer each line, flushed. A `ValueError` is that line's error, and means exit code 1."""
    failed = False
    try:
        for line in _lines(sys.stdin.buffer):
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


def _lines(stream: BinaryIO) -> Iterator[bytes | None]:
    """The lines that are not blank; None, before reading the rest of it, for one too long."""
    room = len(codecs.BOM_UTF8) + MAX_LINE + len(b"\r\n")
    while raw := stream.readline(room):
        line = raw.removeprefix(codecs.BOM_UTF8).rstrip(b"\r\n")
        if len(line) > MAX_LINE:
            yield None
            while raw and not raw.endswith(b"\n"):
                raw = stream.readline(room)
        elif line.strip(b" \t\r\0"):
            yield line
