"""A linear support vector machine on TF-IDF."""

from dataclasses import dataclass

from sklearn.svm import LinearSVC

from sentiment_core.models.learner import Lesson
from sentiment_core.models.linear import LinearClassifier, LinearLearner
from sentiment_core.models.settings import setting
from sentiment_core.models.tfidf import TermOptions


@dataclass(frozen=True)
class Options(TermOptions):
    c: float = setting(
        0.5, "C", "Higher follows the training rows more closely.", between=(0.001, 1e4)
    )


def prepare(options: Options, lesson: Lesson) -> LinearLearner:
    return LinearLearner(
        lesson, lambda: LinearSVC(C=options.c, random_state=lesson.seed), options.fine_terms
    )


restore = LinearClassifier
