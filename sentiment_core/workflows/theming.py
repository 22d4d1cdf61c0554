"""Find a file's themes, and say what each holds."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from sentiment_core.data.splits import Rows
from sentiment_core.errors import LensError
from sentiment_core.maps.clustering import cluster
from sentiment_core.maps.grouping import Grouping
from sentiment_core.maps.naming import names_for
from sentiment_core.maps.themes import NO_THEME, ThemeSet, from_clusters, unit
from sentiment_core.wording import counted, percent, quoted
from sentiment_core.workflows.atlas import HAS_CONTENT, NO_CONTENT, OTHER_LANGUAGE, Atlas

EMPTY, FOREIGN, UNTHEMED, NEW = "(no content)", "(another language)", "(no theme)", "(possibly new)"
GENERAL = "General remarks"
_QUOTES, _CANDIDATES = 3, 2_000


def cluster_names(atlas: Atlas, texts: Rows, clusters: Rows) -> list[str]:
    written = atlas.texts.iloc[texts]
    for phrase in atlas.noise.boilerplate:
        written = written.str.replace(phrase, ". ", regex=False)
    vectors = unit(atlas.vectors[texts])
    return names_for(written.tolist(), vectors, clusters, atlas.noise, atlas.embed)


def find_themes(atlas: Atlas, grouping: Grouping, among: np.ndarray | None = None) -> ThemeSet:
    """`among` marks the rows to look in; by default, all."""
    chosen = np.ones(len(atlas.themed), dtype=bool)
    if among is not None:
        chosen = np.isin(atlas.themed, atlas.text_of_row[among])
    if not chosen.any():
        return ThemeSet(atlas.encoder, (), 0)
    texts, layout = atlas.themed[chosen], atlas.layout[chosen]
    clusters = cluster(layout, grouping)
    # Clusters with no subject of their own become one theme, which says so.
    pooled, names = pd.factorize(
        pd.Series(cluster_names(atlas, texts, clusters)).replace("", GENERAL)
    )
    clusters = pooled[clusters]
    return from_clusters(atlas.encoder, unit(atlas.vectors[texts]), layout, clusters, names)


@dataclass(frozen=True, eq=False)
class Themed:
    """A file's rows under one set of themes."""

    atlas: Atlas
    themes: ThemeSet
    from_elsewhere: bool = False
    among: np.ndarray | None = None

    @cached_property
    def groups(self) -> pd.Series:
        """Each row's theme, or in brackets why it has none; blank for a row that is left out."""
        atlas = self.atlas
        if atlas.encoder != self.themes.encoder:
            raise LensError(
                "These themes were found in a file of another language, and do not fit."
            )
        found = self.themes.assign(atlas.vectors, self.from_elsewhere)
        names = np.array(
            [*(theme.name or UNTHEMED for theme in self.themes.themes), ""], dtype=object
        )
        names[NO_THEME] = NEW if self.from_elsewhere else UNTHEMED
        kinds = [atlas.kinds == kind for kind in (HAS_CONTENT, NO_CONTENT, OTHER_LANGUAGE)]
        by_text = np.select(kinds, [names[found], EMPTY, FOREIGN], "")
        rows = pd.Series(np.append(by_text, "")[atlas.text_of_row], dtype=str)
        return rows if self.among is None else rows.where(self.among, "")

    @property
    def column(self) -> pd.Series:
        return self.groups.where(self.groups.isin(self.themes.names), "").rename("theme")

    @cached_property
    def counts(self) -> pd.Series:
        """The themes that have rows, the largest first and the general remarks last."""
        counts = self.groups.value_counts()
        names = counts.index.intersection(self.themes.names)
        return counts[sorted(names, key=lambda name: (name == GENERAL, -counts[name], name))]

    @property
    def total(self) -> int:
        return int((self.groups != "").sum())

    @property
    def set_apart(self) -> str:
        reasons = {
            EMPTY: "with no subject, such as “good” or “N/A”",
            FOREIGN: "in another language, or unreadable",
            UNTHEMED: "with no theme",
            NEW: "fitting none of the saved themes, and so possibly new",
        }
        sizes = self.groups.value_counts()
        parts = [
            f"{sizes[group]:,} {reason}" for group, reason in reasons.items() if group in sizes
        ]
        return f"Set apart: {'; '.join(parts)}." if parts else ""

    def headline(self, answers: pd.Series | None = None) -> str:
        noun = "comment" if self.among is None else "complaint"
        if self.counts.empty:
            return f"No theme was found in {counted(self.total, noun)}."
        said = (
            f"{counted(len(self.counts), 'theme')} in {counted(self.total, noun)}. The largest is "
            f"{quoted(self.counts.index[0])} ({percent(self.counts.iloc[0] / self.total)})."
        )
        if answers is None or self.among is not None:
            return said
        angry = (
            self.column[answers.str.lower() == "negative"]
            .value_counts()
            .drop(["", GENERAL], errors="ignore")
        )
        return (
            f"{said} {quoted(angry.index[0])} has the most complaints ({angry.iloc[0]:,})."
            if len(angry)
            else said
        )

    def quotes(self, group: str) -> list[str]:
        """Typical texts of a readable length, which do not repeat each other."""
        atlas = self.atlas
        texts = np.unique(atlas.text_of_row[(self.groups == group).to_numpy()])[:_CANDIDATES]
        vectors, lengths = unit(atlas.vectors[texts]), atlas.texts.iloc[texts].str.len().to_numpy()
        worth = (
            vectors @ unit(vectors.mean(axis=0)) - 0.25 * (lengths < 25) - 0.15 * (lengths > 200)
        )
        picked: list[int] = []
        for _ in range(min(_QUOTES, len(texts))):
            repeats = (vectors @ vectors[picked].T).max(axis=1, initial=0)
            picked.append(
                int(
                    np.where(np.isin(range(len(texts)), picked), -9, worth - 0.4 * repeats).argmax()
                )
            )
        return list(atlas.texts.iloc[texts[picked]])

    def mix(self, answers: pd.Series, labels: list[str]) -> pd.DataFrame:
        """One row a group, one column an answer."""
        return pd.crosstab(self.groups, answers).reindex(columns=labels, fill_value=0)

    def table(self, mix: pd.DataFrame | None = None) -> pd.DataFrame:
        lines = [
            {
                "Theme": name,
                "Comments": count,
                "Share": round(count / self.total, 4),
                **({} if mix is None else mix.loc[name].add_prefix("Answered ").to_dict()),
                **{f"Quote {number}": text for number, text in enumerate(self.quotes(name), 1)},
            }
            for name, count in self.counts.items()
        ]
        return pd.DataFrame(lines)
