"""The topic models that the shipped one was chosen from, each trained on the written examples."""

from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from typing import Any

from scripts.ask.corpus import examples
from tutor.ask.features import sentence
from tutor.ask.labels import TOPICS
from tutor.ask.model import model
from tutor.ask.understand import guess
from tutor.parse import fold


def topics(questions: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """Each model's name, and its topic for each question."""
    taught = list(examples())
    texts, labels = [one.text for one in taught], [str(TOPICS[one.label]) for one in taught]

    def tool(name: str, **options: object) -> Any:
        module, _, kind = name.rpartition(".")
        return getattr(import_module(f"sklearn.{module}"), kind)(**options)

    learners: dict[str, Callable[[], Any]] = {
        "nearest neighbours": lambda: tool("neighbors.KNeighborsClassifier", weights="distance"),
        "naive Bayes": lambda: tool("naive_bayes.ComplementNB"),
        "logistic regression": lambda: tool(
            "linear_model.LogisticRegression", C=20, solver="saga", tol=0.05, random_state=0
        ),
        "linear SVM": lambda: tool("svm.LinearSVC", dual=True, tol=0.1, random_state=0),
    }
    letters = {"analyzer": "char_wb", "ngram_range": (2, 5), "preprocessor": fold}
    counter = tool("feature_extraction.text.TfidfVectorizer", binary=True, min_df=2, **letters)
    rows, asked = counter.fit_transform(texts), counter.transform(questions)
    for name, learner in learners.items():
        yield f"{name} on runs of letters", list(learner().fit(rows, labels).predict(asked))
    best = (guess(sentence(question, model().known)).ranked[0] for question in questions)
    yield "the shipped networks", [str(TOPICS[one.label]) for one in best]
