"""A round written as one line of JSON, as `dudo judge` and `dudo advise` take it."""

import difflib
import json
import re
from typing import Any, NamedTuple

from engine import (
    MAX_PLAYERS,
    PRESETS,
    Cup,
    Form,
    HouseRules,
    Move,
    Play,
    Refusal,
    Settled,
    State,
    apply,
    new_round,
)
from engine.rules import FEWEST_START_DICE, START_DICE
from tutor.parse import Unreadable, parse_move

MAX_DICE = 1000
MAX_DEPTH = 3

_KEYS = ("cups", "moves", "obligar", "rules")
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[][{}]')
_WHY = {
    Unreadable.EMPTY: "it is empty",
    Unreadable.TOO_LONG: "it is too long",
    Unreadable.NOT_A_MOVE: "it is not a bid, dudo, calzo or paso",
    Unreadable.EXTRA_WORDS: "it has something that is no part of a move",
    Unreadable.NO_FACE: "it names no face",
    Unreadable.NO_QUANTITY: "it names no quantity",
    Unreadable.BAD_FACE: "a face is 1 to 6",
    Unreadable.SEVERAL: "it holds more than one move",
}


class Round(NamedTuple):
    start: State
    moves: tuple[Move, ...]


class Played(NamedTuple):
    """Where the moves led: `ruling` is None while the round goes on."""

    state: State
    ruling: Settled | Refusal | None
    move: int
    """The index of the move that was ruled on."""


def read_round(line: bytes) -> Round:
    """Read one line, in any letter case. `ValueError` says why it makes no sense."""
    fields = _read_object(line)
    for key in fields.keys() - _KEYS:
        if close := difflib.get_close_matches(key[:20], _KEYS, 1, 0.75):
            raise ValueError(f"unknown key {_show(key)}: did you mean {_show(close[0])}?")
    for key in ("cups", "moves"):
        if not isinstance(fields.get(key), list):
            raise ValueError(f'"{key}" must be a list' if key in fields else f'"{key}" is missing')
    start = new_round(
        _read_cups(fields["cups"]),
        _read_rules(fields.get("rules")),
        _read_obligar(fields.get("obligar")),
    )
    return Round(start, tuple(_read_move(i, text) for i, text in enumerate(fields["moves"])))


def play_round(round: Round) -> Played:
    """Make the moves, up to the first refusal or the call."""
    state = round.start
    for index, move in enumerate(round.moves):
        outcome = apply(state, Play(state.table.turn, move))
        if isinstance(outcome, Refusal):
            return Played(state, outcome, index)
        state, events = outcome
        if isinstance(events[0], Settled):
            if index + 1 < len(round.moves):
                raise ValueError(f"move {index + 1} comes after the call that ended the round")
            return Played(state, events[0], index)
    return Played(state, None, len(round.moves))


def verdict(played: Played) -> dict[str, object]:
    """What `dudo judge` prints for a round."""
    ruling = played.ruling
    if ruling is None:
        return {"ok": True, "next": played.state.table.turn}
    if isinstance(ruling, Refusal):
        return {"ok": False, "move": played.move, "rule": ruling.rule.value}
    settled: dict[str, object] = {
        "ok": True,
        "rule": ruling.rule.value,
        "seat": ruling.seat,
        "dice": list(ruling.dice),
        "count": ruling.count,
    }
    return settled | {"siciliana": True} if ruling.siciliana else settled


def _show(value: object) -> str:
    text = json.dumps(value)
    return text if len(text) <= 40 else text[:37] + "..."


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key.strip() in fields:
            raise ValueError(f"the key {_show(key)} appears twice")
        fields[key.strip()] = value
    return fields


def _whole(digits: str) -> int:
    if len(digits) > 20:
        raise ValueError(f"the number {digits[:10]}... is too long")
    return int(digits)


_DECODER = json.JSONDecoder(object_pairs_hook=_unique)
_CAREFUL_DECODER = json.JSONDecoder(object_pairs_hook=_unique, parse_int=_whole)


def _read_object(line: bytes) -> dict[str, Any]:
    try:
        text = line.decode().lower()
    except UnicodeDecodeError:
        raise ValueError("the line is not UTF-8") from None
    depth = 0
    for token in _STRING_OR_BRACKET.findall(text):
        depth += (token in "[{") - (token in "]}")
        if depth > MAX_DEPTH:
            raise ValueError(f"the line is nested more than {MAX_DEPTH} deep")
    try:
        fields = (_DECODER if len(text) < 1000 else _CAREFUL_DECODER).decode(text)
    except json.JSONDecodeError as error:
        raise ValueError(f"the line is not JSON: {error.msg} at column {error.colno}") from None
    if not isinstance(fields, dict):
        raise ValueError('the line must be a JSON object with "cups" and "moves"')
    return fields


def _read_cups(cups: list[Any]) -> tuple[Cup, ...]:
    if len(cups) > MAX_PLAYERS:
        raise ValueError(f"{len(cups)} cups are too many: the limit is {MAX_PLAYERS}")
    if not all(isinstance(cup, list) for cup in cups):
        raise ValueError("each cup must be a list of dice")
    if (dice := sum(map(len, cups))) > MAX_DICE:
        raise ValueError(f"{dice} dice are too many: the limit is {MAX_DICE}")
    for seat, cup in enumerate(cups):
        for die in cup:
            if type(die) is not int or not 0 <= die <= 6:
                raise ValueError(f"cup {seat} holds {_show(die)}: a die is 1 to 6, or 0 if unknown")
    return tuple(map(tuple, cups))


def _read_move(index: int, text: object) -> Move:
    if not isinstance(text, str):
        raise ValueError(f'move {index} must be text, such as "3x4" or "dudo"')
    move = parse_move(text)
    if isinstance(move, Unreadable):
        raise ValueError(f"move {index}, {_show(text)}, cannot be read: {_WHY[move]}")
    return move


def _read_obligar(form: object) -> Form | None:
    if form is None:
        return None
    if isinstance(form, str) and form.strip() in list(Form):
        return Form(form.strip())
    raise ValueError(f'"obligar" is "abierto", "cerrado" or null, not {_show(form)}')


def _read_rules(rules: object) -> HouseRules:
    if rules is None:
        return HouseRules()
    if isinstance(rules, str) and rules.strip() in PRESETS:
        return PRESETS[rules.strip()]
    if not isinstance(rules, dict):
        presets = " or ".join(PRESETS)
        raise ValueError(f'"rules" is {presets}, or house-rule keys, not {_show(rules)}')
    for key, value in rules.items():
        if key not in HouseRules.__struct_fields__:
            raise ValueError(f"there is no house rule {_show(key)}")
        if key == "max_dice":
            if value is not None and (type(value) is not int or value < 1):
                raise ValueError(f'"max_dice" is null or a number from 1 up, not {_show(value)}')
        elif key == "start_dice":
            if type(value) is not int or not FEWEST_START_DICE <= value <= START_DICE:
                span = f"{FEWEST_START_DICE} to {START_DICE}"
                raise ValueError(f'"start_dice" is a whole number from {span}, not {_show(value)}')
        elif not isinstance(value, bool):
            raise ValueError(f'"{key}" is true or false, not {_show(value)}')
    return HouseRules(**rules)
