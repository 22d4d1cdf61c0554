"""Logistic regression on features that are worked out once: a frozen encoder's, or VADER's."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression

from sentiment_core.data.splits import Rows
from sentiment_core.models.classifier import Floats
from sentiment_core.models.learner import Learner, Scorer
from sentiment_core.models.linear import weights_by_label
from sentiment_core.models.store import Parts


@dataclass(frozen=True)
class LinearHead(Learner):
    features: Floats  # one row for each of the lesson's texts
    label_count: int
    as_parts: Callable[[Floats, Floats], Parts]

    def fit(self, rows: Rows, truth: Rows, weights: Floats) -> tuple[Parts, Scorer]:
        # Standardised, then scaled to length 1, so that one strength suits any encoder.
        centre, spread = self.features[rows].mean(axis=0), self.features[rows].std(axis=0) + 1e-4
        spread *= np.sqrt(len(spread))
        model = LogisticRegression(alpha=1 / _strength(self.label_count), max_iter=300)
        model.fit(((self.features[rows] - centre) / spread).astype(np.float32), truth, weights)
        slopes, offsets = weights_by_label(model, self.label_count)
        slopes /= spread[:, None]
        offsets -= centre @ slopes
        return self.as_parts(
            slopes, offsets
        ), lambda others: self.features[others] @ slopes + offsets


def _strength(label_count: int) -> float:
    """Many labels leave few rows for each, and need a freer fit."""
    return float(label_count)
