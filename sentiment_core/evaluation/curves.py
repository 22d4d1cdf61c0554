"""A model's behaviour as a threshold moves. Each curve is a pair of arrays, x and y."""

import numpy as np
from sklearn.metrics import precision_recall_curve, roc_curve

from sentiment_core.data.splits import Rows
from sentiment_core.models.classifier import Floats

Curve = tuple[Floats, Floats]
_MOST_POINTS, _BANDS, _FEWEST_IN_BAND = 300, 10, 5


def _thinned(across: Floats, up: Floats) -> Curve:
    kept = np.unique(np.linspace(0, len(across) - 1, _MOST_POINTS).astype(int))
    return across[kept], up[kept]


def roc(probabilities: Floats, truth: Rows, label: int) -> Curve:
    return _thinned(*roc_curve(truth == label, probabilities[:, label])[:2])


def precision_recall(probabilities: Floats, truth: Rows, label: int) -> Curve:
    precision, recall, _ = precision_recall_curve(truth == label, probabilities[:, label])
    return _thinned(recall, precision)


def reliability(probabilities: Floats, truth: Rows) -> Curve:
    """Confidence against accuracy, in bands. A band of a few rows says nothing, and is left out."""
    confidence, right = probabilities.max(axis=1), probabilities.argmax(axis=1) == truth
    bands = np.minimum((confidence * _BANDS).astype(int), _BANDS - 1)
    counts = np.bincount(bands)
    full = counts >= _FEWEST_IN_BAND
    return (
        np.bincount(bands, confidence)[full] / counts[full],
        np.bincount(bands, right)[full] / counts[full],
    )


def setting_aside(probabilities: Floats, truth: Rows) -> Curve:
    """The share of least sure rows set aside, up to nine tenths, and the accuracy on the rest."""
    surest_first = np.argsort(-probabilities.max(axis=1), kind="stable")
    right = (probabilities.argmax(axis=1) == truth)[surest_first]
    kept = np.arange(1, len(right) + 1)
    start = len(right) // 10
    return _thinned((1 - kept / len(right))[start:][::-1], (right.cumsum() / kept)[start:][::-1])
