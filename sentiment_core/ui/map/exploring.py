"""Colour, search and select on the map, or on two maps side by side."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import streamlit as st

from sentiment_core.jobs.map import map_run
from sentiment_core.maps.clustering import suggested_radius
from sentiment_core.maps.grouping import CLUSTERINGS, Grouping
from sentiment_core.maps.projection import PROJECTIONS
from sentiment_core.models.library import model_entries
from sentiment_core.ui import runs, words
from sentiment_core.ui.map import plot
from sentiment_core.ui.map.colouring import THEME, colour_choices, colouring_by
from sentiment_core.ui.map.state import finished_map
from sentiment_core.ui.map.view import View, open_rows
from sentiment_core.ui.text_list import on_phone
from sentiment_core.wording import counted, quoted
from sentiment_core.workflows.maps import Map, name_places, rows_meaning
from sentiment_core.workflows.rows import holding
from sentiment_core.workflows.theming import NEW, UNTHEMED

_WAYS = ("Clicking", "Drawing a loop")


@dataclass(frozen=True, eq=False)
class _Look:
    colour_by: str | int
    lit: np.ndarray | None
    sentence: str


def explore(view: View) -> None:
    above, maps, below = st.container(), st.container(), st.container()
    with below:
        words.aside(
            "Comments that are close are alike, and copies of one form a disc. The gaps between "
            "groups, their sizes and the directions mean nothing. Point at a comment to read it."
        )
    with below if on_phone() else above:  # on a phone they would fill the screen
        colour_by, query, lit, lasso = _controls(view)
    opened = st.container()
    sentence = st.text_input("Place a sentence of your own on the map", key="newcomer").strip()
    if sentence:
        words.aside(f"Its theme would be: {view.themes.themed.group_of(sentence)}.")
    neighbours = st.container()
    with st.expander("Advanced: another projection, a model's own view, or other clusters"):
        projection, spaces = _advanced(view)
    picked: list[int] = []
    for column, model in zip(maps.columns(len(spaces)), spaces, strict=True):
        reading = view.themes.reading
        run = map_run(reading.workspace, reading.file, view.table, projection, model)
        with column:
            if spaces != [""]:
                words.subtitle(_space_name(model))
            if runs.finished(run, short=False, other_model=False):
                found = finished_map(run.folder)
                picture = _picture(view, found, _Look(colour_by, lit, sentence))
                picked += plot.draw(picture, run.folder.name, len(spaces) > 1, lasso)
                with neighbours:
                    near = view.texts.iloc[picture.newcomer[1]] if picture.newcomer else []
                    words.bullets(
                        f"Its nearest neighbours, by {_space_name(model).lower()}",
                        [t[:300] for t in near],
                    )
    with opened:
        _open_chosen(view, picked, query, lit)


def _open_chosen(view: View, picked: list[int], query: str, lit: np.ndarray | None) -> None:
    """The newest choice is shown. It is kept here, as the chart forgets when it is recoloured."""
    key = f"chosen on {view.themes.atlas.folder.name}"
    last_query, last_picked, shown = st.session_state.get(key, (query, [], []))
    shown = picked if picked and picked != last_picked else shown if query == last_query else []
    st.session_state[key] = (query, picked, shown)
    if shown:
        open_rows(view, np.unique(shown), "Your selection", "selection")
    elif lit is not None and len(lit):
        open_rows(view, lit, f"Found for {quoted(query)}", "search")


def _space_name(model: str) -> str:
    return f"How the model “{model}” sees it" if model else "What it is about"


def _controls(view: View) -> tuple[str | int, str, np.ndarray | None, bool]:
    names = view.table.frame.columns
    left, middle, right, last = st.columns([3, 3, 2, 3], vertical_alignment="bottom")
    colour_by = left.selectbox(
        "Colour by",
        colour_choices(view),
        format_func=lambda o: f"Column: {names[o]}" if isinstance(o, int) else o,
        key=f"colour {view.themes.atlas.folder.name}",
        persist_state="session",
    )
    query = middle.text_input(
        "Search", type="search", key="map search", persist_state="session"
    ).strip()
    by_meaning = right.toggle(
        "By meaning",
        help="Also finds comments that say it in other words.",
        key="by meaning",
        persist_state="session",
    )
    way = last.segmented_control("Open comments by", _WAYS, default=_WAYS[0], required=True)
    lit = np.flatnonzero(holding(view.texts, query)) if query else None
    if lit is not None:
        lit = (
            pd.unique(np.append(rows_meaning(view.themes.atlas, query), lit)) if by_meaning else lit
        )
        lit = lit if view.themes.among is None else lit[view.themes.among[lit]]
        words.aside(
            f"Found {counted(len(lit), 'comment')}{', listed below the map' * bool(len(lit))}."
        )
    return colour_by, query, lit, way == _WAYS[1]


def _advanced(view: View) -> tuple[str, list[str]]:
    reading, grouping = view.themes.reading, view.themes.grouping
    chosen, models = reading.corrections, [e.name for e in model_entries(reading.workspace)]
    offered = list(dict.fromkeys(["", view.model, *models]))
    spaces = [space for space in chosen.get("spaces", [""]) if space in offered]
    st.multiselect(
        "Arrange the comments by (two stand side by side)", offered, max_selections=2,
        format_func=_space_name, **reading.bound("spaces", spaces),
    )  # fmt: skip
    left, middle, right = st.columns(3)
    projection = chosen.get("projection", "umap")
    left.selectbox(
        "Projection",
        PROJECTIONS,
        format_func=PROJECTIONS.__getitem__,
        help="How the map is drawn. UMAP and t-SNE keep neighbours together; PCA is rougher.",
        **reading.bound("projection", projection),
    )
    middle.selectbox(
        "Clusters",
        CLUSTERINGS,
        format_func=CLUSTERINGS.__getitem__,
        help="How comments are grouped. The first two follow dense spots; k-means cuts evenly.",
        **reading.bound("clustering", grouping.method),
    )
    if grouping.method == "dbscan" and len(view.themes.atlas.layout) >= 16:
        suggested = _radius(view.themes.atlas.folder, grouping.count, view.themes.atlas.layout)
        right.number_input(
            "DBSCAN's radius for themes",
            0.0001,
            100.0,
            None,
            format="%g",
            placeholder=f"Suggested by the data: {suggested:g}",
            **reading.bound("radius", chosen.get("radius")),
        )
    return projection, spaces or [""]


@st.cache_data(max_entries=20, show_spinner=False)
def _radius(folder: Path, count: int, _layout: np.ndarray) -> float:
    return suggested_radius(_layout, count)


@st.cache_resource(max_entries=6, show_spinner=False)
def _spots(folder: Path, _map: Map, _texts: pd.Series) -> pd.DataFrame:
    return _map.spots.assign(hover=plot.hover_texts(_texts.iloc[_map.spots.index]))


@st.cache_resource(max_entries=8, show_spinner="Finding the clusters")
def _groups(folder: Path, key: str, _map: Map, _view: View) -> tuple[pd.Series, pd.DataFrame]:
    """Each drawn row's theme, or on a model's own map its cluster; and where their names go."""
    themes, grouping = _view.themes, _view.themes.grouping
    groups = themes.themed.groups.iloc[_map.spots.index]
    groups = groups[groups != ""]
    if _map.model:
        groups = _map.clusters(Grouping(grouping.method, grouping.count)).loc[groups.index]
    named = groups if _map.model else groups[~groups.isin([UNTHEMED, NEW])]
    return groups, name_places(_map.spots, named)


def _picture(view: View, found: Map, look: _Look) -> plot.Picture:
    groups, names = _groups(found.folder, view.themes.key, found, view)
    spots = _spots(found.folder, found, view.texts).loc[groups.index]
    if len(spots) < view.themes.themed.total:
        words.aside(f"A sample of {len(spots):,} is drawn. The themes and counts are of every row.")
    colouring = (
        groups if look.colour_by == THEME else colouring_by(view, look.colour_by, spots.index)
    )
    newcomer = found.placed(look.sentence) if look.sentence else None
    return plot.Picture(spots, colouring, names, look.lit, newcomer)
