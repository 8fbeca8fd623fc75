"""Answers to free questions: about a rule, a case, the asker's table, or the bot itself.

A question is read (`words`, `mentions`, `stance`), labelled by models trained on examples
(`features`, `model`, `understand`) and filled into a typed `Reading` (`slots`, `parties`). The
engine plays it: `probes` for a canonical question, `cases` for one with numbers. `ruling` lets a
verdict out only when the reading is sure and accounts for the whole question.
"""

from tutor.ask.answers import MAX_QUESTION, Answer, answer, warm
from tutor.ask.reading import Reading

__all__ = ["MAX_QUESTION", "Answer", "Reading", "answer", "warm"]
