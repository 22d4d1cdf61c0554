"""Training that is waiting, going on, or stopped part-way."""

import streamlit as st

from sentiment_core.jobs.run import Run, State
from sentiment_core.jobs.train import live_view, trained_name, training_runs
from sentiment_core.ui import runs, words
from sentiment_core.ui.curves import changing_answers, learning_curves
from sentiment_core.ui.own_models import SHOWN_MODEL
from sentiment_core.wording import listed, percent
from sentiment_core.workspace import Workspace

_JUST_DONE = "just trained"


def unfinished_runs(workspace: Workspace) -> None:
    if st.session_state.pop(_JUST_DONE, False):
        st.toast("Training is done. The model is under “Your models”, on Train.")
    for run in training_runs(workspace):
        status = run.status()
        if status.state in {State.DONE, State.NEW}:
            continue
        with st.container(border=True):
            words.headline(run.settings["name"])
            if status.active:
                _live(run)
                continue
            runs.say_why_stopped(status)
            with st.container(horizontal=True):
                label = "Try again, unchanged" if status.state == State.FAILED else "Carry on"
                st.button(
                    label, key=f"resume {run.folder.name}", on_click=runs.start_again, args=(run,)
                )
                st.button("Discard", key=f"discard {run.folder.name}", on_click=run.discard)


@st.fragment(run_every=1.0)
def _live(run: Run) -> None:
    status = run.status()
    if status.state == State.DONE:
        name = st.session_state[SHOWN_MODEL] = trained_name(run)
        words.announce(f"“{name}” has finished training.")
        st.session_state[_JUST_DONE] = True
    if not status.active:
        st.rerun()
    runs.progress_bar(run, status)
    view = live_view(run)
    if view.tried:
        scores = [f"{title} {percent(accuracy)}" for title, accuracy in view.tried.items()]
        words.aside(f"Right on validation rows so far: {listed(scores)}.")
    if history := view.history:
        epoch = min(len(history.training) + 1, history.epochs)
        words.aside(
            f"{history.title or 'Learning'} on the {history.device}: "
            f"epoch {epoch} of at most {history.epochs}."
        )
        learning_curves(history, run.folder.name, live=True)
        changing_answers(view)
