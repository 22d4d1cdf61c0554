"""Where each model goes wrong."""

import pandas as pd
import streamlit as st

from sentiment_core.data.dataset import FEWEST_ROWS
from sentiment_core.data.table import Table
from sentiment_core.evaluation import slices
from sentiment_core.ui import model_charts, words
from sentiment_core.ui.confusion import confusion_table
from sentiment_core.ui.tables import download_button, show_table
from sentiment_core.ui.text_list import text_list
from sentiment_core.wording import counted, percent
from sentiment_core.workflows.comparing import MOST_TRAINING_ROWS
from sentiment_core.workflows.comparison import Comparison, Graded

_KINDS, _LENGTH = "Kind of text", "Length"


def matrices(comparison: Comparison, key: str, _table: Table) -> None:
    name = st.selectbox("Model", comparison.tested, key="model in detail", width=420)
    sides = {"Test rows": comparison.tested[name], "Training rows": comparison.learnt.get(name)}
    words.aside(
        "Bold, blue cells are right, and the rest are mistakes. Click a cell to list its comments. "
        f"Of the training rows, at most {MOST_TRAINING_ROWS:,} are tried."
    )
    picked = []
    for column, (title, graded) in zip(st.columns(2, gap="large"), sides.items(), strict=True):
        with column:
            if graded is None or len(graded.truth) < FEWEST_ROWS:
                words.subtitle(title)
                words.aside("As far as is known, it was not trained on this file.")
                continue
            score = f"{percent(graded.right.mean())} of {len(graded.truth):,}"
            words.subtitle(f"{title}: right on {score}")
            cell = confusion_table(graded.confusion(), f"{key} {name} {title}", clickable=True)
            picked += [(title, graded, cell)] if cell else []
    for title, graded, (truth, answer) in picked:
        labels = comparison.labels
        words.subtitle(f"{title} labelled “{labels[truth]}” that it called “{labels[answer]}”")
        rows = graded.listing((graded.truth == truth) & (graded.answers == answer))
        text_list(rows, "Chosen comments", f"cell {title} {truth} {answer}", name)
    _in_detail(comparison.tested[name], name, with_mistakes=not picked)


def _in_detail(graded: Graded, name: str, with_mistakes: bool) -> None:
    if with_mistakes:
        words.subtitle("Its most confident mistakes")
        text_list(graded.listing(graded.right == 0), "Mistakes", f"mistakes {name}", name)
    words.subtitle("Scores for each label, in percent")
    show_table(graded.by_label(), "Scores for each label", download=True)


@st.cache_data(max_entries=10, show_spinner="Sorting the texts")
def _accuracy(key: str, by: str | int, _comparison: Comparison, _table: Table) -> pd.DataFrame:
    texts = _comparison.first.texts
    if isinstance(by, int):
        groups = slices.by_column(_table.frame.iloc[texts.index, by])
    else:
        groups = slices.by_kind_of_text(texts) if by == _KINDS else slices.by_length(texts)
    right = {name: graded.right for name, graded in _comparison.tested.items()}
    return slices.accuracy_by({slices.EVERY_ROW: texts.notna().to_numpy(), **groups}, right)


def weak_spots(comparison: Comparison, key: str, table: Table) -> None:
    names = table.frame.columns
    columns = [place for place, name in enumerate(names) if name != table.text_column]
    options: list[str | int] = [_KINDS, _LENGTH, *columns]
    by = st.selectbox(
        "Split the rows by",
        options,
        format_func=lambda each: f"Column: {names[each]}" if isinstance(each, int) else each,
        width=420,
    )
    lines = _accuracy(key, by, comparison, table)
    spots = [
        f"“{line.Model}”: {percent(line.Accuracy)} on “{line.Texts}” ({counted(line.Rows, 'row')})"
        for line in slices.clearly_worse(lines).itertuples()
    ]
    words.bullets("Clearly worse than on the other rows", spots[:8])
    if not spots:
        words.aside("No model does clearly worse on any of these groups than on the other rows.")
    titles = lines["Texts"] + lines["Rows"].map(" ({:,})".format)
    model_charts.intervals(lines.assign(Texts=titles), "Texts", "Model", "Accuracy by group")
    download_button("Download these figures", lambda: lines.round(4), "Accuracy by group")


def disagreements(comparison: Comparison, key: str, _table: Table) -> None:
    if len(comparison.tested) < 2:
        words.aside("Choose a second model to see where they disagree.")
        return
    rows = comparison.disagreements()
    share = percent(len(rows) / len(comparison.marks))
    words.subtitle(f"The models disagree on {share} of the rows")
    text_list(rows, "Disagreements", f"disagreements {key}", next(iter(comparison.tested)))
