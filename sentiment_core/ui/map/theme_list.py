"""The themes as a list to put on a slide, and their word clouds."""

from html import escape

import numpy as np
import pandas as pd
import streamlit as st

from sentiment_core.insights.terms import TermCounts
from sentiment_core.palette import colours
from sentiment_core.ui import charts, words
from sentiment_core.ui.clouds import cloud
from sentiment_core.ui.map.view import View, open_rows
from sentiment_core.ui.tables import download_button
from sentiment_core.wording import counted, percent

_LONGEST_QUOTE, _CLOUDS_AT_FIRST, _COUNTED_ROWS = 220, 6, 10_000


@st.cache_resource(max_entries=6, show_spinner="Picking typical comments")
def _summary(key: str, model: str, _view: View) -> tuple[pd.DataFrame, pd.DataFrame]:
    mix = _view.themes.themed.mix(_view.answers["prediction"], _view.labels)
    return _view.themes.themed.table(mix), mix


def theme_list(view: View) -> None:
    themed = view.themes.themed
    table, mix = _summary(view.themes.key, view.model, view)
    sizes = themed.groups.value_counts().drop("", errors="ignore")
    groups = [*themed.counts.index, *sizes.index.difference(themed.counts.index)]
    left, right = st.columns([3, 1], vertical_alignment="bottom")
    group = left.selectbox(
        "Open the comments of",
        groups,
        index=None,
        placeholder="Choose a theme",
        format_func=lambda name: f"{name} · {sizes[name]:,}",
    )
    with right:
        download_button("Download the list", table.copy, "Themes")
    if group:
        open_rows(view, np.flatnonzero(themed.groups == group), group, "theme")
    cards = [_card(line, mix.loc[line["Theme"]]) for _, line in table.iterrows()]
    st.html(f'<div class="lens-cards">{"".join(cards)}</div>')


def _card(line: pd.Series, mix: pd.Series) -> str:
    quotes = [text for name, text in line.dropna().items() if str(name).startswith("Quote")]
    items = "".join(
        f'<li dir="auto">“{escape(text[:_LONGEST_QUOTE])}{"…" * (len(text) > _LONGEST_QUOTE)}”</li>'
        for text in quotes
    )
    size = f"{counted(line['Comments'], 'comment')}, {percent(line['Share'])}"
    return (
        f'<section><h3>{escape(line["Theme"])}</h3><p class="lens-aside">{size}</p>'
        f"{charts.share_bar(mix)}<ul>{items}</ul></section>"
    )


@st.cache_resource(max_entries=6, show_spinner="Counting the words")
def _terms(key: str, _texts: pd.Series, _groups: pd.Series) -> TermCounts:
    groups = _groups[_groups != ""]
    groups = groups.sample(min(len(groups), _COUNTED_ROWS), random_state=0)
    return TermCounts.of(_texts.iloc[groups.index].tolist(), groups.tolist())


def word_clouds(view: View) -> None:
    themed = view.themes.themed
    ways = {"Theme": themed.column, "Answer": view.answers["prediction"]}
    if view.table.label_column not in (None, view.table.text_column):
        ways["Your label"] = view.known
    way = st.segmented_control("A cloud for each", ways, default="Theme", required=True)
    groups = ways[way].where(themed.groups != "", "")
    if (groups == "").all():
        words.aside("There are no words to draw.")
        return
    terms = _terms(f"{view.themes.key} {way} {view.model} {groups.nunique()}", view.texts, groups)
    names = terms.sizes.sort_values(ascending=False).index.tolist()
    palette = colours(names)
    if len(names) > _CLOUDS_AT_FIRST:
        names = st.multiselect("Clouds to show", names, names[:_CLOUDS_AT_FIRST])
    words.aside("The larger a word, the more it sets these comments apart from the others.")
    for column, name in words.in_columns(names, 3):
        with column:
            words.subtitle(name)
            cloud(terms, name, palette[name], "map")
