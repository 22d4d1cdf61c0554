"""Score the open file, and show what it says."""

from functools import partial
from pathlib import PurePath

import streamlit as st

from sentiment_core.data.table import Table
from sentiment_core.jobs.score import is_short, scoring_run
from sentiment_core.ui import comments, frame, models, results, runs, tables, words
from sentiment_core.ui import reading as how
from sentiment_core.ui.map.state import offer_themes
from sentiment_core.workflows.rows import comment_rows
from sentiment_core.workflows.scoring import scored_table


def show_scores(reading: how.Reading, table: Table) -> None:
    file, columns = reading.file, reading.text_columns(table)
    words.aside(how.source_line(reading, table, columns))
    top, settings, below = st.container(), st.container(), st.container()
    with settings:
        how.offer_all_questions(reading, table)
        with st.expander("Preview the file, or change the columns or the model"):
            how.preview(reading, table, several=True)
            model = models.pick_model(reading.workspace)
    with top, models.way_back_to_default(reading.workspace):
        run = scoring_run(reading.workspace, file.id, table, columns, model)
        runs.stop_superseded(run)
        if not runs.finished(run, short := is_short(table, columns)):
            return
        found = results.overview(table, run, model)
        left, right = st.columns(2)
        with left:
            answers = results.offer_key_words(reading, run, short)
        with right:
            themes = offer_themes(reading, table, answers["prediction"][: len(table.frame)])
        scored = partial(scored_table, table, columns, answers, themes)
        tables.download_buttons(
            scored,
            f"{PurePath(file.name).stem} scored",
            len(table.frame),
            table.headers,
        )
        with below:
            if found.scored:
                results.breakdowns(reading, table, answers, found)
            rows = comment_rows(table, columns, answers, themes)
            comments.comment_table(rows, list(found.counts), run.folder.name, scored)


with frame.page("Score", "") as workspace:
    if opened := how.open_table(workspace):
        show_scores(*opened)
