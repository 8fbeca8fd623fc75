"""The coach: a hint for the move at hand, and a review for a player whose game is over."""

from tutor.coach.hints import hint
from tutor.coach.reviews import Remarks, Review, remarks, review

__all__ = ["Remarks", "Review", "hint", "remarks", "review"]
