"""The themes as a list to put on a slide, and their word clouds."""

from html import escape

import numpy as np
import pandas as pd
import streamlit as st

from sentiment_core.insights.terms import TermCounts
from sentiment_core.palette import PURPLE, colours
from sentiment_core.ui import charts, words
from sentiment_core.ui.clouds import cloud
from sentiment_core.ui.map.view import View, open_rows
from sentiment_core.ui.tables import download_button
from sentiment_core.wording import counted, percent
from sentiment_core.workflows.theming import ANSWERED

_LONGEST_QUOTE, _CLOUDS_AT_FIRST, _COUNTED_ROWS = 220, 6, 10_000


@st.cache_resource(max_entries=6, show_spinner="Picking typical comments")
def _summary(key: str, model: str, _view: View) -> pd.DataFrame:
    return _view.themes.themed.table(_view.answers["prediction"], _view.labels)


def theme_list(view: View) -> None:
    themed, table = view.themes.themed, _summary(view.themes.key, view.model, view)
    if table.empty:
        return
    sizes = table.set_index("Theme")["Comments"]
    left, middle, right = st.columns([4, 3, 2], vertical_alignment="bottom")
    group = left.selectbox(
        "Open the comments of",
        sizes.index,
        index=None,
        placeholder="Choose a theme",
        format_func=lambda name: f"{name} · {sizes[name]:,}",
    )
    angry = [name for name in table.columns if name.lower() == f"{ANSWERED}negative".lower()]
    if angry and middle.toggle("Most complaints first"):
        table = table.sort_values(angry[0], ascending=False, kind="stable")
    with right:
        download_button("Download the list", table.copy, "Themes")
    if group:
        open_rows(view, np.flatnonzero(themed.groups == group), group, "theme")
    cards = [
        _card(line, view.labels) for _, line in table.iterrows() if line["Theme"] in themed.counts
    ]
    st.html(f'<div class="lens-cards">{"".join(cards)}</div>')


def _card(line: pd.Series, labels: list[str]) -> str:
    mix = pd.Series({label: line[ANSWERED + label] for label in labels})
    quotes = [text for name, text in line.dropna().items() if str(name).startswith("Quote")]
    items = "".join(
        f'<li dir="auto">“{escape(text[:_LONGEST_QUOTE])}{"…" * (len(text) > _LONGEST_QUOTE)}”</li>'
        for text in quotes
    )
    size = f"{counted(line['Comments'], 'comment')}, {percent(line['Share'])} of all"
    size += "".join(
        f"; {counted(n, 'complaint')}" for k, n in mix.items() if k.lower() == "negative"
    )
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
    palette = colours(view.labels) if way == "Answer" else {}
    if len(names) > _CLOUDS_AT_FIRST:
        names = st.multiselect("Clouds to show", names, names[:_CLOUDS_AT_FIRST])
    words.aside("The larger a word, the more it sets these comments apart from the others.")
    for column, name in words.in_columns(names, 3):
        with column:
            words.subtitle(name)
            cloud(terms, name, palette.get(name, PURPLE), "map")
