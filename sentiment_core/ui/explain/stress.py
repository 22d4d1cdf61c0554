"""Stress tests of the chosen model, on the open file or the sample."""

import streamlit as st

from sentiment_core.data.reading import read_table
from sentiment_core.explainers.stress import MOST_TEXTS, Outcome, stress_tests
from sentiment_core.files import ASSETS
from sentiment_core.models.library import load_model
from sentiment_core.ui import preparing, words
from sentiment_core.ui.explain.subject import Subject
from sentiment_core.ui.files import current_file
from sentiment_core.ui.reading import Reading
from sentiment_core.ui.tables import WRAPPING_ROW, download_button
from sentiment_core.wording import counted
from sentiment_core.workflows.scoring import note_for

_LOOKED_AT = 5_000


@st.cache_resource(
    max_entries=10, show_spinner="Changing the texts and asking again", show_time=True
)
def _outcomes(source: str, version: str, key: str, _reading: Reading | None) -> list[Outcome]:
    model, table = (
        load_model(source),
        _reading.table() if _reading else read_table(ASSETS / "sample.csv"),
    )
    texts = table.frame[table.text_column].drop_duplicates()
    some = texts.sample(min(len(texts), _LOOKED_AT), random_state=0)
    return stress_tests(model, [text for text in some if not note_for(text, model)])


def stress(subject: Subject) -> None:
    file = current_file(subject.workspace)
    reading = Reading(subject.workspace, file) if file else None
    words.aside(
        f"Up to {MOST_TEXTS} texts from {file.name if file else 'the sample'} are changed in small "
        "ways. A typo, a name or a place should not change the answer. A “not” should, if the "
        "labels are about feelings and not about topics. So in each test, lower is better."
    )
    key = preparing.cache_key(reading) if reading else ""
    for outcome in _outcomes(subject.source, subject.version, key, reading):
        failures, title = outcome.failures, outcome.test.title
        words.subtitle(str(outcome))
        if failures.empty:
            continue
        before, was, after, now = min(failures.to_numpy(), key=lambda row: abs(len(row[0]) - 35))
        words.aside(f"For example, “{before}” is {was}, and “{after}” is {now}.")
        with st.expander(f"See {counted(len(failures), 'example')}"):
            wide = st.column_config.TextColumn(width=400)
            st.dataframe(
                failures,
                hide_index=True,
                column_config={"Before": wide, "After": wide},
                row_height=WRAPPING_ROW,
                alt=title,
            )
            download_button("Download them", failures.copy, f"Stress test, {title}", key=title)
