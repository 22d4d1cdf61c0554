"""Whether a share really differs between two sets of comments.

A difference is clear only if it passes three kinds of test: on all the rows, with each repeated
text counted once, and within the groups of each other column. The weakest of these is then
corrected for the number of comparisons.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.stats import hypergeom, norm

from sentiment_core.data.splits import Rows
from sentiment_core.evaluation.metrics import interval
from sentiment_core.evaluation.significance import LEVEL, holm
from sentiment_core.insights.periods import Pair
from sentiment_core.models.classifier import Floats

SMALL_GROUP = 30
REPEATS = ""  # as a doubt; no column has this name


@dataclass(frozen=True)
class Contrast:
    outcome: int
    pair: int
    hits: tuple[int, int]
    sizes: tuple[int, int]
    strength: float  # the gap in standard errors, on all the rows
    is_clear: bool
    doubt: str | None  # what explains away a difference that looks clear: REPEATS, or a column

    @property
    def shares(self) -> tuple[float, float]:
        return self.hits[0] / max(self.sizes[0], 1), self.hits[1] / max(self.sizes[1], 1)

    @property
    def is_higher(self) -> bool:
        return self.shares[1] > self.shares[0]


@dataclass(frozen=True)
class _Tally:
    """Each array is by pair, stratum and outcome."""

    base_hits: Floats
    base: Floats
    hits: Floats
    size: Floats

    @classmethod
    def of(cls, outcomes: np.ndarray, bins: Rows, strata: Rows, sides: Floats) -> _Tally:
        shape = (sides.shape[2], strata.max(initial=0) + 1)
        cells, length = np.ravel_multi_index((bins, strata), shape), shape[0] * shape[1]
        counts = [
            np.bincount(chosen, minlength=length)
            for chosen in (cells, *(cells[o] for o in outcomes))
        ]
        base, other = np.tensordot(sides, np.stack(counts, axis=1).reshape(*shape, -1), 1)
        return cls(base[..., 1:], base[..., :1], other[..., 1:], other[..., :1])

    def strength(self) -> Floats:
        """Cochran, Mantel and Haenszel's statistic, with its sign, corrected for continuity."""
        rows, hits = np.maximum(self.base + self.size, 1), self.base_hits + self.hits
        excess = (self.hits - self.size * hits / rows).sum(axis=1)
        spread = self.base * self.size * hits * (rows - hits) / rows**2 / np.maximum(rows - 1, 1)
        beyond = np.sign(excess) * np.maximum(np.abs(excess) - 0.5, 0)
        return np.asarray(beyond / np.sqrt(spread.sum(axis=1) + 1e-12))

    def exact(self, higher: np.ndarray) -> Floats:
        """Fisher's test, for a tally of one stratum."""
        rows, hits = (self.base + self.size)[:, 0], (self.base_hits + self.hits)[:, 0]
        seen = np.where(higher, self.base_hits[:, 0], self.hits[:, 0])  # on the lower side
        chances = hypergeom.cdf(
            seen, rows, hits, np.where(higher, self.base[:, 0], self.size[:, 0])
        )
        return np.asarray(np.nan_to_num(2 * chances, nan=1))


def contrasts(
    outcomes: np.ndarray,
    bins: Rows,
    pairs: Sequence[Pair],
    marks: Rows,
    mixes: Mapping[str, Rows],
    families: int = 1,
) -> list[Contrast]:
    """`outcomes` has a line of true or false for each outcome; the rest, a number for each row.

    Rows in bin -1 are left out. `families` is how many such calls share the 5% chance of error.
    """
    kept = bins >= 0
    if not (len(pairs) and len(outcomes) and kept.any()):
        return []
    outcomes, bins, marks = outcomes[:, kept], bins[kept], marks[kept]
    sides = np.zeros((2, len(pairs), max(int(bins.max()), *(max(*a, *b) for a, b in pairs)) + 1))
    for place, (base, other) in enumerate(pairs):
        sides[0, place, base] = sides[1, place, other] = 1
    whole = _Tally.of(outcomes, bins, 0 * bins, sides)
    strength = whole.strength()
    once = ~pd.DataFrame({"bin": bins, "mark": marks}).duplicated().to_numpy()
    checks = {REPEATS: _Tally.of(outcomes[:, once], bins[once], 0 * bins[once], sides)}
    checks |= {name: _Tally.of(outcomes, bins, mix[kept], sides) for name, mix in mixes.items()}
    checked = np.array([2 * norm.sf(t.strength() * np.sign(strength)) for t in checks.values()])
    plain, weakest = whole.exact(strength > 0), checked.max(axis=0)
    looks_clear, is_clear = (
        np.reshape(holm(chances.ravel().tolist()), plain.shape) * families < LEVEL
        for chances in (plain, np.maximum(plain, weakest))
    )
    explained = looks_clear & (weakest > LEVEL)
    return [
        Contrast(
            outcome,
            pair,
            (int(whole.base_hits[pair, 0, outcome]), int(whole.hits[pair, 0, outcome])),
            (int(whole.base[pair, 0, 0]), int(whole.size[pair, 0, 0])),
            abs(float(strength[pair, outcome])),
            bool(is_clear[pair, outcome]),
            list(checks)[checked[:, pair, outcome].argmax()] if explained[pair, outcome] else None,
        )
        for pair, outcome in np.ndindex(plain.shape)
    ]


def shares(hits: np.ndarray, bins: Rows, names: Sequence[str]) -> pd.DataFrame:
    """A line for each bin that has rows, by its number, with Wilson's 95% interval."""
    kept = bins >= 0
    sizes, counts = (np.bincount(bins[rows], minlength=len(names)) for rows in (kept, kept & hits))
    lines = {
        place: (name, size, count, count / size, *np.clip(interval(count / size, size), 0, 1))
        for place, (name, size, count) in enumerate(
            zip(names, sizes.tolist(), counts.tolist(), strict=True)
        )
        if size
    }
    columns = ["Name", "Comments", "Count", "Share", "Low", "High"]
    table = pd.DataFrame(lines.values(), list(lines), columns)
    return table.assign(Note=np.where(table["Comments"] < SMALL_GROUP, "few comments", ""))
