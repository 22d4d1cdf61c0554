"""What a map's points can be coloured by."""

import numpy as np
import pandas as pd

from sentiment_core.evaluation import slices
from sentiment_core.ui.map.view import View
from sentiment_core.workflows.comparison import same_names

_ANSWER, THEME, _LABEL, _MISTAKES = (
    "The model's answer",
    "Theme or cluster",
    "Your label",
    "Mistakes",
)


def colour_choices(view: View) -> list[str | int]:
    """A number stands for a column."""
    table = view.table
    labelled = table.label_column not in (None, table.text_column)
    graded = labelled and any(same_names(view.labels, view.known.unique()).values())
    columns = [place for place, name in enumerate(table.frame.columns) if name != table.text_column]
    return [_ANSWER, THEME, *[_LABEL] * labelled, *[_MISTAKES] * graded, *columns]


def colouring_by(view: View, by: str | int, rows: pd.Index) -> pd.Series:
    answers = view.answers["prediction"].iloc[rows]
    if isinstance(by, int):
        return _by_column(view, by, rows)
    if by == _ANSWER:
        return answers.replace("", "(not scored)")
    known = view.known.iloc[rows]
    if by == _LABEL:
        return known.replace("", "(no label)")
    said = answers.map(same_names(view.labels, known.unique()))
    marks = pd.Series(np.where(said == known, "right", "wrong"), rows, dtype=str)
    return marks.where((known != "") & (answers != ""), "(no label, or not scored)")


def _by_column(view: View, place: int, rows: pd.Index) -> pd.Series:
    """Numbers and dates come back as categories in order, to be drawn on a scale."""
    cells = view.table.frame.iloc[rows, place]
    if (
        cells.name == view.table.date_column
        and (dates := view.table.dates().iloc[rows]).nunique() > 1
    ):
        spans = dates.groupby(pd.qcut(dates, 5, duplicates="drop"), observed=True)
        groups = {f"From {each.min():%Y-%m-%d}": rows.isin(each.index) for _, each in spans}
    else:
        groups = slices.by_column(cells, most=8)
    values = pd.Series(np.select(list(groups.values()), list(groups), "(blank)"), rows, dtype=str)
    numbers = pd.to_numeric(cells, errors="coerce")
    if numbers.notna().mean() > 0.9:
        return values.astype(pd.CategoricalDtype(numbers.groupby(values).min().sort_values().index))
    return values.astype("category") if cells.name == view.table.date_column else values
