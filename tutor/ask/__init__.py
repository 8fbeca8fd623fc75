"""Answers to free questions: about a rule, a case, the asker's table, or the bot itself.

`docs/tutor.md` follows a question through these modules.
"""

from tutor.ask.answers import MAX_QUESTION, Answer, answer, warm
from tutor.ask.reading import Reading

__all__ = ["MAX_QUESTION", "Answer", "Reading", "answer", "warm"]
