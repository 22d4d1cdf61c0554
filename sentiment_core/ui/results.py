"""A scored file: its answer in a sentence, and its charts."""

from pathlib import Path

import pandas as pd
import streamlit as st

from sentiment_core.data.dates import AmbiguousDatesError
from sentiment_core.data.table import Table
from sentiment_core.jobs.run import Run
from sentiment_core.jobs.score import read_answers
from sentiment_core.jobs.source import layout_of
from sentiment_core.models.starters import DEFAULT_MODEL, STARTERS
from sentiment_core.models.store import seen_by
from sentiment_core.ui import charts, words
from sentiment_core.ui.models import use_for_this_file
from sentiment_core.ui.reading import Reading, ask_date_order
from sentiment_core.ui.tables import download_button
from sentiment_core.wording import quoted
from sentiment_core.workflows import summary
from sentiment_core.workflows.scoring import texts_of
from sentiment_core.workflows.suitability import Advice, advice_for
from sentiment_core.workflows.waiting import Workload


@st.cache_resource(max_entries=5, show_spinner=False)
def cached_answers(folder: Path) -> pd.DataFrame:
    return read_answers(Run(folder))


@st.cache_data(max_entries=10, show_spinner=False)
def _workload(key: object, columns: list[str], _table: Table) -> Workload:
    return Workload.of(texts_of(_table, columns))


def workload(reading: Reading, table: Table) -> Workload:
    return _workload([reading.file.id, layout_of(table)], reading.text_columns(table), table)


@st.cache_data(max_entries=10, show_spinner=False)
def _advice(folder: Path, model: str, _table: Table) -> Advice | None:
    answers, texts = cached_answers(folder), texts_of(_table, Run(folder).settings["columns"])
    return advice_for(model, texts, answers, summary.summarise(answers))


def advise(reading: Reading, table: Table, run: Run, model: str) -> None:
    """Where the file does not suit the model."""
    if model not in STARTERS:  # it may have been chosen for an earlier file
        st.button(
            f"Use the default model here, and not {words.as_plain_label(quoted(model))}",
            icon=":material/swap_horiz:",
            on_click=use_for_this_file,
            args=(reading.workspace, DEFAULT_MODEL),
        )
    if not (advice := _advice(run.folder, model, table)):
        return
    words.notice(advice.sentence)
    if advice.model:
        wait = workload(reading, table).in_full(advice.model)
        with st.container(horizontal=True, vertical_alignment="center"):
            arguments = (reading.workspace, advice.model)
            st.button(
                f"Use {advice.model} for this file", on_click=use_for_this_file, args=arguments
            )
            words.aside(f"{STARTERS[advice.model].purpose}. It takes {wait}.")


@st.cache_data(max_entries=10, show_spinner="Adding up the answers")
def _agreement(folder: Path, label_column: str | None, _table: Table) -> str:
    seen = seen_by(Path(Run(folder).settings["model"]))
    return summary.agreement(_table, cached_answers(folder), seen)


def overview(table: Table, run: Run, model: str) -> summary.Summary:
    found = summary.summarise(cached_answers(run.folder))
    words.headline(found.headline)
    check = _agreement(run.folder, table.label_column, table)
    words.aside(f"Scored by the model “{model}”. {found.caveats} {check}")
    return found


@st.cache_data(max_entries=10, show_spinner=False)
def _by_period(folder: Path, dates: list[object], _table: Table) -> tuple[str, pd.DataFrame]:
    return summary.counts_by_period(_table, cached_answers(folder))


@st.cache_data(max_entries=10, show_spinner=False)
def by_stars(folder: Path, column: str | None, _table: Table) -> pd.DataFrame:
    counts = summary.counts_by_stars(_table, cached_answers(folder)) if column else pd.DataFrame()
    return counts.rename(index="{:.0f} ★".format)


def breakdowns(reading: Reading, table: Table, run: Run, found: summary.Summary) -> None:
    columns = reading.text_columns(table)
    stars = by_stars(run.folder, table.rating_column, table)
    left, right = (st.container(), None) if stars.empty else st.columns(2, gap="large")
    with left:
        st.subheader("All comments", anchor=False)
        charts.label_counts(found.counts, "Comments by answer")
    if right:
        with right:
            st.subheader("By rating", anchor=False)
            charts.shares_by_group(stars, "Answers by rating")
    if len(columns) > 1:
        st.subheader("By question", anchor=False)
        counts = summary.counts_by_question(columns, cached_answers(run.folder))
        charts.shares_under_titles(counts)
        download_button(
            "Download the counts",
            lambda: counts.rename_axis("Question ").reset_index(),
            "Answers by question",
        )
    if table.date_column:
        _over_time(reading, table, run)


def _over_time(reading: Reading, table: Table, run: Run) -> None:
    try:
        period, counts = _by_period(run.folder, [table.date_column, table.day_first], table)
    except AmbiguousDatesError as problem:
        st.subheader("Over time", anchor=False)
        ask_date_order(reading, problem)
        return
    if len(counts) > 1:
        st.subheader(f"By {period}", anchor=False)
        charts.stacked_counts(counts, "Comments over time")
    if table.day_first is not None:
        ask_date_order(reading, None)
