"""Check the model on the user's own data, and train a model on their labels."""

from pathlib import PurePath

import streamlit as st

from sentiment_core.data.cleaning import clean
from sentiment_core.data.writing import table_bytes
from sentiment_core.jobs.run import Run
from sentiment_core.jobs.train import run_on_own_labels, trained_name
from sentiment_core.models import shelf
from sentiment_core.ui import runs, words
from sentiment_core.ui.insights.opening import Opened
from sentiment_core.ui.models import use_for_this_file
from sentiment_core.ui.tables import download_button, show_table
from sentiment_core.wording import counted
from sentiment_core.workflows.checking import CANNOT_TELL, FEWEST, MOST, Check

_MOST_BUTTONS, _LONGEST_SHOWN = 9, 5_000


@st.fragment
def check_it(opened: Opened) -> None:
    with words.mistakes_explained():
        check = opened.check()
        if check.spent:
            words.notice(
                f"This model learnt from your first {counted(check.spent, 'label')}, so they "
                "cannot test it. Label some more comments."
            )
        if check.is_enough:
            words.subtitle(check.sentence)
            show_table(check.shares(), "The corrected shares", download=True)
            words.aside(
                "The corrected shares are the model's, adjusted for the mistakes that you found. "
                "They go into the report."
            )
        row = check.next_row
        if row is not None and (not check.is_enough or st.toggle("Label more, to be surer")):
            _ask(opened, check, row)
        _use_the_labels(opened)


def _ask(opened: Opened, check: Check, row: int) -> None:
    done, own, labels = len(check.truth), opened.own_labels, opened.view.labels
    if not check.is_enough:
        words.aside(
            f"Label {FEWEST} random comments to learn how often the model is right on this file. "
            "Its answers are hidden, so that they cannot sway you."
        )
    goal = MOST if check.is_enough else FEWEST
    st.progress(done / goal, f"{done} of {'at most ' * check.is_enough}{goal}")
    # The buttons come first, so that they stay under the pointer whatever the text's length.
    with st.container(horizontal=True, vertical_alignment="center"):
        if len(labels) <= _MOST_BUTTONS:
            for number, label in enumerate(labels, 1):
                st.button(
                    words.as_plain_label(label),
                    key=f"label {number}",
                    shortcut=str(number),
                    on_click=own.check,
                    args=(row, label),
                )
        else:
            key = f"label {row}"
            st.selectbox(
                "Label",
                labels,
                None,
                key=key,
                on_change=lambda: own.check(row, st.session_state[key]),
            )
        st.button("Can't tell", shortcut="0", on_click=own.check, args=(row, CANNOT_TELL))
        last = check.last_row
        st.button(
            "Undo", type="tertiary", disabled=last is None, on_click=own.check, args=(last, None)
        )
    words.quotation(clean([opened.view.texts[row][:_LONGEST_SHOWN]], ["html"])[0])


def _use_the_labels(opened: Opened) -> None:
    labels = opened.own_labels.table(opened.view.texts)
    if labels.empty:
        return
    name = f"My labels for {PurePath(opened.reading.file.name).stem}"
    st.divider()
    words.aside(
        f"Kept with this file: {counted(len(labels), 'label')} of yours, with any corrections. "
        f"With {FEWEST} or more, they can train a model."
    )
    with st.container(horizontal=True):
        download_button("Download my labels", lambda: labels, name)
        pressed = st.button("Train a model on my labels", disabled=len(labels) < FEWEST)
    reading, workspace = opened.reading, opened.reading.workspace
    if pressed:
        content = table_bytes(labels[["text", "label"]], ".parquet")
        run = run_on_own_labels(
            workspace, workspace.add_file(f"{name}.parquet", content), opened.view.model
        )
        reading.correct("teaching", run.folder.name)
    teaching = reading.corrections.get("teaching")
    if teaching and (folder := workspace.folder("runs") / teaching).exists():
        _teaching(opened, Run(folder))


def _teaching(opened: Opened, run: Run) -> None:
    workspace = run.workspace
    if not runs.finished(run, short=False, other_model=False):
        return
    name = trained_name(run)
    if name != opened.view.model and shelf.is_taken(name, workspace):
        words.notice(
            f"The model “{name}” has learnt from your labels. Only new labels can tell whether it "
            f"is better: use it, label {FEWEST} more comments, and compare how often it is right."
        )
        if st.button("Use it for this file"):
            use_for_this_file(workspace, name)
            st.rerun()
