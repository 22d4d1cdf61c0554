"""Plotly charts in the one palette. Plotly reads a little HTML, so the user's text is escaped."""

from collections.abc import Sequence
from html import escape
from textwrap import wrap
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from sentiment_core.explainers.explanation import Explanation
from sentiment_core.palette import BLUE, colours, for_and_against
from sentiment_core.ui import words

_LONGEST_LEGEND, _LEAST_PUSH = 12, 0.01


def plain(text: object, width: int = 40, lines: int = 1) -> str:
    """Shortened in the middle, as survey questions often differ only at their ends."""
    flat, room = " ".join(str(text).split()), width * lines - 4 * (lines - 1)
    short = flat if len(flat) <= room else f"{flat[: room // 2]}…{flat[1 - room // 2 :]}"
    return "<br>".join(escape(line, quote=False) for line in wrap(short, width))


def config(name: str, tools: list[str]) -> dict[str, Any]:
    picture = {"filename": name, "scale": 2}
    return {"displaylogo": False, "modeBarButtons": [tools], "toImageButtonOptions": picture}


def show(figure: go.Figure, name: str, height: int, key: str = "", legend: bool = False) -> None:
    figure.update_layout(
        height=height,
        margin={"l": 0, "r": 0, "t": 52 if legend or len(figure.data) > 1 else 28, "b": 0},
        legend={"orientation": "h", "y": 1, "yanchor": "bottom", "x": 0, "traceorder": "normal"},
        dragmode=False,
        showlegend=legend or 1 < len(figure.data) <= _LONGEST_LEGEND,
    )
    figure.update_traces(insidetextfont={"color": "#0b0f14", "size": 13}, selector={"type": "bar"})
    st.plotly_chart(figure, config=config(name, ["toImage"]), key=f"chart {name} {key}", alt=name)


def row_axis(titles: Sequence[str]) -> dict[str, Any]:
    """Bars are placed by position, as two of them may have the same title."""
    ticks = list(range(len(titles)))
    return {
        "tickvals": ticks,
        "ticktext": list(titles),
        "autorange": "reversed",
        "automargin": True,
    }


def label_counts(counts: dict[str, int], name: str) -> None:
    total, palette = sum(counts.values()), colours(list(counts))
    figure = go.Figure(
        go.Bar(
            x=list(counts.values()),
            orientation="h",
            marker_color=list(palette.values()),
            text=[f"{count:,} ({count / total:.0%})" for count in counts.values()],
            hoverinfo="text",
            textangle=0,
            textposition=[
                "inside" if n > max(counts.values()) / 2 else "outside" for n in counts.values()
            ],
        )
    )
    figure.update_layout(yaxis=row_axis([plain(label) for label in counts]), xaxis_visible=False)
    show(figure, name, max(220, 26 * len(counts)))


def shares_by_group(counts: pd.DataFrame, name: str) -> None:
    """One stacked bar a row of `counts`, with the number of comments behind it."""
    totals = counts.sum(axis=1)
    titles = [f"{plain(group, 28, 2)} ({total:,})" for group, total in totals.items()]
    figure = go.Figure(
        [
            go.Bar(
                x=counts[label] / totals,
                orientation="h",
                texttemplate="%{x:.0%}",
                textposition="inside",
                textangle=0,
                **_series(label, colour, counts),
            )
            for label, colour in colours(list(counts.columns)).items()
        ]
    )
    figure.update_layout(
        barmode="stack",
        yaxis=row_axis(titles),
        xaxis_visible=False,
        uniformtext={"minsize": 11, "mode": "hide"},
    )
    show(figure, name, max(220, 40 * len(counts)))


def share_bar(counts: pd.Series) -> str:
    """One stacked bar, as HTML."""
    palette, bar = colours(list(counts.index)), ""
    for label, share in (counts[counts > 0] / counts.sum()).items():
        text, style = (
            f"{share:.0%} {escape(label)}",
            f"width:{share:.2%};background:{palette[label]}",
        )
        shown = text if share > 0.2 else f"{share:.0%}" if share > 0.08 else ""
        bar += f'<span style="{style}" title="{text}">{shown}</span>'
    return f'<div class="lens-shares">{bar}</div>'


def shares_under_titles(counts: pd.DataFrame) -> None:
    """As `shares_by_group`, for titles too long for an axis, such as a survey's questions."""
    rows = [f"<p>{escape(t)} ({row.sum():,})</p>{share_bar(row)}" for t, row in counts.iterrows()]
    st.html(f'<div class="lens-questions">{"".join(rows)}</div>')


def stacked_counts(counts: pd.DataFrame, name: str, across: str = "") -> None:
    bars = [
        go.Bar(x=counts.index, y=counts[label], **_series(label, colour, counts))
        for label, colour in colours(list(counts.columns)).items()
    ]
    figure = go.Figure(bars).update_layout(
        barmode="stack", yaxis_title="Comments", xaxis_title=across
    )
    figure.update_yaxes(dtick=1 if counts.sum(axis=1).max() < 6 else None)
    show(figure, name, 280)


def ranked(
    counts: pd.Series, name: str, across: str, colour: str | list[str] = BLUE, key: str = ""
) -> None:
    figure = go.Figure(go.Bar(x=counts, orientation="h", marker_color=colour, hoverinfo="x"))
    figure.update_layout(
        yaxis=row_axis([plain(term, 24) for term in counts.index]), xaxis_title=across
    )
    show(figure, name, 90 + 24 * len(counts), key)


def _series(label: str, colour: str, counts: pd.DataFrame) -> dict[str, Any]:
    return {
        "name": plain(label),
        "marker_color": colour,
        "customdata": counts[label],
        "hovertemplate": "%{customdata:,} comments",
    }


def strongest_words(why: Explanation, key: str) -> None:
    parts = [part for part in why.strongest(6) if abs(part[1]) >= _LEAST_PUSH]
    if not parts:
        words.aside("No word moves the answer by as much as one point in a hundred.")
        return
    towards, away = for_and_against(why.label)
    points = [100 * score for _, score in parts]
    low, high = min(0, *points), max(0, *points)
    room = 0.3 * (high - low)  # for the numbers
    figure = go.Figure(
        go.Bar(
            x=points,
            orientation="h",
            marker_color=[towards if score > 0 else away for score in points],
            texttemplate="%{x:+.1f}",
            textposition="outside",
            textangle=0,
            hoverinfo="skip",
        )
    )
    figure.update_layout(
        yaxis=row_axis([plain(text, 24) for text, _ in parts]),
        xaxis_title=f"Points for or against “{plain(why.label, 20)}”",
        xaxis_range=[low - room * (low < 0), high + room * (high > 0)],
    )
    show(figure, f"Strongest words by {why.method}", 90 + 26 * len(parts), key)
