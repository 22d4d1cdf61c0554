"""The verdict, and the table of every measure."""

import pandas as pd
import streamlit as st

from sentiment_core.evaluation.measures import TITLES, Estimate
from sentiment_core.evaluation.metrics import interval
from sentiment_core.ui import model_charts, words
from sentiment_core.ui.tables import download_button, download_text, show_table
from sentiment_core.wording import counted, percent
from sentiment_core.workflows import write_up
from sentiment_core.workflows.comparison import Comparison

_MEANINGS = {
    "accuracy": "The share of rows that it gets right.",
    "macro_f1": "Precision and recall in one number, with each label counting the same.",
    "weighted_f1": "The same, with each label counting by its number of rows.",
    "precision": "When it gives a label, how often that is right.",
    "recall": "Of the rows that have a label, how many it finds.",
    "specificity": "Of the rows that do not have a label, how many it leaves alone.",
    "youden": "Recall plus specificity, less 1. Guessing gives 0.",
    "auc": "How well it ranks rows by a label. Guessing gives 0.5.",
    "loss": "How far its probabilities are from the truth. Lower is better.",
    "calibration_error": "How far its confidence is from its accuracy. Lower is better.",
}


@st.cache_resource(max_entries=6, show_spinner="Working out the intervals")
def _measures(key: str, focus: int | None, _comparison: Comparison) -> write_up.Measures:
    return _comparison.measures(focus)


def standings(comparison: Comparison, key: str, file_name: str) -> None:
    words.headline(comparison.headline)
    commonest = pd.Series(comparison.first.truth).value_counts(normalize=True).max()
    context = (
        f"Judged on the same {counted(len(comparison.marks), 'row')}, where always "
        f"giving the commonest label would get {percent(commonest)}."
    )
    close = "More labelled rows could settle it." * comparison.headline.startswith("Too close")
    words.aside(" ".join([context, close, *comparison.notes]))
    if interval(comparison.first.right.mean(), len(comparison.marks))[0] <= commonest:
        words.notice(
            "No model clearly beats always giving the commonest label. Where one is so common, "
            "accuracy says little: look at Macro F1 and at each label's scores."
        )
    chart, table = st.container(), st.container()
    with st.expander("Advanced: the paired tests, and a paragraph for your methods section"):
        focus = _focus(comparison)
        _tests(comparison)
        paragraph = write_up.methods_paragraph(comparison, file_name, focus)
        words.subtitle("Methods")
        st.code(paragraph, language=None, wrap_lines=True)
        download_text("Download the paragraph", lambda: paragraph, "Methods.txt")
    measures = _measures(key, focus, comparison)
    with chart:
        lines = [
            (name, "Accuracy", each.value, each.low, each.high)
            for name, estimates in measures.items()
            for each in [estimates["accuracy"]]
        ]
        columns = ["Model", "Measure", "Accuracy", "Low", "High"]
        model_charts.intervals(pd.DataFrame(lines, columns=columns), "Model", "Measure", "Accuracy")
    with table:
        _table(comparison, measures, focus)


def _focus(comparison: Comparison) -> int | None:
    options = [-1, *range(len(comparison.labels))]
    usual = comparison.usual_focus
    place: int = st.selectbox(
        "Give precision, recall, specificity, J and AUC for",
        options,
        0 if usual is None else usual + 1,
        format_func=lambda p: "All labels, averaged" if p < 0 else comparison.labels[p],
        width=420,
    )
    return None if place < 0 else place


def _tests(comparison: Comparison) -> None:
    if not comparison.pairs:
        return
    words.aside(
        "Each pair is compared on the rows that only one of them gets right (McNemar's exact test, "
        "counting a repeated text once). The p values are corrected for the number of pairs (Holm)."
    )
    lines = [
        (
            p.ahead,
            p.behind,
            round(100 * p.gap, 1),
            f"{p.p_value:.2g}",
            "better" if p.is_clear else "too close to call",
        )
        for p in comparison.pairs
    ]
    columns = ["Ahead", "Behind", "Gap in points", "p", "Verdict"]
    show_table(pd.DataFrame(lines, columns=columns), "Paired tests", download=True)


def _in_percent(estimate: Estimate) -> str:
    return f"{estimate.value:.1%} ({100 * estimate.low:.1f} to {100 * estimate.high:.1f})"


def _table(comparison: Comparison, measures: write_up.Measures, focus: int | None) -> None:
    figures = write_up.figures(comparison, measures)
    # The cells show their intervals, and still sort as numbers.
    shown = figures.style.format("{:,g}", subset=list(write_up.COSTS), na_rep="")
    for row, estimates in enumerate(measures.values()):
        for name, title in TITLES.items():
            text = (_in_percent if name == "accuracy" else write_up.with_interval)(estimates[name])
            shown.format(lambda _, text=text: text, subset=pd.IndexSlice[[row], [title]])
    config = {TITLES[name]: st.column_config.Column(help=text) for name, text in _MEANINGS.items()}
    st.dataframe(
        shown,
        hide_index=True,
        placeholder="",
        column_config={**config, "Model": st.column_config.Column(pinned=True)},
        alt="Every measure of every model",
    )
    words.aside(
        "Brackets hold 95% intervals. Scroll sideways for more, click a heading to sort, or point "
        f"at one to see what it means. {write_up.averaging(comparison, focus)}"
    )
    with st.container(horizontal=True):
        download_button(
            "Download for Excel",
            lambda: write_up.figures(comparison, measures, intervals=True),
            "Model comparison",
        )
        download_text(
            "Download as LaTeX",
            lambda: write_up.latex(comparison, measures, focus),
            "Model comparison.tex",
        )
