"""A set of themes: found in one file, changed by its reader, and applied to any other."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sentiment_core.data.splits import Rows
from sentiment_core.errors import LensError
from sentiment_core.maps.projection import Points

NO_THEME = -1
_ROWS_A_CENTRE, _MOST_CENTRES, _ROWS_AT_ONCE = 15, 25, 10_000
_FITS, _FITS_ELSEWHERE = 0.42, (0.36, 0.65)  # bounds on the likeness that is asked of a row
_DESCRIBED_FITS, _DESCRIBED_LEAD = 0.45, 0.1
_LONGEST_NAME = 80


def unit(vectors: np.ndarray) -> Points:
    rows = np.asarray(vectors, dtype=np.float32)
    return np.asarray(rows / (np.linalg.norm(rows, axis=-1, keepdims=True) + 1e-9))


@dataclass(frozen=True, eq=False)
class Theme:
    name: str  # empty once removed: its rows then have no theme, and join no other
    centres: Points
    described: int = 0  # how many of the first centres come from the user's own words


@dataclass(frozen=True, eq=False)
class ThemeSet:
    encoder: str
    themes: tuple[Theme, ...]
    usual_likeness: float  # nineteen in twenty of its own file's rows are more like a centre

    @property
    def names(self) -> list[str]:
        return [theme.name for theme in self.themes if theme.name]

    def assign(self, vectors: np.ndarray, strict: bool = False, floor: float = 0) -> Rows:
        """Each row's theme, by place. `strict` is for another file, where a poor fit is news."""
        found = np.full(len(vectors), NO_THEME)
        if not self.themes:
            return found
        centres = np.vstack([theme.centres for theme in self.themes])
        owner = np.repeat(range(len(self.themes)), [len(theme.centres) for theme in self.themes])
        described = np.concatenate([np.arange(len(t.centres)) < t.described for t in self.themes])
        least = (
            np.clip(self.usual_likeness, *_FITS_ELSEWHERE)
            if strict
            else min(self.usual_likeness, _FITS)
        )
        for start in range(0, len(vectors), _ROWS_AT_ONCE):
            likeness = unit(vectors[start : start + _ROWS_AT_ONCE]) @ centres.T
            fits = likeness >= np.where(described, _DESCRIBED_FITS, max(least, floor))
            # What the user asked for comes before what was found, unless it fits far worse.
            best = np.where(fits, likeness + described * _DESCRIBED_LEAD, -1).argmax(axis=1)
            found[start : start + len(best)] = np.where(fits.any(axis=1), owner[best], NO_THEME)
        return found

    def _checked(self, name: str, replacing: Sequence[str] = ()) -> str:
        name = " ".join(name.split())
        if not 0 < len(name) <= _LONGEST_NAME:
            raise LensError(f"A theme's name must have 1 to {_LONGEST_NAME} characters.")
        if name.casefold() in [other.casefold() for other in self.names if other not in replacing]:
            raise LensError(
                f"There is already a theme called “{name}”. Merge them, or choose another name."
            )
        return name

    def merged(self, names: Sequence[str], name: str) -> ThemeSet:
        """With one name, this renames."""
        parts = [theme for theme in self.themes if theme.name in names]
        centres = [t.centres[: t.described] for t in parts] + [
            t.centres[t.described :] for t in parts
        ]
        whole = Theme(
            self._checked(name, names), np.vstack(centres), sum(t.described for t in parts)
        )
        return replace(self, themes=(whole, *(t for t in self.themes if t.name not in names)))

    def without(self, names: Sequence[str]) -> ThemeSet:
        """A described theme gives its rows back."""
        kept = [t for t in self.themes if t.name not in names or t.described < len(t.centres)]
        return replace(
            self, themes=tuple(replace(t, name="") if t.name in names else t for t in kept)
        )

    def with_described(self, name: str, description: Points, vectors: np.ndarray) -> ThemeSet:
        """A description is short, so it is drawn halfway towards the rows that are most like it."""
        rows = unit(vectors)
        likeness = rows @ description
        nearest = [row for row in np.argsort(-likeness)[:8] if likeness[row] >= _DESCRIBED_FITS]
        centre = unit(description + rows[nearest].mean(axis=0)) if nearest else description
        return replace(self, themes=(*self.themes, Theme(self._checked(name), centre[None], 1)))


def from_clusters(
    encoder: str, vectors: Points, layout: Points, clusters: Rows, names: Sequence[str]
) -> ThemeSet:
    """A theme is seldom round, so it keeps a centre for each of its parts."""
    from sklearn.cluster import KMeans

    themes, likeness = [], np.ones(len(vectors))
    for number, name in enumerate(names):
        rows = np.flatnonzero(clusters == number)
        distinct = len(np.unique(layout[rows], axis=0))
        count = min(math.ceil(distinct / _ROWS_A_CENTRE), _MOST_CENTRES)
        part_of = KMeans(count, n_init=1, random_state=0).fit_predict(layout[rows])
        sums = np.array([vectors[rows[part_of == part]].sum(axis=0) for part in range(count)])
        # Each row is judged by a centre made without it, as a row of another file would be.
        likeness[rows] = (unit(sums[part_of] - vectors[rows]) * vectors[rows]).sum(axis=1)
        themes.append(Theme(name, unit(sums)))
    return ThemeSet(encoder, tuple(themes), float(np.quantile(likeness, 0.05)))
