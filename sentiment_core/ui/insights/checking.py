"""Check the model on the user's own data, and train a model on their labels."""

from pathlib import PurePath

import streamlit as st

from sentiment_core.data.writing import table_bytes
from sentiment_core.jobs import worker
from sentiment_core.ui import frame, words
from sentiment_core.ui.insights.opening import Opened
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
        if (row := check.next_row) is not None:
            _ask(opened, check, row)
        if check.is_enough:
            words.subtitle(check.sentence)
            show_table(check.shares(), "The corrected shares", download=True)
            words.aside(
                "The corrected shares are the model's, adjusted for the mistakes that you found. "
                "They go into the report."
            )
        _use_the_labels(opened)


def _ask(opened: Opened, check: Check, row: int) -> None:
    done, own, labels = len(check.truth), opened.own_labels, opened.view.labels
    words.aside(
        f"Label {FEWEST} random comments to learn how often the model is right on this file. Up "
        f"to {MOST} make that surer. Its answers are hidden, so that they cannot sway you."
    )
    goal = next(goal for goal in (FEWEST, 100, MOST) if done < goal)
    st.progress(
        done / goal, f"{done} of {goal}" + ", and you may stop at any time" * check.is_enough
    )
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
    words.quotation(opened.view.texts[row][:_LONGEST_SHOWN])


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
    if pressed:
        from sentiment_core.jobs.train import run_on_own_labels  # loads torch

        workspace = opened.reading.workspace
        file = workspace.add_file(
            f"{name}.parquet", table_bytes(labels[["text", "label"]], ".parquet")
        )
        worker.start(run_on_own_labels(workspace, file, opened.view.model))
        st.switch_page(frame.TRAIN)
