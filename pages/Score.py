"""Score the open file, and show what it says."""

from functools import partial
from pathlib import PurePath

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from sentiment_core.data.table import Table
from sentiment_core.jobs.run import Run
from sentiment_core.jobs.score import is_short, scoring_run
from sentiment_core.ui import comments, frame, models, results, runs, tables
from sentiment_core.ui import reading as how
from sentiment_core.ui.added_columns import offer_extra, offer_key_words
from sentiment_core.ui.map.state import offer_themes
from sentiment_core.workflows.extras import EXTRAS
from sentiment_core.workflows.rows import comment_rows
from sentiment_core.workflows.scoring import scored_table
from sentiment_core.workflows.summary import summary_with_themes


def added(
    reading: how.Reading, table: Table, run: Run, model: str
) -> tuple[pd.DataFrame, pd.DataFrame | None]:
    """The answers with the columns that the user has switched on, and the themes."""
    answers, (first, second, *others) = results.cached_answers(run.folder), st.columns(4)
    with first:
        themes = offer_themes(reading, table, answers["prediction"][: len(table.frame)])
    with second:
        columns = [offer_key_words(reading, run, is_short(table, run.settings["columns"], model))]
    for place, extra in zip(others, EXTRAS, strict=True):
        with place:
            columns.append(offer_extra(reading, table, extra))
    return pd.concat([answers, *(each for each in columns if each is not None)], axis=1), themes


def show_scores(reading: how.Reading, table: Table, model: str, below: DeltaGenerator) -> None:
    file, columns = reading.file, reading.text_columns(table)
    run = scoring_run(reading.workspace, file.id, table, columns, model)
    runs.stop_superseded(run)
    if not runs.finished(run, is_short(table, columns, model)):
        return
    found = results.overview(table, run, model)
    results.advise(reading, table, run, model)
    answers, themes = added(reading, table, run, model)
    scored = partial(scored_table, table, columns, answers, themes)
    with st.container(horizontal=True, vertical_alignment="center"):
        name, summary = (
            f"{PurePath(file.name).stem} scored",
            partial(summary_with_themes, answers, model, themes),
        )
        tables.download_buttons(scored, name, len(table.frame), table.headers, summary)
        st.page_link(frame.INSIGHTS, label="Next: see the findings", icon=":material/lightbulb:")
    with below:
        if found.scored:
            results.breakdowns(reading, table, run, found)
        rows = comment_rows(table, columns, answers, themes)
        comments.comment_table(rows, list(found.counts), run.folder.name, scored)


with frame.page("Score", "") as workspace:
    if opened := how.open_table(workspace):
        reading, table = opened
        how.show_source(reading, table, reading.text_columns(table))
        top, settings, below = st.container(), st.container(), st.container()
        with top, models.way_back_to_default(workspace):
            show_scores(reading, table, models.current_model(workspace), below)
        with settings:
            how.offer_all_questions(reading, table)
            with st.expander("Preview the file, or change the columns or the model"):
                models.pick_model(workspace, workload=results.workload(reading, table))
                how.preview(reading, table, several=True)
