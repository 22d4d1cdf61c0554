"""Views inside a network: its attention, its capsules and its word graph."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from sentiment_core.explainers.explanation import Explanation, View
from sentiment_core.palette import GREY, PURPLE, colours
from sentiment_core.ui import charts, words
from sentiment_core.wording import listed, quoted

_MOST_NODES, _MOST_COLUMNS, _MARKED_EDGES = 30, 16, 6


def look_inside(why: Explanation) -> None:
    details = why.details
    if not (details.views or details.edges):
        return
    words.subtitle("The word graph" if details.edges else "Inside the model")
    words.aside("This is a view inside the model. It is not proof of what decided the answer.")
    if details.edges:
        _graph(why)
    if details.capsule_lengths:
        words.aside("Each label has a capsule, and the longest wins.")
        palette = colours(list(details.capsule_lengths))
        lengths = pd.Series(details.capsule_lengths).nlargest(_MOST_COLUMNS).round(2)
        charts.ranked(
            lengths,
            "Capsule lengths",
            "Length of the capsule",
            [palette[label] for label in lengths.index],
        )
    views = list(details.views)
    if any("Head 1" in view.columns for view in views):
        words.aside("A head is one of several readers inside it, each with its own attention.")
    for column, view in zip(
        st.columns(len(views), gap="large") if views else [], views, strict=True
    ):
        with column:
            words.aside(view.title)
            _heat_map(why, view)


def _heat_map(why: Explanation, view: View) -> None:
    table, dark = pd.DataFrame(view.columns), st.context.theme.type == "dark"
    table = table.loc[:, table.sum().rank(ascending=False, method="first") <= _MOST_COLUMNS]
    figure = go.Figure(
        go.Heatmap(
            z=table.to_numpy(),
            zmin=0,
            zmax=max(table.max(axis=None), 1e-6),
            colorscale=[[0, "#1b1826"], [1, "#7455b0"]]
            if dark
            else [[0, "#f4f0fa"], [1, "#a98bd8"]],
            textfont={"color": "#f4f0fa" if dark else "#0b0f14"},
            texttemplate="%{z:.2f}" if table.shape[1] <= 6 else None,
            hovertemplate="%{z:.3f}<extra></extra>",
            showscale=False,
            xgap=1,
            ygap=1,
        )
    )
    across = charts.row_axis([charts.plain(name, 14) for name in table.columns])
    figure.update_layout(
        xaxis={**across, "autorange": True, "side": "top", "showgrid": False, "zeroline": False},
        yaxis={
            **charts.row_axis([charts.plain(word, 16) for word in why.words]),
            "showgrid": False,
            "zeroline": False,
        },
    )
    charts.show(figure, view.title.partition(":")[0], 80 + 22 * len(table))


def _graph(why: Explanation) -> None:
    """The words stand in a ring, in reading order from the top."""
    linked = {end for edge in why.details.edges for end in (edge.first, edge.second)}
    nodes = sorted(sorted(linked, key=lambda node: -why.scores[node])[:_MOST_NODES])
    angles = np.linspace(0, 2 * np.pi, len(nodes), endpoint=False)
    x, y = (dict(zip(nodes, turn(angles), strict=True)) for turn in (np.sin, np.cos))
    edges = [edge for edge in why.details.edges if edge.first in x and edge.second in x]
    strongest = sorted(edges, key=lambda edge: -edge.importance)[:_MARKED_EDGES]
    marked = [edge for edge in strongest if edge.importance > 0.5]
    figure = go.Figure()
    for name, group, line in (
        ("Neighbours", edges, {"color": GREY, "width": 1}),
        ("Important links", marked, {"color": PURPLE, "width": 5}),
    ):
        xs, ys = ([n for e in group for n in (at[e.first], at[e.second], None)] for at in (x, y))
        figure.add_scatter(x=xs, y=ys, mode="lines", line=line, name=name, hoverinfo="skip")
    figure.add_scatter(
        x=list(x.values()),
        y=list(y.values()),
        mode="markers+text",
        name="Words: larger matter more",
        text=[charts.plain(why.words[node], 14) for node in nodes],
        textposition=[_outwards(x[node], y[node]) for node in nodes],
        textfont={"size": 14},
        marker={
            "size": [8 + 22 * why.scores[node] for node in nodes],
            "color": PURPLE,
            "opacity": 1,
        },
        hoverinfo="skip",
        cliponaxis=False,
    )
    figure.update_layout(
        xaxis={"visible": False, "range": [-1.7, 1.7], "constrain": "domain"},
        yaxis={"visible": False, "range": [-1.25, 1.25], "scaleanchor": "x"},
    )
    charts.show(figure, "Word graph", 460)
    pairs = [f"{quoted(why.words[e.first])} with {quoted(why.words[e.second])}" for e in marked]
    cut = f" The {_MOST_NODES} strongest words are drawn." * (len(linked) > _MOST_NODES)
    words.aside(
        (f"The important links join {listed(pairs)}." if pairs else "No link stands out.") + cut
    )


def _outwards(x: float, y: float) -> str:
    across = "center" if abs(x) < 0.15 else "right" if x > 0 else "left"
    return f"{'middle' if abs(y) < 0.8 else 'top' if y > 0 else 'bottom'} {across}"
