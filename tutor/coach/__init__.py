"""The coach: a hint for the move at hand, and a review of a finished game."""

from tutor.coach.hints import hint
from tutor.coach.reviews import Review, review

__all__ = ["Review", "hint", "review"]
