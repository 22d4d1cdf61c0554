"""The tabs of the Data page."""

from html import escape

import pandas as pd
import streamlit as st

from sentiment_core.data.cleaning import clean
from sentiment_core.data.table import Table
from sentiment_core.insights import profile
from sentiment_core.insights.concordance import in_context
from sentiment_core.insights.profile import Profile
from sentiment_core.palette import colours
from sentiment_core.ui import charts, preparing, words
from sentiment_core.ui.clouds import cloud
from sentiment_core.ui.reading import Reading
from sentiment_core.ui.tables import download_button, show_table
from sentiment_core.wording import counted, listed, percent

_MOST_CLOUDS, _MOST_LINES = 6, 50


@st.cache_resource(max_entries=3, show_spinner="Looking through the comments")
def _cached_profile(key: str, _table: Table, _reading: Reading) -> Profile:
    return profile.profile(_table, preparing.preparation(_reading).labels)


def profile_of(reading: Reading, table: Table) -> Profile:
    return _cached_profile(preparing.cache_key(reading), table, reading)


def _sample_note(found: Profile) -> None:
    if len(found.sample) < len(found.texts):
        words.aside(f"From a random {counted(len(found.sample), 'comment')}.")


def overview(reading: Reading, table: Table, found: Profile) -> None:
    left, right = st.columns(2, gap="large") if found.labelled else (None, st.container())
    if left:
        with left:
            st.subheader("Labels", anchor=False)
            charts.label_counts(found.counts, "Comments by label")
    with right:
        st.subheader("Lengths", anchor=False)
        lengths = found.sample["words"]
        words.aside(
            f"Half have {counted(int(lengths.median()), 'word')} or fewer; "
            f"the longest has {lengths.max():,}."
        )
        charts.stacked_counts(profile.length_bands(found.sample), "Comments by length", "Words")
        _sample_note(found)
    if found.labelled:
        preparing.merge_form(reading, list(found.counts))


def vocabulary(reading: Reading, table: Table, found: Profile) -> None:
    _sample_note(found)
    labels = list(found.terms.sizes.index)
    palette = colours(list(found.counts))
    if len(labels) > _MOST_CLOUDS:
        labels = st.multiselect("Labels to show", labels, labels[:3], max_selections=_MOST_CLOUDS)
    if len(found.terms.sizes) > 1:
        st.subheader("What sets each label apart", anchor=False)
    for column, label in words.in_columns(labels, 3):
        with column:
            _cloud(found, label, palette[label])
    for column, title in zip(st.columns(2, gap="large"), ("words", "phrases"), strict=True):
        with column:
            st.subheader(f"Commonest {title}", anchor=False)
            if len(counts := found.terms.commonest(title == "phrases", 12)):
                charts.ranked(counts, f"Commonest {title}", "Comments that have it")
            else:
                words.aside("None is used twice.")


def _cloud(found: Profile, label: str, colour: str) -> None:
    words.headline(label)
    terms = cloud(found.terms, label, colour, "data")
    if len(terms):
        shares = (terms[["here", "elsewhere"]] * 100).round(1)
        listing = shares.set_axis(["% here", "% elsewhere"], axis=1).reset_index(
            names="Word or phrase"
        )
        show_table(listing.head(6), "The most distinctive words")
        download_button(
            "Download the words", listing.copy, f"Words of {label}", key=f"words {label}"
        )


def by_column(reading: Reading, table: Table, found: Profile) -> None:
    names = [n for n in table.frame.columns if n not in {table.text_column, table.label_column}]
    if not names:
        words.aside("The file has no other column to break it down by.")
        return
    variety = {name: table.frame[name].head(2000).nunique() for name in names}
    plainest = min(names, key=lambda name: (variety[name] < 2, max(variety[name], 15)))
    column = st.selectbox("Break down by", names, names.index(plainest))
    counts = profile.breakdown(table, found, column)
    if found.labelled:
        charts.shares_by_group(counts, "Labels by group")
    else:
        charts.ranked(counts.sum(axis=1), "Comments by group", "Comments")
    download_button(
        "Download the counts", lambda: counts.rename_axis("Group ").reset_index(), "Breakdown"
    )


def search(reading: Reading, table: Table, found: Profile) -> None:
    query = st.text_input(
        "Find a word or phrase", type="search", live=True, key="find", persist_state="session"
    )
    if not query.strip():
        words.aside("See how a word is used, and under which labels.")
        return
    lines, rows = in_context(found.texts, query, _MOST_LINES)
    counts = found.classes[rows].value_counts().head(4)
    mix = listed([f"{count:,} {label}" for label, count in counts.items()])
    words.headline(
        f"In {counted(len(rows), 'comment')}{f': {mix}' if mix and found.labelled else ''}."
    )
    cells = "".join(
        f"<span>{escape(found.classes[row])}</span><span>{escape(line.before)}</span>"
        f"<span><b>{escape(line.match)}</b>{escape(line.after)}</span>"
        for row, line in zip(lines.index, lines.itertuples(), strict=True)
    )
    st.html(f'<div class="lens-context">{cells}</div>')
    if len(rows):
        words.aside(f"The first {_MOST_LINES} are shown." if len(rows) > _MOST_LINES else "")
        download_button(
            "Download these rows",
            lambda: table.frame.loc[rows],
            "Rows found",
            headers=table.headers,
        )


def cleaning(reading: Reading, table: Table, found: Profile) -> None:
    words.aside(
        "These steps run before a model reads a text, and are saved with any model that you train. "
        "Your file is not changed. The first three suit most files; the rest often cost accuracy."
    )
    for step, (share, before, after) in profile.cleaning_effects(found.sample["text"]).items():
        left, right = st.columns([1, 2])
        with left:
            preparing.cleaning_switch(reading, step)
        with right:
            effect = f"Changes {percent(share)}. “{before[:200]}” → “{after[:200]}”"
            words.aside(effect if share else "Changes none of the comments looked at.")
    st.subheader("With the steps that are on", anchor=False)
    own = found.texts.head(8).str.slice(0, 2000).tolist()
    read = clean(own, preparing.preparation(reading).cleaning)
    show_table(pd.DataFrame({"Your text": own, "What the model reads": read}), "Cleaned texts")


TABS = {
    "Overview": overview,
    "Words": vocabulary,
    "By column": by_column,
    "Search": search,
    "Cleaning": cleaning,
}
