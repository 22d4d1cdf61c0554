"""Test several models on the same labelled rows, and see where each fails."""

import streamlit as st

from sentiment_core.data.table import Table
from sentiment_core.ui import frame, models, preparing, words
from sentiment_core.ui import reading as how
from sentiment_core.ui.compare import choosing, mistakes, standings, thresholds

DETAILS = {
    "Mistakes": mistakes.matrices,
    "Weak spots": mistakes.weak_spots,
    "Disagreements": mistakes.disagreements,
    "Curves": thresholds.all_curves,
}
FOLDS = "Cross-validation"


def show_comparison(reading: how.Reading, table: Table) -> None:
    names = choosing.pick_models(reading, choosing.labelled(reading, table).labels)
    compared = None
    with st.container(), words.mistakes_explained():
        if compared := names and choosing.comparison_of(reading, table, names):
            standings.standings(*compared, reading.file.name)
    with words.open_tab({**DETAILS, FOLDS: None}, "compare tab", reading.file.id) as draw:
        if draw is None:
            from sentiment_core.ui.compare.folds import cross_validation  # loads torch

            cross_validation(reading, table)
        elif compared:
            draw(*compared, table)
        else:
            words.aside("This appears once the models have been tested.")
    if compared:
        best = next(iter(compared[0].tested))
        if st.button(f"Next: score the file with “{words.as_plain_label(best)}”"):
            models.use_for_this_file(reading.workspace, best)
            st.switch_page(frame.SCORE)


with frame.page("Compare", "") as workspace:
    if opened := how.open_table(workspace):
        reading, table = opened
        against = f" The right answers are taken from “{table.label_column}”."
        how.show_source(reading, table, more=against * bool(table.label_column))
        with st.container(), words.mistakes_explained():
            show_comparison(reading, table)
        with st.expander("Preview the file, or change the columns", not table.label_column):
            how.preview(reading, table, several=False)
            preparing.label_offers(reading, table)
