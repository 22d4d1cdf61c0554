"""Comments that one label does not sum up: mixed ones, and those that clash with their stars."""

from html import escape

import streamlit as st

from sentiment_core.palette import colours
from sentiment_core.ui import charts, results, words
from sentiment_core.ui.insights import findings
from sentiment_core.ui.insights.opening import Opened
from sentiment_core.ui.tables import download_button
from sentiment_core.workflows.theming import GENERAL

_MIXED_SHOWN = 12


def mixed(opened: Opened) -> None:
    found = opened.found
    clauses = found.clauses
    words.subtitle(found.mixed_rows.sentence)
    if clauses.empty:
        return
    words.aside(
        "Each clause counts for or against its own theme in the largest sources of complaint and "
        "praise. Elsewhere, a comment counts once, under its overall answer."
    )
    palette, cards = colours(opened.view.labels), []
    texts = opened.view.texts[found.mixed_rows.rows[:1000]].drop_duplicates()
    for row in texts.index[:_MIXED_SHOWN]:
        parts = "".join(
            f'<li><mark style="background:{palette[line["answer"]]}44">{escape(line["clause"])}'
            f'</mark> <span class="lens-aside">→ {escape(_counts_as(line))}</span></li>'
            for line in clauses[clauses["row"] == row].head(6).to_dict("records")
        )
        cards.append(
            f'<section><p class="lens-aside">Row {row + 1:,}</p><ul>{parts}</ul></section>'
        )
    st.html(f'<div class="lens-cards">{"".join(cards)}</div>')
    download_button(
        "Download every mixed comment, by clause",
        lambda: clauses.assign(
            row=clauses["row"] + 1, comment=opened.view.texts[clauses["row"]].to_numpy()
        ),
        "Mixed comments",
    )


def _counts_as(line: dict[object, str]) -> str:
    side = "against" if line["answer"].lower() == "negative" else "for"
    return f"{side} “{line['theme']}”" if line["theme"] not in {"", GENERAL} else line["answer"]


def stars(opened: Opened) -> None:
    clashes, table = opened.found.clashes, opened.view.table
    assert clashes and table.rating_column
    words.subtitle(clashes.sentence)
    counts = results.by_stars(opened.view.scoring.folder, table.rating_column, table)
    charts.shares_by_group(counts, "Answers by rating")
    if len(clashes.rows):
        st.subheader("Where they clash", anchor=False)
        words.aside(
            "The writer may have tapped the wrong star, or the model may have misread them."
        )
        rows = opened.listing(clashes.rows)
        rows.insert(0, "Stars", table.frame[table.rating_column])
        findings.comments(opened, rows, f"clashes {opened.key}")
