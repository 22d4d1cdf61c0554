"""The map itself: a point a comment, drawn by WebGL."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from sentiment_core.palette import GREY, colours, scale
from sentiment_core.ui import charts
from sentiment_core.ui.text_list import on_phone

_LONGEST_LEGEND = 9
_SYMBOLS = {"negative": "diamond", "neutral": "square", "wrong": "x"}


@dataclass(frozen=True, eq=False)
class Picture:
    spots: pd.DataFrame  # x, y and hover, by row
    colouring: pd.Series
    names: pd.DataFrame | None = None
    lit: np.ndarray | None = None  # the rows that a search found
    newcomer: tuple[np.ndarray, np.ndarray] | None = None  # its place, and its neighbours' rows


def hover_texts(texts: pd.Series) -> pd.Series:
    return pd.Series([charts.plain(text, 45, 4) for text in texts], texts.index, dtype=str)


def draw(picture: Picture, key: str, narrow: bool = False, lasso: bool = False) -> list[int]:
    """The rows that were clicked or lassoed."""
    spots, figure = picture.spots, go.Figure()
    values = picture.colouring.value_counts().index.tolist()
    palette = colours([value for value in values if not value.startswith("(")])
    if isinstance(picture.colouring.dtype, pd.CategoricalDtype):
        values = picture.colouring.cat.categories.tolist()
        palette = scale([value for value in values if value in palette])
    size = 9 if len(spots) < 300 else 7 if len(spots) < 2_000 else 4.5
    for value in sorted(values, key=lambda value: value in palette):  # what is set apart goes below
        own = spots[picture.colouring == value]
        opacity = 0.8 if value in palette else 0.4
        # One value for a whole trace is drawn far sooner than one for each point.
        look: dict[str, object] = {"size": size, "opacity": opacity}
        if picture.lit is not None:
            lit = own.index.isin(picture.lit)
            look = {"size": np.where(lit, size + 4, size), "opacity": np.where(lit, opacity, 0.1)}
        figure.add_scattergl(
            x=own["x"].to_numpy(np.float32),
            y=own["y"].to_numpy(np.float32),
            customdata=own.index.tolist(),
            hovertext=own["hover"],
            name=charts.plain(value, 24),
            mode="markers",
            hovertemplate="%{hovertext}<extra>%{fullData.name}</extra>",
            marker={
                "color": palette.get(value, GREY),
                "symbol": _SYMBOLS.get(value.lower(), "circle"),
                **look,
            },
        )
    if picture.names is not None:
        _write_names(figure, spots, picture.names, 12 if narrow or on_phone() else 26)
    if picture.newcomer:
        _point_to(figure, spots, *picture.newcomer)
    figure.update_layout(
        height=440 if on_phone() else 600,
        margin={"l": 0, "r": 0, "t": 36, "b": 0},
        legend={"orientation": "h", "y": 0, "yanchor": "top", "itemsizing": "constant"},
        showlegend=1 < len(values) <= _LONGEST_LEGEND,
        xaxis_visible=False,
        yaxis_visible=False,
        # Streamlit takes no clicks while the lasso is on, and a phone must be able to scroll.
        dragmode="lasso" if lasso else False if on_phone() else "pan",
        hoverlabel_align="left",
        uirevision=f"{key} {lasso}",
    )
    tools = ["zoom2d", "pan2d", "resetScale2d", "toImage"]
    event = st.plotly_chart(
        figure,
        config={**charts.config("Map", tools), "displayModeBar": True},
        key=f"map {key} {lasso}",
        on_select="rerun",
        selection_mode=("points", "lasso"),
        alt="A map of the comments. The Themes tab lists the same groups.",
    )
    return [int(np.ravel(point["customdata"])[0]) for point in event["selection"]["points"]]


def _write_names(figure: go.Figure, spots: pd.DataFrame, names: pd.DataFrame, across: int) -> None:
    """The largest first; one that would cover another is left out. `across` is the map's width
    in steps of five letters."""
    width, height = (float(np.ptp(spots[axis])) or 1 for axis in ("x", "y"))
    written: list[tuple[float, float]] = []
    for name, x, y in names.itertuples(index=False):
        if any(abs(x - a) < 3 * width / across and abs(y - b) < 0.07 * height for a, b in written):
            continue
        written.append((x, y))
        _label(figure, x, y, charts.plain(name, 24, 3), showarrow=False, yanchor="bottom", yshift=6)


def _label(figure: go.Figure, x: float, y: float, text: str, **look: object) -> None:
    dark = st.context.theme.type == "dark"
    font = {"size": 10 if on_phone() else 12, "color": "#fafafa" if dark else "#0b0f14"}
    behind = "rgba(14,17,23,0.65)" if dark else "rgba(255,255,255,0.65)"
    figure.add_annotation(x=x, y=y, text=text, font=font, bgcolor=behind, **look)


def _point_to(
    figure: go.Figure, spots: pd.DataFrame, place: np.ndarray, rows: Sequence[int] | np.ndarray
) -> None:
    x, y = map(float, place)
    for _, near in spots.loc[spots.index.intersection(rows)].iterrows():
        line = {"color": GREY, "width": 1, "dash": "dot"}
        figure.add_shape(type="line", x0=x, y0=y, x1=near["x"], y1=near["y"], line=line)
    arrow = {"arrowhead": 2, "arrowwidth": 2.5, "arrowcolor": "#cc79a7", "ay": -60}
    _label(figure, x, y, "<b>★ Your sentence</b>", bordercolor="#cc79a7", **arrow)
