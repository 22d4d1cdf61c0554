"""A map of a file: where each drawn text stands, in one space and by one projection."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from sentiment_core.data.splits import Rows
from sentiment_core.files import save_array
from sentiment_core.maps.clustering import cluster
from sentiment_core.maps.grouping import Grouping
from sentiment_core.maps.projection import Points, place, project
from sentiment_core.maps.themes import unit
from sentiment_core.models.library import load_model
from sentiment_core.training.history import Watcher
from sentiment_core.workflows.atlas import MOST_DRAWN, Atlas
from sentiment_core.workflows.theming import cluster_names

_TEXTS_AT_ONCE, _GOLDEN_ANGLE = 500, 2.39996
_CLOSE_IN_MEANING, _MOST_MATCHES = 0.3, 300


@dataclass(frozen=True, eq=False)
class Map:
    atlas: Atlas
    folder: Path
    model: str = ""  # whose view of the texts it is; with none, it is of what they are about

    @cached_property
    def vectors(self) -> Points:
        kept = self.folder / "vectors.npy"
        return unit(np.load(kept) if self.model else self.atlas.vectors[: self.atlas.drawn])

    @cached_property
    def points(self) -> Points:
        """One for each drawn text."""
        return np.asarray(np.load(self.folder / "points.npy"))

    def build(self, projection: str, watcher: Watcher) -> Map:
        if self.model and not (self.folder / "vectors.npy").exists():
            watcher.stage("Asking the model how it sees each comment")
            model, texts, parts = load_model(self.model), self.atlas.texts[: self.atlas.drawn], []
            for start in range(0, len(texts), _TEXTS_AT_ONCE):
                watcher.progress(start / len(texts))
                parts.append(model.embed(texts[start : start + _TEXTS_AT_ONCE]))
            save_array(np.vstack(parts).astype(np.float32), self.folder / "vectors.npy")
        watcher.stage("Laying out the map")
        save_array(project(self.vectors, projection), self.folder / "points.npy")
        return self

    @cached_property
    def spots(self) -> pd.DataFrame:
        """By row of the table: its text, and its place. Repeats circle their text's point."""
        text_of = pd.Series(self.atlas.text_of_row)
        texts = text_of[text_of.between(0, self.atlas.drawn - 1)]
        texts = texts.sample(min(len(texts), MOST_DRAWN), random_state=0).sort_index()
        copy = texts.groupby(texts).cumcount().to_numpy()
        reach = 0.002 * (np.ptp(self.points, axis=0).max() or 1) * np.sqrt(copy)
        x, y = self.points[texts].T + reach * [
            np.cos(copy * _GOLDEN_ANGLE),
            np.sin(copy * _GOLDEN_ANGLE),
        ]
        return pd.DataFrame({"text": texts, "x": x, "y": y})

    def clusters(self, grouping: Grouping) -> pd.Series:
        """A name for each drawn row, from the clusters of the map itself."""
        found = cluster(self.points, grouping)
        names = cluster_names(self.atlas, np.arange(len(found)), found)
        named = np.array([name or f"Cluster {n}" for n, name in enumerate(names, 1)], dtype=object)
        return pd.Series(named[found[self.spots["text"]]], self.spots.index, dtype=str)

    def placed(self, text: str) -> tuple[Points, Rows]:
        """Where a new text would stand, and a row for each of its nearest neighbours."""
        vector = (
            load_model(self.model).embed([text])
            if self.model
            else self.atlas.embed_subjects([text])
        )
        shown = self.spots["text"].drop_duplicates()
        spots, nearest = place(unit(vector), self.vectors[shown], self.points[shown])
        return spots[0], shown.index[nearest[0]].to_numpy()


def rows_meaning(atlas: Atlas, query: str) -> Rows:
    """The rows closest to `query` in meaning, the closest first."""
    wanted = atlas.embed([query])[0]
    starts = range(0, len(atlas.vectors), MOST_DRAWN)
    likeness = np.concatenate([unit(atlas.vectors[s : s + MOST_DRAWN]) @ wanted for s in starts])
    least = max(_CLOSE_IN_MEANING, np.sort(likeness)[-_MOST_MATCHES:][0])
    by_row = np.append(likeness, -1)[atlas.text_of_row]
    return np.argsort(-by_row, kind="stable")[: (by_row >= least).sum()]


def name_places(spots: pd.DataFrame, groups: pd.Series) -> pd.DataFrame:
    """For each group, the largest first: the point that has most of the others near it."""
    lines = []
    for name in groups.value_counts().index:
        own = spots.loc[groups.index[groups == name][:300], ["x", "y"]].to_numpy()
        gaps = np.linalg.norm(own[:, None] - own, axis=2)
        lines.append((name, *own[np.median(gaps, axis=1).argmin()]))
    return pd.DataFrame(lines, columns=["name", "x", "y"])
