"""Get a file scored, themed and read by clause, and hold what the page is drawn from."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pandas as pd
import streamlit as st

from sentiment_core.data.splits import Rows
from sentiment_core.data.table import Table
from sentiment_core.files import digest_of
from sentiment_core.insights.groups import group_columns
from sentiment_core.jobs.clauses import clauses_run, read_clauses
from sentiment_core.jobs.run import Run
from sentiment_core.jobs.score import is_short
from sentiment_core.ui import results, runs, words
from sentiment_core.ui.map.opening import open_view
from sentiment_core.ui.map.view import View
from sentiment_core.ui.reading import Reading
from sentiment_core.workflows.checking import Check, OwnLabels
from sentiment_core.workflows.insights import Insights


@st.cache_resource(max_entries=4, show_spinner=False)
def _group_columns(key: str, _table: Table) -> list[str]:
    return group_columns(_table)


@st.cache_resource(max_entries=4, show_spinner="Working out the findings")
def _insights(key: str, clauses: Path, mixes: list[str], unit: str, _view: View) -> Insights:
    mixed = read_clauses(Run(clauses))
    found = Insights(_view.table, _view.answers, _view.themes.themed, mixed, mixes, unit)
    _ = found.sections
    return found


@dataclass(frozen=True, eq=False)
class Opened:
    view: View
    clauses: Run

    @property
    def reading(self) -> Reading:
        return self.view.themes.reading

    @cached_property
    def _table_key(self) -> str:
        table = self.view.table
        roles = [table.date_column, table.rating_column, table.day_first]
        return digest_of([str(self.clauses.folder), roles])

    @property
    def mixes(self) -> list[str]:
        usual = _group_columns(self._table_key, self.view.table)
        return list(self.reading.corrections.get("allow for", usual))

    @property
    def unit(self) -> str:
        return self.reading.corrections.get("period") or ""

    @cached_property
    def key(self) -> str:
        return digest_of([self._table_key, self.view.themes.key, self.mixes, self.unit])

    @cached_property
    def found(self) -> Insights:
        return _insights(self.key, self.clauses.folder, self.mixes, self.unit, self.view)

    @property
    def own_labels(self) -> OwnLabels:
        reading, view = self.reading, self.view
        return OwnLabels.of(reading.workspace, reading.file.id, view.table, view.labels)

    def check(self) -> Check:
        view = self.view
        return Check(self.own_labels, view.texts, view.answers, view.scoring.settings["model"])

    def listing(self, rows: Rows) -> pd.DataFrame:
        found = self.found.comments.rows.loc[rows]
        names = {"text": "Comment", "answer": "Answer", "theme": "Theme"}
        return pd.DataFrame(found.rename(columns=names).assign(Row=found.index + 1))


def open_insights(reading: Reading, table: Table) -> Opened | None:
    if not (view := open_view(reading, table, whole=True)):
        return None
    if (view.answers["prediction"] == "").all():
        words.headline("No comment could be scored.")
        results.advise(reading, table, view.scoring, view.model)
        return None
    run = clauses_run(view.scoring, view.themes.run)
    short = is_short(table, [table.text_column], view.model)
    return Opened(view, run) if runs.finished(run, short) else None
