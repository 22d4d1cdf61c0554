"""Train models on the open file, watch them learn, and look after the finished ones."""

import streamlit as st

from sentiment_core.ui import frame, own_models, preparing, training_live, words
from sentiment_core.ui import reading as how

with frame.page("Train", "") as workspace:
    if opened := how.open_table(workspace):
        reading, table = opened
        words.aside(how.source_line(reading, table, [table.text_column]))
        with st.spinner("Getting ready"):
            from sentiment_core.ui.training_form import training_form  # loads torch
        training_form(reading, table)
        with st.expander("Preview the file, or change the columns", not table.label_column):
            how.preview(reading, table, several=False)
            preparing.label_offers(reading, table)
    training_live.unfinished_runs(workspace)
    own_models.own_models(workspace)
