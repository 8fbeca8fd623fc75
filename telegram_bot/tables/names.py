"""Telling namesakes apart."""

from collections.abc import Collection


def unique(name: str, taken: Collection[str]) -> str:
    """`name`, numbered if someone already has it."""
    folded = {other.casefold() for other in taken}
    candidates = (name if n == 1 else f"{name} {n}" for n in range(1, len(taken) + 2))
    return next(candidate for candidate in candidates if candidate.casefold() not in folded)
