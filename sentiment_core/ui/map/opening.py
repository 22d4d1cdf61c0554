"""Get a file scored and mapped, with a rough map to look at meanwhile."""

from pathlib import Path

import pandas as pd
import streamlit as st

from sentiment_core.data.table import Table
from sentiment_core.errors import LensError
from sentiment_core.jobs import worker
from sentiment_core.jobs.map import is_small
from sentiment_core.jobs.score import is_short, scoring_run
from sentiment_core.maps.grouping import COUNTS
from sentiment_core.maps.projection import project
from sentiment_core.maps.theme_store import SavedThemes
from sentiment_core.models import DEFAULT_ENCODER
from sentiment_core.ui import models, results, runs, words
from sentiment_core.ui.map import plot
from sentiment_core.ui.map.state import OpenThemes, main_run
from sentiment_core.ui.map.view import View
from sentiment_core.ui.reading import Reading
from sentiment_core.workflows.atlas import meanings

_ROUGH_ROWS = 400


def open_view(reading: Reading, table: Table, whole: bool = False) -> View | None:
    """With `whole`, the themes are of every comment, even if the map shows complaints only."""
    workspace, columns = reading.workspace, [table.text_column]
    model, run = models.current_model(workspace), main_run(reading, table)
    scoring = scoring_run(workspace, reading.file.id, table, columns, model)
    short, small = is_short(table, columns, model), is_small(workspace, table)
    for each, is_quick in ((scoring, short), (run, small)):
        if not each.begun:
            worker.start(each, is_quick)
    if not (runs.finished(scoring, short) and runs.finished(run, small, other_model=False)):
        if not (whole or small) and (run.status().active or scoring.status().active):
            _rough_map(run.folder, table)
        return None
    answers = results.cached_answers(scoring.folder)
    return View(
        table, answers, OpenThemes(reading, run, answers["prediction"], whole), model, scoring
    )


@st.cache_resource(max_entries=2, show_spinner="Drawing a first sketch")
def _sketch(folder: Path, _table: Table) -> pd.DataFrame:
    texts = _table.frame[_table.text_column]
    texts = texts[texts.str.strip() != ""]
    texts = texts.sample(min(len(texts), _ROUGH_ROWS), random_state=0).str.slice(0, 300)
    x, y = project(meanings(DEFAULT_ENCODER, texts.tolist()), "pca").T
    return pd.DataFrame({"x": x, "y": y, "hover": plot.hover_texts(texts)}, texts.index)


def _rough_map(folder: Path, table: Table) -> None:
    try:
        spots = _sketch(folder, table)
    except LensError:  # the run will say what is wrong
        return
    words.aside(f"A rough sketch of {len(spots)} comments, by PCA, until the map is ready.")
    plot.draw(plot.Picture(spots, pd.Series("Comments", spots.index)), "sketch")


def theme_controls(themes: OpenThemes) -> None:
    reading, titles = themes.reading, SavedThemes(themes.reading.workspace).titles()
    row = st.container(horizontal=True, vertical_alignment="center", gap="medium")
    row.select_slider(
        "Fewer or more themes",
        COUNTS,
        format_func=lambda count: f"aim for {count}",
        width=340,
        disabled=bool(themes.saved_title),
        **reading.bound("theme count", themes.grouping.count),
    )
    if themes.complaints.any():
        row.toggle(
            "Complaints only",
            help="Looks for themes in the comments that the model calls negative.",
            **reading.bound("complaints only", themes.among is not None),
        )
    if titles:
        row.selectbox(
            "Themes to use",
            ["", *titles],
            format_func=lambda title: title or "Those found in this file",
            width=340,
            **reading.bound(
                "saved themes", themes.saved_title if themes.saved_title in titles else ""
            ),
        )
    words.aside(themes.changes_elsewhere)
