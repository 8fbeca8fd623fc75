"""What a picture costs, beside encoding a blank one of its size. Exits 1 on a missed target."""

import asyncio
import os
import random
import statistics
import sys
import time
from io import BytesIO
from pathlib import Path

import engine as e
from telegram_bot import pictures
from tutor.text import LANGUAGES

PICTURES = 300
MOST_MS, MOST_KB = 10, 60
LATIN = "aaabcdeeefghiijlmnnooprrsstuvyzáéíñó"
ALPHABETS = (LATIN, LATIN, LATIN, LATIN, "абвгдежзиклмнопрстуя", "αβγδεηθικλμνξοπρστω")


def name(rng):
    """As long as a name may be, and never seen before."""
    alphabet, first = rng.choice(ALPHABETS), rng.randint(4, 9)
    return " ".join("".join(rng.choices(alphabet, k=n)).title() for n in (first, 17 - first))


def reveal(rng, seats, dice=(5,)):
    cups = tuple(tuple(rng.choices(e.FACES, k=rng.choice(dice))) for _ in range(seats))
    state, _ = e.apply(
        e.new_round(cups), e.Play(0, e.Bid(rng.randint(1, seats), rng.randint(1, 6)))
    )
    _, events = e.apply(state, e.Play(1, rng.choice([e.Dudo(), e.Calzo()])))
    lang, names = rng.choice(LANGUAGES), [name(rng) for _ in cups]
    return lambda: pictures.reveal(lang, events[0], names)


def ending(rng, seats):
    places = [pictures.Place(name(rng), 0 if rank else 3) for rank in range(seats)]
    return lambda: pictures.ending("es", places, 30, True)


def cpu_ms(work):
    start = time.process_time()
    result = work()
    return (time.process_time() - start) * 1000, result


def megabytes():
    """Resident memory, on Linux."""
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6


def percentile(values, percent):
    return statistics.quantiles(values, n=100)[percent - 1]


def measure(title, jobs):
    from PIL import Image

    times, blanks, sizes = [], [], []
    for job in jobs:
        spent, picture = cpu_ms(job)
        size = Image.open(BytesIO(picture)).size
        blanks.append(cpu_ms(lambda size=size: Image.new("RGB", size).save(BytesIO(), "JPEG"))[0])
        times.append(spent)
        sizes.append(len(picture) / 1000)
    median, blank, slow = statistics.median(times), statistics.median(blanks), percentile(times, 99)
    print(
        f"{title}: median {median:.1f} ms, 99% within {slow:.1f} ms, at most {max(sizes):.1f} kB; "
        f"blank {blank:.1f} ms; ratio {median / blank:.1f}"
    )
    return slow, max(sizes)


async def lateness(work):
    """How late the event loop wakes from 1 ms naps, in wall time, while a thread does `work`."""
    worker, late = asyncio.create_task(asyncio.to_thread(work)), []
    while not worker.done():
        start = time.perf_counter()
        await asyncio.sleep(0.001)
        late.append((time.perf_counter() - start) * 1000 - 1)
    return percentile(late, 99)


def main():
    rng, many, before = random.Random(0), range(PICTURES), megabytes()
    spent, _ = cpu_ms(pictures.warm)
    print(f"warm-up: {spent:.0f} ms and {megabytes() - before:.0f} MB, Pillow's import included")

    slow, largest = measure("reveal, 6 cups", [reveal(rng, 6) for _ in many])
    measure("reveal, 6 cups of 1 to 5 dice", [reveal(rng, 6, range(1, 6)) for _ in many])
    measure("reveal, 12 cups", [reveal(rng, 12) for _ in many])
    measure("ending, 12 places", [ending(rng, 12) for _ in many])
    for thousand in (1, 2, 3):
        mixed = (reveal(rng, rng.randint(2, 12), range(1, 15)) for _ in range(1000))
        measure(f"reveal, 2 to 12 cups of 1 to 14 dice, thousand {thousand}", mixed)
        print(f"  memory added so far: {megabytes() - before:.0f} MB")

    jobs = [reveal(rng, 6) for _ in many]
    drawing = asyncio.run(lateness(lambda: [len(job()) for job in jobs]))
    idle = asyncio.run(lateness(lambda: time.sleep(1)))
    print(f"event loop, 99% late by at most: {drawing:.1f} ms while drawing; {idle:.1f} ms idle")
    return slow < MOST_MS and largest < MOST_KB


if __name__ == "__main__":
    sys.exit(not main())
