"""Short playable lessons. The course is data; exercises are generated, and marked by the engine."""

from tutor.lessons.course import Progress
from tutor.lessons.screens import GUIDED_GAME, Screen, press, resume

__all__ = ["GUIDED_GAME", "Progress", "Screen", "press", "resume"]
