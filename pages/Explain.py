"""Show which words moved the answer for one text."""

import streamlit as st

from sentiment_core.explainers.methods import check_explainable
from sentiment_core.ui import answer, files, frame, highlights, models, words

EXAMPLE = "The recipes are delicious, but my box arrived late and the fish was warm."

with frame.page("Explain", "See which words moved the answer.") as workspace:
    st.session_state.setdefault(answer.EXPLAINED_TEXT, EXAMPLE)
    with st.form("text", border=False):
        text = st.text_area("Text", key=answer.EXPLAINED_TEXT, persist_state="session", height=90)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.form_submit_button("Explain this text", type="primary")
            if files.current_file(workspace):
                st.page_link(frame.SCORE, label="Back to the file", icon=":material/arrow_back:")
    left, right = st.columns(2, gap="large")
    with right:
        model_name = models.pick_model(workspace, st.session_state.get(models.WANTED_MODEL, ""))
    with left:
        check_explainable(text)
        model = models.ready_model(workspace, model_name)
        best = answer.show_answer(model, text) if model else None
        if model and not best:
            words.aside("The highlights show what the model reacts to, not what the text means.")
    if model:
        position = model.labels.index(best) if best else 0
        label = right.selectbox("Show the words for and against", model.labels, position)
        highlights.side_by_side(workspace, model_name, text, label)
