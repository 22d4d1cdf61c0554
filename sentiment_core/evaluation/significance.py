"""Whether one model is really better than another, or was only lucky with these rows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy import stats

from sentiment_core.data.splits import Rows
from sentiment_core.models.classifier import Floats
from sentiment_core.wording import listed

LEVEL = 0.05
Test = Callable[[Floats, Floats], float]


@dataclass(frozen=True)
class Pair:
    ahead: str
    behind: str
    gap: float  # in accuracy
    p_value: float  # corrected for the number of pairs

    @property
    def is_clear(self) -> bool:
        return self.p_value < LEVEL


def holm(p_values: Sequence[float]) -> list[float]:
    order = np.argsort(p_values)
    scaled = np.array(p_values)[order] * np.arange(len(order), 0, -1)
    return [float(p) for p in np.minimum(np.maximum.accumulate(scaled), 1)[np.argsort(order)]]


def mcnemar(marks: Rows) -> Test:
    """The exact test on which rows each model gets right. A text and its repeats count once."""
    _, text_of = np.unique(marks, return_inverse=True)

    def test(ahead: Floats, behind: Floats) -> float:
        lead = np.bincount(text_of, weights=ahead.astype(float) - behind)
        wins, losses = int((lead > 0).sum()), int((lead < 0).sum())
        return float(stats.binomtest(wins, wins + losses).pvalue) if wins > losses else 1.0

    return test


def _fold_error(accuracies: Floats) -> float:
    """Nadeau and Bengio's standard error: folds share training rows, so they vary too little."""
    folds = len(accuracies)
    return float(np.sqrt(accuracies.var(ddof=1) * (1 / folds + 1 / (folds - 1))))


def fold_interval(accuracies: Floats) -> tuple[float, float]:
    half = stats.t.isf(LEVEL / 2, len(accuracies) - 1) * _fold_error(accuracies)
    return float(max(0, accuracies.mean() - half)), float(min(1, accuracies.mean() + half))


def across_folds(ahead: Floats, behind: Floats) -> float:
    gaps = ahead - behind
    return float(2 * stats.t.sf(gaps.mean() / (_fold_error(gaps) + 1e-12), len(gaps) - 1))


def across_seeds(ahead: Floats, behind: Floats) -> float:
    """One row a seed, one column a test row. Both kinds of luck are allowed for."""
    gaps = ahead.mean(axis=0) - behind.mean(axis=0)
    seeds = [runs.mean(axis=1).var(ddof=1) / len(runs) for runs in (ahead, behind) if len(runs) > 1]
    error = np.sqrt(gaps.var() / len(gaps) + sum(seeds))
    return float(2 * stats.norm.sf(abs(gaps.mean()) / (error + 1e-12)))


def judge(
    results: Mapping[str, Floats], test: Test, wanted: Sequence[tuple[str, str]] | None = None
) -> list[Pair]:
    """Every pair unless told which: the leader is picked after the fact, so all were in play."""
    means = {name: float(result.mean()) for name, result in results.items()}
    pairs = [
        sorted(pair, key=lambda name: -means[name])
        for pair in (combinations(results, 2) if wanted is None else wanted)
    ]
    corrected = holm([test(results[ahead], results[behind]) for ahead, behind in pairs])
    return [
        Pair(ahead, behind, means[ahead] - means[behind], p_value)
        for (ahead, behind), p_value in zip(pairs, corrected, strict=True)
    ]


def verdict(pairs: Sequence[Pair]) -> str:
    leader = max(pairs, key=lambda pair: pair.gap).ahead
    rivals = [pair for pair in pairs if leader in (pair.ahead, pair.behind)]
    beaten = [f"“{pair.behind}”" for pair in rivals if pair.is_clear]
    close = [f"“{p.behind if p.ahead == leader else p.ahead}”" for p in rivals if not p.is_clear]
    if not close:
        return f"“{leader}” is more accurate than {listed(beaten)}."
    tie = f"Too close to call between {listed([f'“{leader}”', *close])}."
    return f"{tie} “{leader}” is more accurate than {listed(beaten)}." if beaten else tie
