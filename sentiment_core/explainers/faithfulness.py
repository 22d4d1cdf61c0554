"""Check an explanation against the model: remove the words that it points to, and look."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sentiment_core.explainers.explanation import Explanation
from sentiment_core.explainers.perturbation import LONG_TEXT, Perturber
from sentiment_core.models.classifier import Classifier, Floats

TOP_SHARE = 0.2
_POINTS, _SHUFFLES = 6, 8


@dataclass(frozen=True)
class Faithfulness:
    """Probabilities are of the explained label."""

    top: list[int]  # the strongest fifth of the groups, by place
    removed: list[int]  # how many groups are gone at each point of the curves, up to half
    curve: list[float]  # removing the strongest first
    random_curve: list[float]
    only_top: float

    @property
    def without_top(self) -> float:
        return self.curve[self.removed.index(len(self.top))]

    @property
    def without_random(self) -> float:
        return self.random_curve[self.removed.index(len(self.top))]

    @property
    def comprehensiveness(self) -> float:
        """The fall without the top words. Higher is more faithful."""
        return self.curve[0] - self.without_top

    @property
    def sufficiency(self) -> float:
        """The fall with only the top words. Lower is more faithful."""
        return self.curve[0] - self.only_top

    @property
    def lead(self) -> float:
        """How far the curve lies below the random one, on average."""
        return float(np.mean(np.subtract(self.random_curve, self.curve)[1:]))


def faithfulness(model: Classifier, why: Explanation, seed: int = 0) -> Faithfulness:
    """`why` must have a word."""
    count, random = len(why.groups), np.random.default_rng(seed)
    # A long text gets fewer points and shuffles, as each is slow.
    points, shuffles = (_POINTS, _SHUFFLES) if len(why.spans) <= LONG_TEXT else (2, 2)
    top = math.ceil(TOP_SHARE * count)
    removed = sorted({top, *np.linspace(0, math.ceil(count / 2), points + 1).astype(int).tolist()})
    ranks = np.argsort(np.argsort(-np.array(why.group_scores), kind="stable"))
    orders = np.array([ranks, *(random.permutation(count) for _ in range(shuffles))])
    kept = (orders[:, None, :] >= np.array(removed)[:, None]).reshape(-1, count)
    perturber = Perturber(model, why.text, why.spans, why.groups)
    chances: Floats = perturber.probabilities(np.vstack([kept, ranks < top]))
    *curves, only_top = chances[:, model.labels.index(why.label)]
    curve, *others = np.reshape(curves, (len(orders), -1))
    curve[0] = why.probability  # as the page gives it: half precision varies with the batch
    others_mean = [why.probability, *np.mean(others, axis=0)[1:].tolist()]
    places = np.flatnonzero(ranks < top).tolist()
    return Faithfulness(places, removed, curve.tolist(), others_mean, float(only_top))


def agreement(whys: Sequence[Explanation]) -> dict[int, list[str]]:
    """For each group that some method puts near the top: the methods that give it no weight."""
    count = min(max(2, math.ceil(TOP_SHARE * len(whys[0].groups))), 5)
    shares = np.array([why.group_scores for why in whys])
    shares /= np.maximum(shares.max(axis=1, keepdims=True), 1e-9)
    tops = np.argsort(-shares, axis=1, kind="stable")[:, :count]
    strong = {int(p) for row, own in zip(shares, tops, strict=True) for p in own if row[p] >= 0.3}
    return {
        place: [why.method for why, row in zip(whys, shares, strict=True) if row[place] < 0.1]
        for place in sorted(strong, key=lambda place: -shares[:, place].mean())
    }
