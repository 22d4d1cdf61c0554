"""Shares with their 95% ranges. A hollow point has few comments, or is part of a period."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from sentiment_core.ui import charts


def _points(table: pd.DataFrame, colour: str) -> dict[str, Any]:
    hover = [
        f"{charts.plain(line.Name)}: {line.Share:.0%} ({line.Low:.0%} to {line.High:.0%})<br>"
        f"{line.Count:,} of {line.Comments:,} comments<br>{line.Note}"
        for line in table.itertuples()
    ]
    symbols = np.where(table["Note"] == "", "circle", "circle-open")
    marker = {"size": 11, "color": colour, "symbol": symbols, "line": {"width": 2, "color": colour}}
    return {"marker": marker, "hovertext": hover, "hoverinfo": "text"}


def _ranges(table: pd.DataFrame, colour: str) -> dict[str, Any]:
    above, below = table["High"] - table["Share"], table["Share"] - table["Low"]
    return {"array": above, "arrayminus": below, "color": colour, "thickness": 1.2, "width": 4}


def over_time(table: pd.DataFrame, title: str, colour: str) -> None:
    line = go.Scatter(
        x=table["Start"],
        y=table["Share"],
        mode="lines+markers",
        line={"color": colour, "width": 1.5},
        error_y=_ranges(table, colour),
        **_points(table, colour),
    )
    axis = {"tickformat": ".0%", "rangemode": "tozero", "title": "Share of the comments"}
    charts.show(go.Figure(line).update_layout(yaxis=axis), title, 320)


def by_group(table: pd.DataFrame, title: str, colour: str) -> None:
    dots = go.Scatter(
        x=table["Share"], mode="markers", error_x=_ranges(table, colour), **_points(table, colour)
    )
    names = [f"{charts.plain(line.Name, 22, 2)} ({line.Comments:,})" for line in table.itertuples()]
    figure = go.Figure(dots).update_layout(
        yaxis={**charts.row_axis(names), "zeroline": False},
        xaxis={"tickformat": ".0%", "rangemode": "tozero", "title": "Share of the comments"},
    )
    charts.show(figure, title, 110 + 38 * len(table))
