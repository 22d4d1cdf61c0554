"""Every measure of one model on labelled rows, each with its 95% interval."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.stats import rankdata

from sentiment_core.data.splits import Rows
from sentiment_core.evaluation.calibration import calibration_error
from sentiment_core.evaluation.metrics import Z, interval
from sentiment_core.models.classifier import Floats

TITLES = {
    "accuracy": "Accuracy",
    "macro_f1": "Macro F1",
    "weighted_f1": "Weighted F1",
    "precision": "Precision",
    "recall": "Recall (sensitivity)",
    "specificity": "Specificity",
    "youden": "Youden's J",
    "auc": "AUC",
    "loss": "Loss",
    "calibration_error": "Calibration error",
}
RESAMPLES = 1000


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    @classmethod
    def around(cls, value: float, error: float, most: float = 1) -> Estimate:
        return cls(
            float(value), float(max(0, value - Z * error)), float(min(most, value + Z * error))
        )


def confusion(truth: Rows, answers: Rows, label_count: int) -> Rows:
    """One row a true label, one column an answer."""
    cells = np.bincount(truth * label_count + answers, minlength=label_count**2)
    return cells.reshape(label_count, label_count)


def _share(part: NDArray[np.number], whole: NDArray[np.number]) -> Floats:
    return np.asarray(part / np.maximum(whole, 1))


def label_rates(matrices: Rows) -> dict[str, Floats]:
    """Each label against the rest, from one confusion matrix or a stack of them."""
    hits = np.diagonal(matrices, axis1=-2, axis2=-1)
    actual, called = matrices.sum(axis=-1), matrices.sum(axis=-2)
    others = actual.sum(axis=-1, keepdims=True) - actual
    recall, specificity = _share(hits, actual), 1 - _share(called - hits, others)
    return {
        "precision": _share(hits, called),
        "recall": recall,
        "specificity": specificity,
        "youden": recall + specificity - 1,
        "f1": _share(2 * hits, actual + called),
    }


def _from_confusion(matrices: Rows, focus: int | None) -> dict[str, Floats]:
    rates, actual = label_rates(matrices), matrices.sum(axis=-1)
    occurring = (actual + matrices.sum(axis=-2)) > 0
    f1 = rates.pop("f1")
    return {
        "macro_f1": np.average(f1, axis=-1, weights=occurring),
        "weighted_f1": np.average(f1, axis=-1, weights=actual),
        **{
            name: np.average(rate, axis=-1, weights=occurring) if focus is None else rate[:, focus]
            for name, rate in rates.items()
        },
    }


def _auc(probabilities: Floats, truth: Rows, focus: int | None) -> Estimate:
    """Each label against the rest, averaged, with DeLong's standard error."""
    areas, influence = [], np.zeros(len(truth))
    for label in np.unique(truth) if focus is None else [focus]:
        own, scores = truth == label, probabilities[:, label]
        if own.all() or not own.any():
            continue
        ranks = rankdata(scores)
        beats = (ranks[own] - rankdata(scores[own])) / (~own).sum()
        beaten = 1 - (ranks[~own] - rankdata(scores[~own])) / own.sum()
        areas.append(beats.mean())
        influence[own] += (beats - beats.mean()) / own.sum()
        influence[~own] += (beaten - beats.mean()) / (~own).sum()
    if not areas:
        return Estimate(np.nan, np.nan, np.nan)
    return Estimate.around(float(np.mean(areas)), float(np.linalg.norm(influence)) / len(areas))


def _calibration(probabilities: Floats, truth: Rows, random: np.random.Generator) -> Estimate:
    """Resampling only ever adds to this error, so its spread is used and not its percentiles."""
    winning = probabilities.max(axis=1, keepdims=True)
    wrong = (probabilities.argmax(axis=1) != truth).astype(np.intp)
    samples = (random.integers(len(truth), size=len(truth)) for _ in range(RESAMPLES // 5))
    spread = np.std([calibration_error(winning[rows], wrong[rows]) for rows in samples])
    return Estimate.around(calibration_error(probabilities, truth), float(spread))


def measure(probabilities: Floats, truth: Rows, focus: int | None = None) -> dict[str, Estimate]:
    """Precision, recall, specificity, J and AUC are of the label `focus`, or else averaged."""
    count, random = len(truth), np.random.default_rng(0)
    matrix = confusion(truth, probabilities.argmax(axis=1), probabilities.shape[1])
    # Drawing the matrix's cells is the same as drawing rows, and takes no longer for more rows.
    drawn = random.multinomial(count, matrix.ravel() / count, RESAMPLES).reshape(-1, *matrix.shape)
    values, spreads = _from_confusion(matrix[None], focus), _from_confusion(drawn, focus)
    accuracy = float(np.trace(matrix) / count)
    losses = -np.log(np.maximum(probabilities[np.arange(count), truth], np.finfo(float).eps))
    return {
        "accuracy": Estimate(accuracy, *interval(accuracy, count)),
        **{
            name: Estimate(float(value[0]), *np.quantile(spreads[name], [0.025, 0.975]).tolist())
            for name, value in values.items()
        },
        "auc": _auc(probabilities, truth, focus),
        "loss": Estimate.around(losses.mean(), losses.std() / np.sqrt(count), most=np.inf),
        "calibration_error": _calibration(probabilities, truth, random),
    }
