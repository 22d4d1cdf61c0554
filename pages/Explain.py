"""Show which words moved the answer for one text, and let that be tested."""

import streamlit as st

from sentiment_core.explainers.methods import METHODS, check_explainable
from sentiment_core.models.library import named_models
from sentiment_core.ui import answer, files, frame, links, models, words
from sentiment_core.ui.choices import last_explained
from sentiment_core.ui.explain import others, stress, what_if, whole_file, why
from sentiment_core.ui.explain.subject import Subject

EXAMPLE = "The recipes are delicious, but my box arrived late and the fish was warm."
TABS = {
    "Why": why.why,
    "What if?": what_if.what_if,
    "Other models": others.other_models,
    "Similar rows": others.similar_rows,
    "Stress tests": stress.stress,
    "Whole file": whole_file.whole_file,
}


def show(subject: Subject) -> None:
    with sentence:
        words.headline(subject.in_a_sentence(why.QUICKEST))
    with left:
        if not answer.show_answer(subject.model, subject.text, is_named=True):
            words.aside("What follows is what the model reacts to, not what the text means.")
    with words.open_tab(TABS, "explain tab") as draw:
        draw(subject)
    if not why.is_brief(subject):
        with sentence:  # now by the most faithful method, which takes longer
            words.headline(subject.in_a_sentence(next(iter(METHODS))))


with frame.page("Explain", "") as workspace:
    last = last_explained(workspace.root)
    if links.EXPLAINED_TEXT not in st.session_state:
        st.session_state[links.EXPLAINED_TEXT] = last.get("text", EXAMPLE)
        if last.get("model") in named_models(workspace):
            st.session_state[models.WANTED_MODEL] = last["model"]
    with st.form("text", border=False):
        text = st.text_area("Text", key=links.EXPLAINED_TEXT, persist_state="session", height=90)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.form_submit_button("Explain this text", type="primary")
            if files.current_file(workspace):
                st.page_link(frame.SCORE, label="Back to the file", icon=":material/arrow_back:")
    sentence = st.empty()
    left, right = st.columns(2, gap="large")
    with right:
        name = models.pick_model(workspace, st.session_state.get(models.WANTED_MODEL, ""))
        links.offer_link(workspace, "Explain", name, text)
    last.update(text=text, model=name)
    with left:
        check_explainable(text)
        ready = models.ready_model(workspace, name)
    if ready:
        show(Subject.of(workspace, name, text))
