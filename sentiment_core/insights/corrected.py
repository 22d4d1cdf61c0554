"""Correct a model's shares with a few rows that a person labelled.

This is prediction-powered inference with power tuning (Angelopoulos, Duchi and Zrnic, 2023),
for the rows of one file. Its usual interval is too narrow when a good model makes few mistakes,
so Wilson's is used instead, for as many rows as the model's help is worth.
"""

from dataclasses import dataclass

import numpy as np

from sentiment_core.data.splits import Rows
from sentiment_core.evaluation.metrics import interval
from sentiment_core.models.classifier import Floats

_UNSEEN_MISTAKES = 1.25  # a sample with no mistakes does not show that there are none


@dataclass(frozen=True)
class Estimate:
    share: float
    low: float
    high: float


def from_sample(share: float, worth: float, checked: int, total: int) -> Estimate:
    """`worth` is a number of rows. Those that were checked leave no doubt."""
    low, high = interval(share, worth / max(1 - checked / total, 1e-9))
    return Estimate(share, max(low, 0), min(high, 1))


def corrected_shares(probabilities: Floats, checked: Rows, truth: Rows) -> list[Estimate]:
    """For each label. `checked` is a random sample of the rows, and `truth` their labels."""
    count, guessed = len(checked), probabilities[checked]
    known = np.eye(probabilities.shape[1])[truth]
    centred = guessed - guessed.mean(axis=0)
    # How far to lean on the model: not at all where it tells nothing.
    trust = max(0.0, (centred * known).sum() / ((centred**2).sum() + 1e-9))
    trust = min(trust, 1.25)
    errors = known - trust * guessed
    shares = np.clip(trust * probabilities.mean(axis=0) + errors.mean(axis=0), 0, 1)
    alone, helped = (count * each.var(axis=0) + _UNSEEN_MISTAKES for each in (known, errors))
    return [
        from_sample(float(share), float(worth), count, len(probabilities))
        for share, worth in zip(shares / shares.sum(), count * alone / helped, strict=True)
    ]
