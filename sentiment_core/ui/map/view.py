"""What every part of the Map page is drawn from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import streamlit as st

from sentiment_core.data.dataset import classes_of
from sentiment_core.data.excel import Lines
from sentiment_core.data.table import Table
from sentiment_core.insights.terms import TermCounts
from sentiment_core.jobs.run import Run
from sentiment_core.palette import PURPLE
from sentiment_core.ui import charts, preparing, words
from sentiment_core.ui.clouds import cloud
from sentiment_core.ui.map.state import OpenThemes
from sentiment_core.ui.tables import download_button
from sentiment_core.ui.text_list import clickable, how_many
from sentiment_core.workflows.scoring import scored_table
from sentiment_core.workflows.summary import labels_of, summarise, summary_with_themes

_COUNTED_ROWS = 3_000  # a side, for a word cloud


@dataclass(frozen=True, eq=False)
class View:
    table: Table
    answers: pd.DataFrame
    themes: OpenThemes
    model: str
    scoring: Run

    @property
    def texts(self) -> pd.Series:
        return self.table.frame[self.table.text_column]

    @property
    def labels(self) -> list[str]:
        return labels_of(self.answers)

    @cached_property
    def known(self) -> pd.Series:
        """The file's own label for each row; blank where it has none."""
        return classes_of(self.table, preparing.preparation(self.themes.reading).labels)

    def scored(self, added: pd.DataFrame | None = None) -> pd.DataFrame:
        added = self.themes.themed.columns if added is None else added
        return scored_table(self.table, [self.table.text_column], self.answers, added)

    def summary_lines(self) -> Lines:
        return summary_with_themes(self.answers, self.model, self.themes.themed.columns)


@st.cache_resource(max_entries=8, show_spinner=False)
def _terms(key: str, rows: np.ndarray, _texts: pd.Series) -> TermCounts:
    sides = {"these": _texts.iloc[rows], "others": _texts.drop(index=rows)}
    some = {n: t.sample(min(len(t), _COUNTED_ROWS), random_state=0) for n, t in sides.items()}
    groups = [name for name, texts in some.items() for _ in texts]
    return TermCounts.of(pd.concat(some.values()).tolist(), groups)


def open_rows(view: View, rows: np.ndarray, title: str, key: str) -> None:
    """Some rows: their words, their answers, and a list of them to explain or download."""
    answers, themed = view.answers.iloc[rows], view.themes.themed
    found = summarise(answers)
    with st.container(border=True):
        words.subtitle(f"{title}. {found.headline}" if len(rows) > 1 else f"{title}.")
        if len(rows) > 1:
            left, right = st.columns(2, gap="large")
            with left:
                cloud(_terms(str(view.themes.atlas.folder), rows, view.texts), "these", PURPLE, key)
            with right:
                if found.scored:
                    charts.label_counts(found.counts, f"Answers, {key}")
        listing = pd.DataFrame(
            {
                "Comment": view.texts.iloc[rows],
                "Answer": answers["prediction"],
                "Theme": themed.groups.iloc[rows],
                "Row": rows + 1,
            }
        )
        words.aside(how_many(listing))
        clickable(listing, f"rows {key} {hash(rows.tobytes())}", "The chosen comments")
        download_button(
            "Download these comments",
            lambda: view.scored().iloc[rows],
            "Chosen comments",
            key=f"get {key}",
            rows=len(rows),
        )
