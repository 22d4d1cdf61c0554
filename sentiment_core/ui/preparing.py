"""The choices about labels and cleaning that the Data and Train pages share."""

import streamlit as st

from sentiment_core.data.cleaning import DEFAULT_STEPS, STEPS
from sentiment_core.data.dataset import Dataset, Preparation, prepare, stars_note
from sentiment_core.data.labels import SENTIMENT_SPELLINGS, STAR_CLASSES, LabelPlan, tidy_labels
from sentiment_core.data.table import Table
from sentiment_core.files import digest_of
from sentiment_core.jobs.source import source_settings
from sentiment_core.ui import words
from sentiment_core.ui.reading import Reading

_DROP = "(leave these rows out)"


def preparation(reading: Reading) -> Preparation:
    chosen = reading.corrections
    labels = LabelPlan(
        chosen.get("stars", "three"), chosen.get("short_forms", True), _merges(reading)
    )
    steps = tuple(step for step in STEPS if chosen.get(f"clean {step}", step in DEFAULT_STEPS))
    return Preparation(labels, steps, chosen.get("group_column"))


def cache_key(reading: Reading) -> str:
    """Changes whenever the rows, their labels or their cleaning do."""
    table = reading.table()
    return digest_of([source_settings(reading.file.path, table, preparation(reading))])


@st.cache_resource(max_entries=3, show_spinner="Preparing the rows")
def _dataset(key: str, seed: int, _table: Table, _reading: Reading) -> Dataset:
    return prepare(_table, preparation(_reading), seed)


def dataset(reading: Reading, table: Table, seed: int) -> Dataset:
    return _dataset(cache_key(reading), seed, table, reading)


def group_choice(reading: Reading, table: Table) -> None:
    st.selectbox(
        "Keep groups apart in the test",
        table.frame.columns,
        index=None,
        placeholder="No groups",
        help="Choose a column such as customer, to test only on customers it has not met.",
        **reading.bound("group_column", preparation(reading).group_column),
    )


def _merges_name(reading: Reading) -> str:
    return f"merges of {reading.table().label_column}"


def _merges(reading: Reading) -> dict[str, str]:
    return dict(reading.corrections.get(_merges_name(reading), {}))


def cleaning_switch(reading: Reading, step: str) -> None:
    on = step in preparation(reading).cleaning
    st.toggle(STEPS[step].title, **reading.bound(f"clean {step}", on))


def label_offers(reading: Reading, table: Table) -> None:
    """Shown only where the labels are stars, or are spelt both long and short."""
    plan = preparation(reading).labels
    if table.label_column is None:
        return
    if table.label_column == table.rating_column:
        st.radio(
            "Turn the ratings into",
            STAR_CLASSES,
            format_func=STAR_CLASSES.__getitem__,
            horizontal=True,
            **reading.bound("stars", plan.stars),
        )
        words.aside(stars_note(table, plan))
        return
    spelt = tidy_labels(table.frame[table.label_column].drop_duplicates(), short_forms=False)
    short = [
        name for name in spelt.str.lower().unique() if SENTIMENT_SPELLINGS.get(name, name) != name
    ]
    if short:
        pairs = ", ".join(f"“{name}” with “{SENTIMENT_SPELLINGS[name]}”" for name in sorted(short))
        st.toggle(f"Merge {pairs}", **reading.bound("short_forms", plan.short_forms))


def merge_form(reading: Reading, labels: list[str]) -> None:
    merges, name = _merges(reading), _merges_name(reading)
    with st.form("merge", clear_on_submit=True, border=False):
        left, right = st.columns(2)
        chosen = left.multiselect(
            "Merge or rename these labels", labels, placeholder="Choose labels"
        )
        target = right.selectbox(
            "Into",
            [*labels, _DROP],
            None,
            placeholder="Choose a label, or type a new one",
            accept_new_options=True,
        )
        if st.form_submit_button("Apply") and chosen and target:
            into = "" if target == _DROP else target.strip()
            earlier = {old: into if new in chosen else new for old, new in merges.items()}
            reading.correct(name, {**dict.fromkeys(chosen, into), **earlier})
            st.rerun()


def offer_to_undo_merges(reading: Reading) -> None:
    if merges := _merges(reading):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Undo the merges", on_click=reading.correct, args=(_merges_name(reading), {}))
            words.aside("; ".join(f"{old} → {new or 'left out'}" for old, new in merges.items()))
