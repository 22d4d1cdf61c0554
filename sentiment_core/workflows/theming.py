"""Find a file's themes, and say what each holds."""

from contextlib import suppress
from dataclasses import astuple, dataclass
from functools import cache, cached_property, partial

import numpy as np
import pandas as pd

from sentiment_core.data.splits import Rows
from sentiment_core.errors import LensError
from sentiment_core.files import digest_of
from sentiment_core.maps.clustering import cluster
from sentiment_core.maps.grouping import Grouping
from sentiment_core.maps.naming import names_for
from sentiment_core.maps.stock_names import StockNames
from sentiment_core.maps.theme_store import read_themes, write_themes
from sentiment_core.maps.themes import NO_THEME, ThemeSet, from_clusters, unit
from sentiment_core.wording import counted, percent, quoted
from sentiment_core.workflows.atlas import HAS_CONTENT, NO_CONTENT, OTHER_LANGUAGE, Atlas, meanings

EMPTY, FOREIGN, UNTHEMED, NEW = "(no subject)", "(unknown words)", "(no theme)", "(possibly new)"
GENERAL = "General remarks"
ANSWERED = "Answered "
_QUOTES, _CANDIDATES, _FEW_TEXTS, _MUCH_IS_NEW = 3, 2_000, 30, 0.2


@cache
def _stock_names(encoder: str) -> StockNames:
    return StockNames.read(partial(meanings, encoder))


def cluster_names(atlas: Atlas, texts: Rows, clusters: Rows) -> list[str]:
    written = atlas.texts.iloc[texts]
    for phrase in atlas.noise.boilerplate:
        written = written.str.replace(phrase, ". ", regex=False)
    vectors = unit(atlas.vectors[texts])
    return names_for(written.tolist(), vectors, clusters, atlas.noise, _stock_names(atlas.encoder))


def find_themes(atlas: Atlas, grouping: Grouping, among: np.ndarray | None = None) -> ThemeSet:
    """`among` marks the rows to look in; by default, all. The result is kept with the atlas."""
    rows = None if among is None else np.packbits(among).tobytes().hex()
    kept = atlas.folder / f"found {digest_of([astuple(grouping), rows])}.safetensors"
    with suppress(LensError):
        return read_themes(kept)[0]
    write_themes(themes := _found(atlas, grouping, among), kept)
    return themes


def _found(atlas: Atlas, grouping: Grouping, among: np.ndarray | None) -> ThemeSet:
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

    def group_of(self, text: str) -> str:
        if not self.atlas.noise.subjects([text])[0]:
            return EMPTY
        place = self.themes.assign(self.atlas.embed_subjects([text]), self.from_elsewhere)[0]
        return (self.themes.themes[place].name if place != NO_THEME else "") or UNTHEMED

    @property
    def column(self) -> pd.Series:
        return self.groups.where(self.groups.isin(self.themes.names), "").rename("theme")

    @property
    def columns(self) -> pd.DataFrame:
        """The theme, and why a row has none."""
        why = self.groups.where(self.column == "", "").str.strip("()")
        if self.among is not None:
            why = why.where(self.among, "not a complaint")
        return pd.concat([self.column, why.rename("why no theme")], axis=1)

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
            FOREIGN: "in another language, or of unknown words",
            UNTHEMED: "with no theme",
            NEW: "fitting none of the saved themes, and so possibly new",
        }
        sizes = self.groups.value_counts()
        parts = [
            f"{sizes[group]:,} {reason}" for group, reason in reasons.items() if group in sizes
        ]
        blank = int((self.atlas.text_of_row < 0).sum())
        parts += [f"{blank:,} blank, which are not counted"] * bool(blank and self.among is None)
        return f"Set apart: {'; '.join(parts)}." if parts else ""

    @property
    def warning(self) -> str:
        new, themed = int((self.groups == NEW).sum()), int(self.counts.sum())
        if new > _MUCH_IS_NEW * (new + themed):
            return (
                f"{percent(new / (new + themed))} of the comments with a subject fit none of these "
                "themes. This file may be about other things, and then the matches are poor too."
            )
        few = 0 < len(self.atlas.themed) < _FEW_TEXTS and not self.from_elsewhere
        return "There are too few different comments for themes to mean much." if few else ""

    def headline(self) -> str:
        noun = "comment" if self.among is None else "complaint"
        named = self.counts.drop(GENERAL, errors="ignore")
        if named.empty:
            return f"No clear theme was found in {counted(self.total, noun)}."
        general = ", besides general remarks" * (GENERAL in self.counts)
        return (
            f"{counted(len(named), 'theme')} in {counted(self.total, noun)}{general}. The largest "
            f"is {quoted(named.index[0])} ({percent(named.iloc[0] / self.total)})."
        )

    def quotes(
        self, group: str, answers: pd.Series | None = None, among: Rows | None = None
    ) -> list[str]:
        """Typical, readable texts that are unlike each other, with answers in the group's mix."""
        atlas, rows = self.atlas, np.flatnonzero(self.groups == group) if among is None else among
        if not len(rows):
            return []
        texts, firsts = (each[:_CANDIDATES] for each in np.unique(atlas.text_of_row[rows], True))
        said = pd.Series([""] * len(rows) if answers is None else answers.iloc[rows].tolist())
        owed, kinds = said.value_counts(normalize=True) * _QUOTES, said.iloc[firsts]
        vectors, lengths = unit(atlas.vectors[texts]), atlas.texts.iloc[texts].str.len().to_numpy()
        typical = unit(unit(vectors.mean(axis=0)) + atlas.embed([group])[0])
        worth = vectors @ typical - 0.25 * (lengths < 25) - 0.15 * (lengths > 200)
        picked: list[int] = []
        for _ in range(min(_QUOTES, len(texts))):
            repeats = (vectors @ vectors[picked].T).max(axis=1, initial=0)
            merit = worth - 0.4 * repeats + (kinds == owed.idxmax()).to_numpy()
            merit[picked] = -np.inf
            picked.append(int(merit.argmax()))
            owed[kinds.iloc[picked[-1]]] -= 1
        return list(atlas.texts.iloc[texts[picked]])

    def table(self, answers: pd.Series, labels: list[str]) -> pd.DataFrame:
        """A line for each theme, and then for each group that is set apart."""
        sizes = self.groups.value_counts().drop("", errors="ignore")
        mix = pd.crosstab(self.groups, answers).reindex(columns=labels, fill_value=0)
        lines = [
            {
                "Theme": name,
                "Comments": sizes[name],
                "Share": round(sizes[name] / self.total, 4),
                **mix.loc[name].add_prefix(ANSWERED).to_dict(),
                **{f"Quote {n}": text for n, text in enumerate(self.quotes(name, answers), 1)},
            }
            for name in [*self.counts.index, *sizes.index.difference(self.counts.index)]
        ]
        return pd.DataFrame(lines)
