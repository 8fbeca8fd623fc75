"""Answers to free questions: about a rule, about a case, or about the table right now.

A question is read into concepts (`reading`), the same in every language. A case is played by the
engine (`opening`, `bids`, `hands`, `calls`, `sight`, `live`); a yes/no question on a rule is
matched to a claim (`claims`); anything else gets the rule that it points at (`topics`). A verdict
is given only when every concept of the question is accounted for.
"""

from tutor.ask.answers import MAX_QUESTION, Answer, answer, warm

__all__ = ["MAX_QUESTION", "Answer", "answer", "warm"]
