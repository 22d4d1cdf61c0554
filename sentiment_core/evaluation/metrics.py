"""How a model did on rows that it had not seen."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.metrics import f1_score, precision_recall_fscore_support

from sentiment_core.data.splits import Rows

Z = 1.96


@dataclass(frozen=True)
class LabelScore:
    label: str
    rows: int
    precision: float
    recall: float


def macro_f1(truth: Rows, answers: Rows) -> float:
    return float(f1_score(truth, answers, average="macro", zero_division=0))


def label_scores(truth: Rows, answers: Rows, labels: Sequence[str]) -> list[LabelScore]:
    precision, recall, _, rows = precision_recall_fscore_support(
        truth, answers, labels=np.arange(len(labels)), average=None, zero_division=0
    )
    return [
        LabelScore(label, int(rows[place]), float(precision[place]), float(recall[place]))
        for place, label in enumerate(labels)
    ]


def interval(share: float, count: float) -> tuple[float, float]:
    """Wilson's 95% interval."""
    centre = share + Z**2 / (2 * count)
    half = Z * math.sqrt(share * (1 - share) / count + Z**2 / (4 * count**2))
    return (centre - half) / (1 + Z**2 / count), (centre + half) / (1 + Z**2 / count)
