"""Curves: how far each model's confidence can be trusted, and how it learnt."""

from collections.abc import Callable

import numpy as np
import streamlit as st

from sentiment_core.data.table import Table
from sentiment_core.evaluation import curves
from sentiment_core.training.history import History
from sentiment_core.ui import model_charts, words
from sentiment_core.workflows.comparison import Comparison


def all_curves(comparison: Comparison, _key: str, _table: Table) -> None:
    def each(curve: Callable[..., curves.Curve], *more: int) -> dict[str, curves.Curve]:
        return {
            name: curve(g.probabilities, g.truth, *more) for name, g in comparison.tested.items()
        }

    left, right = st.columns(2, gap="large")
    with left:
        words.subtitle("If a person took the unsure rows")
        words.aside(
            "The more of its least sure rows you set aside, the better it does on the rest."
        )
        model_charts.lines(
            each(curves.setting_aside), "Accuracy without the unsure rows",
            "Share set aside", "Accuracy on the rest",
        )  # fmt: skip
    with right:
        words.subtitle("Does “80% sure” mean right 80% of the time?")
        words.aside(
            "On the grey line it does. Below it, the model is too sure (a reliability diagram)."
        )
        model_charts.lines(
            each(curves.reliability), "Reliability", "How sure it is", "How often it is right",
            diagonal=True, markers=True,
        )  # fmt: skip
    present = np.unique(comparison.first.truth).tolist()
    usual = present.index(comparison.usual_focus) if comparison.usual_focus in present else 0
    label = st.selectbox(
        "Finding the label", present, usual, comparison.labels.__getitem__, width=420
    )
    left, right = st.columns(2, gap="large")
    with left:
        words.subtitle("ROC curve")
        words.aside("Nearer the top left is better. The grey line is guessing.")
        model_charts.lines(
            each(curves.roc, label), "ROC curve", "Other rows wrongly flagged",
            "Rows found (recall)", diagonal=True,
        )  # fmt: skip
    with right:
        words.subtitle("Precision and recall")
        words.aside("Nearer the top right is better.")
        model_charts.lines(
            each(curves.precision_recall, label), "Precision and recall", "Rows found (recall)",
            "Right when it flags one (precision)",
        )  # fmt: skip
    _training(comparison)


def _training(comparison: Comparison) -> None:
    stored = {n: e.record.get("report", {}).get("history") for n, e in comparison.entrants.items()}
    histories = {name: History.of(history) for name, history in stored.items() if history}
    words.subtitle("How the networks learnt")
    if histories:
        words.aside("Each on its own validation rows. Kinds of network measure loss differently.")
        model_charts.training_curves(histories, list(comparison.tested))
    else:
        words.aside("None of these models has a training curve. Networks that you train have one.")
