"""How a network's loss, accuracy and answers move as it learns."""

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from sentiment_core.jobs.train import LiveView
from sentiment_core.palette import BLUE, GREY, ORANGE
from sentiment_core.training.history import History, Point
from sentiment_core.ui import charts, words
from sentiment_core.ui.tables import show_table

_SHOWN_TEXTS = 5


def learning_curves(history: History, key: str, live: bool = False) -> None:
    detail = st.segmented_control(
        "Show", ["By batch", "By epoch"], default="By batch" if live else "By epoch", required=True,
        key=f"detail {key}", label_visibility="collapsed",
    )  # fmt: skip
    training, validation = history.training, history.validation
    checked = "Validation rows"
    if detail == "By batch":
        checked = "A few validation rows"
        training, validation = history.batches, history.spot_checks
    titles = {"accuracy": "Accuracy: the share it gets right", "loss": "Loss: how far off it is"}
    for column, (measure, title) in zip(st.columns(2, gap="large"), titles.items(), strict=True):
        with column:
            words.aside(title)
            figure = go.Figure(
                [
                    _line(training, measure, "Rows it learns from", BLUE, "lines"),
                    _line(validation, measure, checked, ORANGE, "lines+markers"),
                ]
            )
            if history.best_epoch:
                line = {"color": GREY, "dash": "dot"}
                figure.add_vline(
                    history.best_epoch,
                    line=line,
                    annotation_text="best epoch",
                    annotation_position="bottom left",
                )
            figure.update_layout(
                xaxis={
                    "title": "Epoch (passes over the rows)",
                    "range": [0, (history.epochs if live else len(history.training)) * 1.03],
                },
                yaxis_tickformat=".0%" if measure == "accuracy" else None,
            )
            if len(validation) < 2 and measure == "accuracy":
                figure.update_yaxes(range=[0, 1])
            charts.show(figure, f"Training {measure}", 280, key)
    words.aside("It does not learn from validation rows, so they show how it does on new comments.")
    if history.overfits_after:
        words.notice(
            f"After epoch {history.overfits_after} it began to overfit: it kept improving on the "
            "rows it learns from, while its validation loss rose. The model that is kept is from "
            f"epoch {history.best_epoch}, whose loss is lowest once overconfidence is corrected."
        )


def _line(points: list[Point], measure: str, name: str, colour: str, mode: str) -> go.Scatter:
    values = [getattr(point, measure) for point in points]
    mode = mode if len(points) > 1 else "markers"
    return go.Scatter(
        x=[p.epoch for p in points], y=values, name=name, mode=mode, line_color=colour
    )


def changing_answers(view: LiveView) -> None:
    answers = view.history.answers if view.history else []
    if not answers:
        return
    changes = [len({epoch[row][0] for epoch in answers}) for row in range(len(view.texts))]
    drift = [abs(answers[-1][row][1] - answers[0][row][1]) for row in range(len(view.texts))]
    rows = sorted(range(len(view.texts)), key=lambda row: (-changes[row], -drift[row]))[
        :_SHOWN_TEXTS
    ]
    table = {
        "Comment": [view.texts[row] for row in rows],
        "Your label": [view.labels[view.truth[row]] for row in rows],
    }
    best = view.history.best_epoch if view.history else 1
    for epoch in sorted({0, best - 1, len(answers) - 1}):
        table[f"After epoch {epoch + 1}"] = [
            f"{'✓' if label == view.truth[row] else '✗'} {view.labels[label]} {chance:.0%}"
            for row in rows
            for label, chance in [answers[epoch][row]]
        ]
    words.aside("How its answers change, on comments that it is not learning from:")
    show_table(pd.DataFrame(table), "Answers as the model learns", wide="Comment")
