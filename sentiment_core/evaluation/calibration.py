"""Make probabilities mean what they say, and measure how far they do."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax

from sentiment_core.models.classifier import Calibration, Floats

_BINS = 15


def soft_targets(truth: NDArray[np.intp], label_count: int) -> Floats:
    """As Platt has it: a few rows that are all right must not teach a model to be certain."""
    doubt = 1 / (len(truth) + 2)
    return np.asarray(np.eye(label_count)[truth] * (1 - doubt) + doubt / label_count)


def fit_calibration(scores: Floats, truth: NDArray[np.intp], weights: Floats) -> Calibration:
    """Temperature scaling, fitted on rows that the model did not learn from."""
    targets = soft_targets(truth, scores.shape[1])

    def loss(log_scale: Floats) -> float:
        chosen = (log_softmax(scores * np.exp(log_scale[0]), axis=1) * targets).sum(axis=1)
        return float(-np.average(chosen, weights=weights))

    return Calibration(float(np.exp(minimize(loss, [0.0], bounds=[(-5, 5)]).x[0])))


def calibration_error(probabilities: Floats, truth: NDArray[np.intp]) -> float:
    """The average gap between confidence and accuracy, over 15 equal bands of confidence."""
    confidence = probabilities.max(axis=1)
    gaps = (probabilities.argmax(axis=1) == truth) - confidence
    bands = np.minimum((confidence * _BINS).astype(int), _BINS - 1)
    return float(np.abs(np.bincount(bands, weights=gaps)).sum() / len(truth))
