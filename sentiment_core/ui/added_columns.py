"""Columns that the user can add to a scored file: key words, emotion and sarcasm."""

from pathlib import Path

import pandas as pd
import streamlit as st

from sentiment_core.data.table import Table
from sentiment_core.jobs.key_words import key_words_run, read_key_words
from sentiment_core.jobs.run import Run
from sentiment_core.jobs.score import is_short, scoring_run
from sentiment_core.models.starters import EMOTION_MODEL, SARCASM_MODEL
from sentiment_core.ui import results, runs, words
from sentiment_core.ui.reading import Reading
from sentiment_core.wording import counted, listed, percent
from sentiment_core.workflows.extras import extra_column

_OFFERS = {
    EMOTION_MODEL: (
        "Add each row's emotion",
        "Anger, disgust, fear, joy, sadness, surprise or none.",
    ),
    SARCASM_MODEL: ("Flag possible sarcasm", "A prompt to read the comment. It changes no answer."),
}


@st.cache_resource(max_entries=3, show_spinner=False)
def cached_key_words(folder: Path) -> pd.Series:
    return read_key_words(Run(folder))


def with_key_words(scoring: Run, short: bool) -> Run | None:
    """The run that found them; until it is done, its progress is drawn."""
    run = key_words_run(scoring)
    return run if runs.finished(run, short, other_model=False) else None


def _is_wanted(reading: Reading, name: str, title: str, help: str) -> bool:
    return st.toggle(title, help=help, **reading.bound(name, reading.corrections.get(name, False)))


def offer_key_words(reading: Reading, scoring: Run, short: bool) -> pd.Series | None:
    about = "A quick estimate of the words behind each answer. Explain gives a surer one."
    wanted = _is_wanted(reading, "key words", "Add each row's key words", about)
    run = with_key_words(scoring, short) if wanted else None
    return cached_key_words(run.folder) if run else None


def offer_extra(reading: Reading, table: Table, model: str) -> pd.Series | None:
    title, about = _OFFERS[model]
    about += f" For this file, {results.workload(reading, table).in_full(model)}."
    if not _is_wanted(reading, f"add {model}", title, about):
        return None
    columns = reading.text_columns(table)
    run = scoring_run(reading.workspace, reading.file.id, table, columns, model)
    if not runs.finished(run, is_short(table, columns, model), other_model=False):
        return None
    column = extra_column(model, results.cached_answers(run.folder))
    counts = column[column != ""].value_counts()
    if model == SARCASM_MODEL:
        words.aside(f"{counted(counts.sum(), 'comment')} may be sarcastic: see the table below.")
    elif len(counts):
        shares = [f"{percent(n / counts.sum())} {name}" for name, n in counts.head(4).items()]
        words.aside(f"Commonest: {listed(shares)}.")
    return column
