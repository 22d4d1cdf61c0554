"""Logistic regression on TF-IDF."""

from dataclasses import dataclass

from sklearn.linear_model import LogisticRegression

from sentiment_core.models.learner import Lesson
from sentiment_core.models.linear import LinearClassifier, LinearLearner
from sentiment_core.models.settings import setting
from sentiment_core.models.tfidf import TermOptions


@dataclass(frozen=True)
class Options(TermOptions):
    c: float = setting(
        10.0, "C", "Higher follows the training rows more closely.", between=(0.001, 1e4)
    )


def prepare(options: Options, lesson: Lesson) -> LinearLearner:
    return LinearLearner(
        lesson, lambda: LogisticRegression(alpha=1 / options.c, max_iter=500), options.fine_terms
    )


restore = LinearClassifier
