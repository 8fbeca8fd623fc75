"""`dudo ask`."""

import json
import os
import sys
from collections.abc import Iterator
from typing import BinaryIO

import click

_MAX_LINE = 64 * 1024


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print rule, verdict and text as JSON.")
@click.option("--explain", is_flag=True, help="Also show how the question was read.")
@click.option(
    "--lang", metavar="es|en", help="The language to answer in; by default, the question's."
)
@click.argument("question", nargs=-1)
def ask(as_json: bool, explain: bool, lang: str | None, question: tuple[str, ...]) -> None:
    """Ask the tutor. With no QUESTION, answer each line of standard input.

    \b
    dudo ask "si van 9 cuadras puedo decir 4 ases?"
    """
    from telegram_bot.cli.ask_trace import trace
    from tutor import rulebook
    from tutor.ask import answer
    from tutor.text import LANGUAGES, plain

    if lang is not None and (lang := lang.lower()) not in LANGUAGES:
        raise click.BadParameter(f"choose from {', '.join(LANGUAGES)}", param_hint="--lang")
    try:
        for asked in [" ".join(question)] if question else _lines(sys.stdin.buffer):
            reply = answer(asked, lang)
            text = plain(reply.text)
            if not reply.understood:
                for section, rules in rulebook.SECTIONS.items():
                    titles = ", ".join(rulebook.title(reply.lang, rule) for rule in rules)
                    text += f"\n- {rulebook.section_title(reply.lang, section)}: {titles}"
            steps = trace(asked) if explain else {}
            if as_json:
                fields = {"rule": reply.rule, "verdict": reply.verdict, "text": text}
                text = json.dumps({**fields, "explain": steps} if explain else fields)
            else:
                text += "".join(f"\n  {step}: {found}" for step, found in steps.items())
                text += "" if question else "\n"
            sys.stdout.buffer.write(f"{text}\n".encode(sys.stdout.encoding, "replace"))
            sys.stdout.buffer.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _lines(stream: BinaryIO) -> Iterator[str]:
    """Every line, blank ones too, as soon as its LF, CR or CRLF begins.

    An overlong one is cut, which leaves it too long to answer.
    """
    line, previous = bytearray(), b""
    while byte := stream.read(1):
        if byte not in b"\r\n":
            line += byte if len(line) < _MAX_LINE else b""
        elif previous + byte != b"\r\n":
            yield line.decode("utf-8-sig", "replace")
            line.clear()
        previous = byte
    if line:
        yield line.decode("utf-8-sig", "replace")
