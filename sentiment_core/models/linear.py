"""A weight for each term and label: what naive Bayes, logistic regression and the SVM all learn."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from sentiment_core.data.splits import Rows
from sentiment_core.models.classifier import Classifier, Floats
from sentiment_core.models.learner import Learner, Lesson, Scorer
from sentiment_core.models.store import Parts, SavedModel
from sentiment_core.models.tfidf import fitted_tfidf, folded, learn_tfidf, shared_out, tfidf_parts
from sentiment_core.text import Span

_MOST_TERMS, _MOST_WEIGHTS = 400_000, 8_000_000
_NEVER = -20.0  # the score of a label that had no training row


def weights_by_label(fitted: Any, label_count: int) -> tuple[Floats, Floats]:
    """A scikit-learn model's coefficients and intercepts, with a column for every label."""
    bayes = hasattr(fitted, "feature_log_prob_")
    slopes = fitted.feature_log_prob_ if bayes else fitted.coef_
    offsets = fitted.class_log_prior_ if bayes else fitted.intercept_
    if len(slopes) < len(fitted.classes_):  # two labels are given as one column
        slopes, offsets = np.vstack([-slopes, slopes]) / 2, np.hstack([-offsets, offsets]) / 2
    coefficients, intercepts = (
        np.zeros((slopes.shape[1], label_count)),
        np.full(label_count, _NEVER),
    )
    coefficients[:, fitted.classes_] = (slopes - slopes.mean(axis=0)).T
    intercepts[fitted.classes_] = offsets
    return coefficients, intercepts


@dataclass(frozen=True)
class LinearLearner(Learner):
    lesson: Lesson
    estimator: Callable[[], Any]
    fine_terms: bool = False

    def fit(self, rows: Rows, truth: Rows, weights: Floats) -> tuple[Parts, Scorer]:
        lesson, count = self.lesson, len(self.lesson.labels)
        most = min(_MOST_TERMS, _MOST_WEIGHTS // count)
        tfidf, features = learn_tfidf(lesson.texts_of(rows), most, self.fine_terms)
        fitted = self.estimator().fit(features, truth, sample_weight=weights)
        slopes, offsets = weights_by_label(fitted, count)
        parts = tfidf_parts(tfidf, coefficients=slopes.astype(np.float32), intercepts=offsets)
        return parts, lambda others: tfidf.transform(lesson.texts_of(others)) @ slopes + offsets


class LinearClassifier(Classifier):
    def __init__(self, saved: SavedModel) -> None:
        super().__init__(saved.info)
        self._tfidf = fitted_tfidf(saved.parts)
        self._coefficients = saved.parts.weights["coefficients"].astype(float)
        self._intercepts = saved.parts.weights["intercepts"].astype(float)

    def _scores(self, cleaned: list[str]) -> Floats:
        return np.asarray(self._tfidf.transform(cleaned) @ self._coefficients + self._intercepts)

    def _embed(self, cleaned: list[str]) -> Floats:
        features = self._tfidf.transform(cleaned)
        importance = np.linalg.norm(self._coefficients, axis=1)
        return np.hstack([features @ self._coefficients, folded(features, importance)])

    def pushes(self, cleaned: str, label: int) -> tuple[list[Span], Floats]:
        """Each token's place, and its part in the lead of `label` over the average label."""
        known, idf = self._tfidf.vocabulary_, self._tfidf.idf_
        terms = np.array([known.get(term, -1) for term in self._tfidf.analyzer(cleaned)], dtype=int)
        distinct, places, counts = np.unique(terms, return_inverse=True, return_counts=True)
        features = (1 + np.log(counts)) * idf[distinct] * (distinct >= 0)
        weights = self._coefficients[distinct]
        totals = (
            features / (np.linalg.norm(features) or 1) * (weights[:, label] - weights.mean(axis=1))
        )
        return shared_out(self._tfidf, cleaned, (totals / counts)[places])
