"""Understand a file's texts and labels before training on them."""

import streamlit as st

from sentiment_core.data.table import Table
from sentiment_core.ui import exploring, frame, preparing, tables, words
from sentiment_core.ui import reading as how


def show_data(reading: how.Reading, table: Table) -> None:
    how.show_source(reading, table)
    top = st.container()
    preparing.label_offers(reading, table)
    preparing.offer_to_undo_merges(reading)
    with st.expander("Preview the file, or change the columns", expanded=not table.label_column):
        how.preview(reading, table, several=False)
    with top:
        found = exploring.profile_of(reading, table)
        words.headline(found.headline)
        words.bullets("What could hurt a model", found.problems)
        if found.blocker:
            words.notice(found.blocker)
        elif not found.problems:
            words.aside("Nothing was found that would hurt a model.")
        with st.container(horizontal=True, vertical_alignment="center"):
            if not found.blocker and st.button("Next: train a model on it", type="primary"):
                st.switch_page(frame.TRAIN)
            if found.labelled and len(found.repeated):
                tables.download_button(
                    "Download the repeated rows",
                    lambda: table.frame.loc[found.repeated],
                    "Repeated rows",
                    headers=table.headers,
                    rows=len(found.repeated),
                )
    with words.open_tab(exploring.TABS, "data tab", reading.file.id) as draw:
        draw(reading, table, found)


with frame.page("Data", "") as workspace:
    if opened := how.open_table(workspace):
        show_data(*opened)
