"""How well and how fast the tutor answers: `python -m tests.benchmarks.ask [FILE...]`.

Each file is JSON Lines with `q`, `lang`, `rules` (the acceptable ids; none for a question that is
not about the game) and `verdict`. A verdict is wrong when it differs from the label, also where the
label is null. Questions at least 90% like a training example are counted and left out. Times are of
`answer` once loaded; loading and memory are measured in a new process that already has NumPy and
the rulebook, as the bot does. With scikit-learn, the topic models are compared too.
"""

import argparse
import json
import random
import re
import statistics
import string
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from rapidfuzz import fuzz, process

from scripts.ask import rivals
from scripts.ask.corpus import examples
from tutor.ask import MAX_QUESTION, answer, warm
from tutor.parse import fold
from tutor.rulebook import SECTIONS

ALIKE = 90
LOADING = """
import time
from pathlib import Path
import numpy, tutor.rulebook
def resident():
    return int(Path("/proc/self/status").read_text().split("VmRSS:")[1].split()[0]) / 1024
memory, start = resident(), time.process_time()
import tutor.ask
tutor.ask.warm()
print(f"loading: {time.process_time() - start:.2f} s of CPU, {resident() - memory:.0f} MB added")
"""
DATA = Path(__file__).parents[1] / "data"
HELD_OUT = [DATA / "questions_held_out.jsonl", DATA / "questions_held_out_harder.jsonl"]


class Score(NamedTuple):
    questions: int
    right_rule: int
    wrong_verdicts: int
    decidable: int
    decided: int
    misses: list[str]


def load(path):
    lines = Path(path).read_text(encoding="utf-8-sig").splitlines()
    return [json.loads(line) for line in lines if line.strip()]


def score(cases):
    right = wrong = decidable = decided = 0
    misses = []
    for case in cases:
        reply = answer(case["q"], case.get("lang"))
        faults = {
            "rule": reply.rule not in (case["rules"] or [None]),
            "WRONG": reply.verdict is not None and reply.verdict != case["verdict"],
            "undecided": reply.verdict is None and case["verdict"] is not None,
        }
        right += not faults["rule"]
        wrong += faults["WRONG"]
        decidable += case["verdict"] is not None
        decided += case["verdict"] is not None and reply.verdict is not None
        if kinds := "+".join(kind for kind, found in faults.items() if found):
            wanted = f"{','.join(case['rules']) or None} {case['verdict']}"
            misses.append(f"{kinds}: {case['q']} -> {reply.rule} {reply.verdict} (not {wanted})")
    return Score(len(cases), right, wrong, decidable, decided, misses)


def fresh(cases):
    """The cases that are not near-copies of a training example, by edit distance."""

    def bare(text):
        return " ".join(re.findall(r"\w+", fold(text)))

    taught = [bare(example.text) for example in examples()]
    return [
        case
        for case in cases
        if not process.extractOne(bare(case["q"]), taught, scorer=fuzz.ratio, score_cutoff=ALIKE)
    ]


def report_rivals(cases):
    """A topic is right if it is an acceptable rule, or a kind of case that would come to one."""
    covers = {"bids": {*SECTIONS["bids"], "obligar.face", "paso.reply"}, "odds": {"aces.wild"}}
    covers |= {"dudo": {"calzo"}, "obligar.abierto": {"obligar.cerrado"}}
    covers |= {topic: {None} for topic in ("off_topic", "help")}
    for name, topics in rivals.topics([case["q"] for case in cases]):
        right = sum(
            bool({topic, *covers.get(topic, ())} & set(case["rules"] or [None]))
            for topic, case in zip(topics, cases, strict=True)
        )
        print(f"  topic, {name}: {right}/{len(cases)}")


def long_questions(questions):
    """Questions at the length limit: real ones strung together, made-up words, and numbers."""
    rng = random.Random(0)
    for _ in range(30):
        yield " ".join(rng.choices(questions, k=100))[:MAX_QUESTION]
        words = ("".join(rng.choices(string.ascii_lowercase, k=7)) for _ in range(200))
        yield " ".join(words)[:MAX_QUESTION]
        words = rng.choices(["3 ases", "puedo", "paso", "dudo", "4 trenes", "no", "si"], k=400)
        yield " ".join(words)[:MAX_QUESTION]


def report_times(name, questions):
    times = []
    for question in questions:
        start = time.process_time()
        answer(question)
        times.append(1000 * (time.process_time() - start))
    times.sort()
    print(
        f"{name} ({len(times)}): median {statistics.median(times):.1f} ms of CPU, "
        f"99th percentile {times[int(0.99 * len(times))]:.1f}, slowest {times[-1]:.1f}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=HELD_OUT)
    parser.add_argument("--misses", action="store_true", help="list each question that was missed")
    options = parser.parse_args()
    subprocess.run([sys.executable, "-c", LOADING], check=True)
    warm()
    questions = [case["q"] for path in options.files for case in load(path)]
    report_times("these questions", questions)
    report_times(f"{MAX_QUESTION} characters", long_questions(questions))
    for path in options.files:
        every = load(path)
        cases = fresh(every)
        print(f"{path.name}: {len(every) - len(cases)} of {len(every)} left out as near-copies")
        if not cases:
            continue
        result = score(cases)
        print(
            f"  right rule {result.right_rule}/{result.questions} "
            f"({result.right_rule / result.questions:.1%}), "
            f"wrong verdicts {result.wrong_verdicts}, "
            f"verdicts {result.decided}/{result.decidable} "
            f"({result.decided / max(result.decidable, 1):.1%})"
        )
        if options.misses:
            for miss in result.misses:
                print(f"  {miss}")
        if find_spec("sklearn"):
            report_rivals(cases)


if __name__ == "__main__":
    main()
