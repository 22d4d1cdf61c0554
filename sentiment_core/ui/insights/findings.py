"""Findings in sentences, each with a way to its rows."""

from collections.abc import Sequence
from html import escape

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from sentiment_core.data.cleaning import clean
from sentiment_core.insights.differences import Finding
from sentiment_core.ui import words
from sentiment_core.ui.insights.opening import Opened
from sentiment_core.ui.tables import WRAPPING_ROW, download_button
from sentiment_core.ui.text_list import clickable, comment_column, how_many
from sentiment_core.wording import counted, quoted

_LONGEST_QUOTE, _CORRECTED_AT_ONCE = 200, 300
_OPEN = "open finding"


def overview(opened: Opened) -> None:
    sections = dict(opened.found.sections)
    sources = [title for title, findings in sections.items() if findings[0].quotes]
    columns, below = words.in_columns(sources, 2), st.container()
    for column, title in columns:
        with column:
            st.subheader(title, anchor=False)
            sentences(opened, sections.pop(title), title, below)
    opinions = opened.found.opinions
    words.aside(f"{opinions.note_on_mixed} {opinions.note_on_themes}" if sources else "")
    for title, findings in sections.items():
        st.subheader(title, anchor=False)
        sentences(opened, findings, title)
    words.aside(opened.found.note_on_dates)


def sentences(
    opened: Opened, findings: Sequence[Finding], key: str, below: DeltaGenerator | None = None
) -> None:
    """A finding's rows open under it; or in `below`, where it has too little room."""
    for place, finding in enumerate(findings):
        quotes = "".join(
            f'<blockquote dir="auto">{escape(quoted(text, _LONGEST_QUOTE))}</blockquote>'
            for text in clean(finding.quotes, ["html"])
        )
        own_key = f"{key} {place} {opened.key}"
        with st.container(gap="xxsmall"):
            st.html(f'<div class="lens-finding"><p>{escape(finding.sentence)}</p>{quotes}</div>')
            if not len(finding.rows):
                continue
            is_open = st.session_state.get(_OPEN) == own_key
            st.button(
                f"{'Hide' if is_open else 'Read'} the {counted(len(finding.rows), 'comment')}",
                key=f"read {own_key}",
                type="tertiary",
                icon=":material/expand_less:" if is_open else ":material/expand_more:",
                on_click=st.session_state.__setitem__,
                args=(_OPEN, "" if is_open else own_key),
            )
        if is_open:
            with (below or st).container(border=True):
                if below:
                    words.subtitle(finding.sentence)
                comments(opened, opened.listing(finding.rows), own_key)


def comments(opened: Opened, rows: pd.DataFrame, key: str) -> None:
    """`rows` is from `Opened.listing`."""
    if st.toggle("Correct the answers", key=f"correcting {key}"):
        _corrections(opened, rows.head(_CORRECTED_AT_ONCE), key)
    else:
        words.aside(how_many(rows))
        clickable(rows, f"rows {key}", "The comments behind this finding")
    download_button(
        "Download these comments",
        lambda: opened.view.scored(opened.found.columns).loc[rows.index],
        "Chosen comments",
        key=f"get {key}",
        rows=len(rows),
    )


def _corrections(opened: Opened, rows: pd.DataFrame, key: str) -> None:
    own, editor = opened.own_labels, f"editor {key}"

    def keep() -> None:
        for place, cells in st.session_state[editor]["edited_rows"].items():
            own.correct(int(rows.index[place]), cells.get("Should be"))

    words.aside(
        "Double-click a cell under “Should be”. Your corrections are kept under “Check it on my "
        "data”, where they can train a model. They do not change the counts."
    )
    st.data_editor(
        pd.DataFrame({"Should be": own.corrected.reindex(rows.index)}).join(
            rows[["Answer", "Comment"]]
        ),
        column_config={
            "Should be": st.column_config.SelectboxColumn(options=opened.view.labels, width=100),
            "Comment": comment_column(800),
        },
        disabled=["Answer", "Comment"],
        hide_index=True,
        row_height=WRAPPING_ROW,
        placeholder="",
        key=editor,
        on_change=keep,
    )
