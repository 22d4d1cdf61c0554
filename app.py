"""The start page: bring a file, or try a sentence."""

import streamlit as st

from sentiment_core.sharing.invitation import Invitation
from sentiment_core.ui import answer, files, frame, links, models, words
from sentiment_core.workspace import Workspace


@st.fragment
def try_a_sentence(workspace: Workspace) -> None:
    text = st.text_input(
        "Try a sentence",
        placeholder="The food was lovely, but it took an hour to arrive",
        live=True,
        key=links.TYPED_TEXT,
        persist_state="session",
    )
    with words.mistakes_explained():
        model = models.ready_model(workspace) if text.strip() else None
        if model and answer.show_answer(model, text):
            words.aside(f"Answered by the model “{models.current_model(workspace)}”.")
            if st.button("See why", icon=":material/ink_highlighter:"):
                answer.open_in_explain(text)


with frame.page("Sentiment Lens", "See what people feel, and why the model says so.") as workspace:
    links.invite(workspace)
    first, _, second = st.container(), st.space(), st.container()
    for_file, for_sentence = (second, first) if Invitation.current else (first, second)
    with for_file:
        files.drop_zone(workspace, then=frame.SCORE)
    with for_sentence:
        try_a_sentence(workspace)
    if workspace.is_visitor and not Invitation.current:
        words.aside(
            "You are here as a visitor. If you started Sentiment Lens, open the link in its "
            "terminal window to reach your own saved work."
        )
