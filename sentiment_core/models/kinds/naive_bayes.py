"""Multinomial naive Bayes on TF-IDF."""

from dataclasses import dataclass

from sklearn.naive_bayes import MultinomialNB

from sentiment_core.models.learner import Lesson
from sentiment_core.models.linear import LinearClassifier, LinearLearner
from sentiment_core.models.settings import Settings, setting


@dataclass(frozen=True)
class Options(Settings):
    smoothing: float = setting(0.2, "Smoothing", between=(0.001, 10))


def prepare(options: Options, lesson: Lesson) -> LinearLearner:
    return LinearLearner(lesson, lambda: MultinomialNB(alpha=options.smoothing))


restore = LinearClassifier
