"""Which words drive each answer, over the open file."""

from pathlib import Path

import pandas as pd
import streamlit as st

from sentiment_core.explainers.key_words import HOW, quick_method
from sentiment_core.jobs.key_words import key_words_run, read_drivers
from sentiment_core.jobs.run import Run
from sentiment_core.jobs.score import is_short, scoring_run
from sentiment_core.palette import colours
from sentiment_core.ui import charts, runs, words
from sentiment_core.ui import reading as how
from sentiment_core.ui.added_columns import cached_key_words, with_key_words
from sentiment_core.ui.explain.subject import Subject
from sentiment_core.ui.tables import download_button
from sentiment_core.ui.text_list import text_list
from sentiment_core.wording import capitalised, counted, listed, quoted
from sentiment_core.workflows.scoring import texts_of

_CHARTED_TERMS, _ACROSS = 12, 3


@st.cache_resource(max_entries=3, show_spinner=False)
def _drivers(folder: Path) -> tuple[pd.DataFrame, list[str]]:
    return read_drivers(Run(folder))


def _is_asked_for(scoring: Run) -> bool:
    """A look at the tab must not start work that other pages would then wait behind."""
    asked = f"key words of {scoring.folder.name}"
    if asked not in st.session_state:
        words.aside("For a file of this size, this takes minutes: about twice as long as scoring.")
        st.button(
            "Find the words that drive the answers",
            type="primary",
            on_click=st.session_state.__setitem__,
            args=(asked, True),
        )
    return asked in st.session_state


def whole_file(subject: Subject) -> None:
    if not (opened := how.open_table(subject.workspace)):
        return
    reading, table = opened
    columns = reading.text_columns(table)
    how.show_source(reading, table, columns)
    scoring = scoring_run(subject.workspace, reading.file.id, table, columns, subject.name)
    short = is_short(table, columns, subject.name)
    if not (short or key_words_run(scoring).begun or _is_asked_for(scoring)):
        return
    if not runs.finished(scoring, short) or not (run := with_key_words(scoring, short)):
        return
    drivers, shortcuts = _drivers(run.folder)
    if drivers.empty:
        words.notice("No word stands out in this file's answers.")
        return
    labels = drivers.groupby("label")["rows"].sum().sort_values(ascending=False).index.tolist()
    if len(labels) > _ACROSS:
        labels = (
            st.multiselect("Answers", labels, labels[:_ACROSS], max_selections=_ACROSS)
            or labels[:1]
        )
    shown = {label: drivers[drivers["label"] == label] for label in labels}
    found = [
        f"{capitalised(label)} answers come most often from "
        f"{listed([*map(quoted, rows['term'][:3])])}."
        for label, rows in shown.items()
    ]
    words.subtitle(" ".join(found[:2]))
    words.bullets(
        "Likely shortcuts: the model may have learnt these and not the meaning", shortcuts
    )
    none = " No likely shortcut was found, such as a name that often flips the answer." * (
        not shortcuts
    )
    words.aside(f"These are quick estimates, from {HOW[quick_method(subject.model)]}.{none}")
    palette = colours(subject.model.labels)
    for column, (label, rows) in zip(
        st.columns(len(shown), gap="medium"), shown.items(), strict=True
    ):
        with column:
            words.subtitle(label)
            counts = rows.set_index("term")["rows"].head(_CHARTED_TERMS)
            charts.ranked(counts, "Key words", "Rows where it is key", palette[label], label)
    _examples(pd.concat(shown.values()), texts_of(table, columns), run, subject.name)
    table_to_save = drivers.drop(columns="examples")
    download_button("Download all the counts", table_to_save.copy, "What drives each answer")


def _examples(drivers: pd.DataFrame, texts: pd.Series, run: Run, model: str) -> None:
    lines = list(drivers.itertuples())
    place = st.selectbox(
        "Show up to 50 different examples of",
        range(len(lines)),
        format_func=lambda p: (
            f"{lines[p].term} ({lines[p].label}, {counted(lines[p].rows, 'row')})"
        ),
        width=420,
    )
    rows, key_words = lines[place].examples, cached_key_words(run.folder)
    examples = pd.DataFrame({"Comment": texts[rows], "Key words": key_words[rows]})
    text_list(examples, "Examples", f"examples {place}", model)
