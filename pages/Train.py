"""Train models on the open file, watch them learn, and look after the finished ones."""

import streamlit as st

from sentiment_core.ui import frame, own_models, preparing, training_live
from sentiment_core.ui import reading as how

with frame.page("Train", "") as workspace:
    top, progress = st.container(), st.container()
    with top:
        opened = how.open_table(workspace)
    with progress:
        training_live.unfinished_runs(workspace)
    if opened:
        reading, table = opened
        with top:
            how.show_source(reading, table)
        with st.spinner("Getting ready"):
            from sentiment_core.ui.training_form import training_form  # loads torch
        training_form(reading, table, top)
        with st.expander("Preview the file, or change the columns", not table.label_column):
            how.preview(reading, table, several=False)
            preparing.label_offers(reading, table)
    own_models.own_models(workspace)
