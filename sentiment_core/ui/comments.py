"""The table of scored comments: search it, filter it, and click a row to explain it."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from sentiment_core.models.classifier import UNSURE_BELOW
from sentiment_core.palette import colours
from sentiment_core.ui import text_list, words
from sentiment_core.ui.tables import download_button
from sentiment_core.workflows.rows import matching


@st.fragment
def comment_table(
    rows: pd.DataFrame, labels: list[str], run_id: str, scored: Callable[[], pd.DataFrame]
) -> None:
    st.subheader("The comments", anchor=False)
    found = _filtered(rows, labels, run_id)
    if found.empty:
        words.notice("No comment matches. Clear the search or the filters to see them all.")
        return
    words.aside(text_list.how_many(found))
    shown, config = found.head(text_list.SHOWN_ROWS), st.column_config
    text_list.clickable(
        shown.assign(Answer=[[answer] if answer else [] for answer in shown["Answer"]]),
        "comments",
        "The scored comments",
        column_order=["Answer", "Comment", *shown.columns[2:]],
        column_config={
            "Answer": config.MultiselectColumn(
                options=labels, color=list(colours(labels).values()), width=95
            ),
            "Comment": text_list.comment_column(480 if rows.shape[1] > 5 else 660),
            "Note": config.TextColumn(width=115),
        },
    )
    if len(found) < len(rows):
        download_button(
            "Download these comments",
            lambda: scored().iloc[found["Row"].unique() - 1],
            "Chosen comments",
            rows=len(found),
        )


def _filtered(rows: pd.DataFrame, labels: list[str], run_id: str) -> pd.DataFrame:
    left, middle, right = st.columns([3, 3, 2], vertical_alignment="bottom")
    search = left.text_input(
        "Search", type="search", live=True, key=f"search {run_id}", persist_state="session"
    )
    wanted = middle.multiselect(
        "Answers",
        [*labels, ""] if (rows["Answer"] == "").any() else labels,
        format_func=lambda label: label or "not scored",
        placeholder="All",
        key=f"labels {run_id}",
        persist_state="session",
    )
    unsure = right.toggle(
        "Only unsure",
        help=f"The model gives its answer less than a {UNSURE_BELOW:.0%} chance of being right.",
        key=f"unsure {run_id}",
        persist_state="session",
    )
    if "Question" in rows:
        questions = rows["Question"].cat.categories
        question = st.selectbox(
            "Question",
            questions,
            None,
            placeholder="All",
            key=f"question {run_id}",
            persist_state="session",
        )
        rows = rows[rows["Question"] == question] if question else rows
    sarcastic = "Sarcasm" in rows and right.toggle(
        "Only possible sarcasm", key=f"sarcastic {run_id}"
    )
    return matching(rows, search, wanted, unsure, sarcastic)
