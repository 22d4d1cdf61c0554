"""The five papers' experiments, with our figures beside theirs."""

import streamlit as st

from sentiment_core.studies.catalog import STUDIES
from sentiment_core.ui import frame, studies, words

with frame.page("Studies", "Five papers' experiments, run again.") as workspace:
    name = st.pills(
        "Study",
        STUDIES,
        default=next(iter(STUDIES)),
        required=True,
        format_func=lambda name: STUDIES[name].title,
        key="study",
        persist_state="session",
        label_visibility="collapsed",
    )
    study = STUDIES[name]
    words.aside(f"{study.question} From {study.paper}.")
    results = studies.pick_results(workspace, study)
    studies.side_by_side(study, results)
    studies.curves(study, results)
    studies.run_it(workspace, study)
    st.page_link(
        frame.TRAIN, label="Next: train these models on your own file", icon=":material/add:"
    )
