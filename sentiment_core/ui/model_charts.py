"""Charts that set several models side by side. Shape and dash tell them apart, as colour does."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from sentiment_core.palette import GREY, colours
from sentiment_core.training.history import History
from sentiment_core.ui import charts

_DASHES = ("solid", "dash", "dot", "dashdot", "longdash")
_SYMBOLS = ("circle", "diamond", "square", "triangle-up", "x", "star")


def styles(names: Sequence[str]) -> dict[str, dict[str, Any]]:
    return {
        name: {
            "name": charts.plain(name, 44),
            "line": {"color": colour, "dash": dash},
            "marker": {"color": colour, "symbol": symbol, "size": 9},
        }
        for (name, colour), dash, symbol in zip(
            colours(names).items(), cycle(_DASHES), cycle(_SYMBOLS)
        )
    }


def whiskers(values: pd.Series, low: pd.Series, high: pd.Series) -> dict[str, Any]:
    return {"array": list(high - values), "arrayminus": list(values - low), "thickness": 1.5}


def intervals(lines: pd.DataFrame, rows: str, series: str, name: str) -> None:
    """A dot for each line's Accuracy, with whiskers from Low to High where it has them."""
    places = {title: place for place, title in enumerate(lines[rows].unique())}
    looks, figure = styles(lines[series].unique().tolist()), go.Figure()
    shared = bool(lines.dropna()[rows].duplicated().any())  # or their whiskers would overlap
    for number, (title, look) in enumerate(looks.items()):
        own = lines[lines[series] == title]
        shift = (number - (len(looks) - 1) / 2) * 0.6 / len(looks) * shared
        figure.add_scatter(
            x=own["Accuracy"],
            y=own[rows].map(places) + shift,
            error_x=whiskers(own["Accuracy"], own["Low"], own["High"]),
            mode="markers",
            hovertemplate="%{x:.1%}",
            **look,
        )
    figure.update_layout(
        xaxis={"title": "Accuracy, with its 95% interval", "tickformat": ".0%", "showgrid": True},
        yaxis={
            **charts.row_axis([charts.plain(t, 22, 3) for t in places]),
            "zeroline": False,
            "showgrid": not shared,
        },
    )
    charts.show(figure, name, 130 + len(places) * max(38, 14 * len(looks) * shared))


def lines(
    curves: Mapping[str, tuple[Sequence[float] | Any, Sequence[float] | Any]],
    name: str,
    across: str,
    up: str,
    *,
    everyone: Sequence[str] = (),
    diagonal: bool = False,
    markers: bool = False,
    shares: str = "xy",
) -> None:
    """`everyone` fixes each model's look where only some have a curve; `shares` are axes in %."""
    looks, mode = styles(everyone or list(curves)), "lines+markers" if markers else "lines"
    figure = go.Figure(
        [go.Scatter(x=x, y=y, mode=mode, **looks[title]) for title, (x, y) in curves.items()]
    )
    if "x" not in shares and max((max(x, default=0) for x, _ in curves.values()), default=0) <= 12:
        figure.update_xaxes(dtick=1)
    if diagonal:
        figure.add_shape(type="line", x0=0, y0=0, x1=1, y1=1, line={"color": GREY, "width": 1})
    figure.update_layout(
        xaxis={"title": across, "tickformat": ".0%" if "x" in shares else ","},
        yaxis={"title": up, "tickformat": ".1~%" if "y" in shares else None},
    )
    charts.show(figure, name, 340 + 12 * len(curves), legend=True)


def training_curves(histories: Mapping[str, History], everyone: Sequence[str] = ()) -> None:
    """Each network's validation rows, after each pass over its training rows."""
    for column, measure in zip(st.columns(2, gap="large"), ("accuracy", "loss"), strict=True):
        curves = {
            title: ([p.epoch for p in h.validation], [getattr(p, measure) for p in h.validation])
            for title, h in histories.items()
        }
        with column:
            lines(
                curves, f"Validation {measure}", "Epoch (passes over the rows)",
                f"{measure.capitalize()} on validation rows", everyone=everyone, markers=True,
                shares="y" if measure == "accuracy" else "",
            )  # fmt: skip
