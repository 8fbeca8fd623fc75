"""Rounds a second through the real `dudo judge`, beside a process that only echoes the JSON."""

import json
import random
import subprocess
import sys
import time

import engine as e
from tests.games import random_game

ROUNDS = 100_000
ECHO = "import sys, json\nfor l in sys.stdin: print(json.dumps(json.loads(l)), flush=True)"


def rounds():
    rng = random.Random(0)
    while True:
        for *_, events in random_game(rng, rules=e.OFICIAL):
            ruling = events[0] if events else None
            if isinstance(ruling, e.Settled):
                table, seats = ruling.table, len(ruling.cups)
                order = [(table.opener + i * table.direction) % seats for i in range(seats)]
                call = "calzo" if ruling.rule is e.Rule.CALZO else "dudo"
                yield {
                    "cups": [ruling.cups[seat] for seat in order],
                    "moves": [*(str(play.move) for play in table.plays), call],
                    "obligar": table.obligar,
                }


def rate(arguments, text):
    start = time.perf_counter()
    done = subprocess.run([sys.executable, *arguments], input=text, capture_output=True, check=True)
    assert done.stdout.count(b"\n") == ROUNDS
    return ROUNDS / (time.perf_counter() - start)


if __name__ == "__main__":
    source = rounds()
    text = "".join(json.dumps(next(source)) + "\n" for _ in range(ROUNDS)).encode()
    judged, echoed = rate(["-m", "telegram_bot", "judge"], text), rate(["-c", ECHO], text)
    print(f"judge {judged:,.0f} rounds/s; echo {echoed:,.0f} lines/s; ratio {judged / echoed:.2f}")
