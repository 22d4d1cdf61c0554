"""Start a run, and show its progress until it is done."""

import time

import streamlit as st

from sentiment_core.jobs import worker
from sentiment_core.jobs.run import Run, State, Status
from sentiment_core.ui import words
from sentiment_core.ui.models import offer_other_model
from sentiment_core.wording import duration

_POLL_SECONDS = 0.4


def finished(run: Run, short: bool, other_model: bool = True) -> bool:
    """Draws the run's progress or its trouble, unless it is done."""
    status = run.status()
    if status.state == State.NEW:
        worker.start(run, short)
        status = _after_a_moment(run)
    if status.active:
        _progress(run)
    elif status.state != State.DONE:
        _stopped(run, status, short, other_model)
    return status.state == State.DONE


def start_again(run: Run, short: bool = False) -> None:
    """For a button, whose mistakes no page would otherwise catch."""
    with words.mistakes_explained():
        worker.start(run, short)


def stop_superseded(run: Run) -> None:
    """Changing a setting makes a new run; the one before it need not keep the computer busy."""
    earlier: Run | None = st.session_state.get("watched run")
    if earlier and earlier != run and earlier.folder.exists() and earlier.status().active:
        earlier.cancel()
    st.session_state["watched run"] = run


def time_left(seconds: float | None) -> str:
    return "working out the time left" if seconds is None else f"about {duration(seconds)} left"


def _after_a_moment(run: Run) -> Status:
    """A small file is done before a progress bar could be read."""
    deadline = time.monotonic() + _POLL_SECONDS
    while (status := run.status()).active and time.monotonic() < deadline:
        time.sleep(0.03)
    return status


@st.fragment(run_every=_POLL_SECONDS)
def _progress(run: Run) -> None:
    status = run.status()
    if not status.active:
        st.rerun()
    progress_bar(run, status)


def progress_bar(run: Run, status: Status) -> None:
    detail = f": {status.share:.0%}, {time_left(status.seconds_left)}" if status.share else "…"
    text = "Stopping…" if run.cancelled else f"{status.message or 'Starting'}{detail}"
    st.progress(status.share, text)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            "Cancel", key=f"cancel {run.folder.name}", on_click=run.cancel, disabled=run.cancelled
        )
        words.aside("You can reload or close this page. The work carries on.")


def say_why_stopped(status: Status) -> None:
    if status.state == State.FAILED:
        words.notice(status.message, "problem")
    else:
        words.notice(f"The work was {status.state}. What was done so far is kept.")


def _stopped(run: Run, status: Status, short: bool, other_model: bool) -> None:
    say_why_stopped(status)
    with st.container(horizontal=True):
        if status.state == State.FAILED and other_model:
            offer_other_model(run.workspace, status.needs_download)
        label = "Try again" if status.state == State.FAILED else "Carry on"
        st.button(label, key=f"again {run.folder.name}", on_click=start_again, args=(run, short))
