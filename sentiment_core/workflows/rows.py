"""The scored comments as one list, to search and filter."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from sentiment_core.data.table import Table
from sentiment_core.models.classifier import UNSURE_BELOW
from sentiment_core.wording import capitalised
from sentiment_core.workflows.scoring import FOREIGN, TOO_LONG, texts_of

_SHORT_NOTES = {FOREIGN: "Other language", TOO_LONG: "Too long"}


def comment_rows(
    table: Table, columns: Sequence[str], answers: pd.DataFrame, themes: pd.DataFrame | None = None
) -> pd.DataFrame:
    """One line a comment. A survey's unanswered questions are left out."""
    count = len(table.frame)
    rows = pd.DataFrame(
        {
            "Comment": texts_of(table, columns),
            "Answer": answers["prediction"],
            "Confidence": answers["confidence"],
            "Note": answers["note"]
            .replace(_SHORT_NOTES)
            .mask(answers["confidence"] < UNSURE_BELOW, "Unsure"),
            "Row": np.tile(np.arange(1, count + 1), len(columns)),
        }
    )
    for added in answers.columns[list(answers.columns).index("note") + 1 :]:
        rows.insert(2, capitalised(added.partition(" (")[0]), answers[added])
    if themes is not None:
        rows.insert(2, "Theme", themes["theme"])
    if len(columns) > 1:
        rows["Question"] = pd.Categorical.from_codes(answers.index // count, pd.Index(columns))
    return rows[rows["Comment"].str.strip() != ""]


def matching(
    rows: pd.DataFrame, search: str, labels: Sequence[str], unsure: bool, sarcastic: bool = False
) -> pd.DataFrame:
    """Rows that hold every word of `search`, and have one of `labels` ("" for not scored)."""
    if labels:
        rows = rows[rows["Answer"].isin(labels)]
    if sarcastic:
        rows = rows[rows["Sarcasm"] != ""]
    if unsure:
        rows = rows[rows["Confidence"] < UNSURE_BELOW]
    return rows[holding(rows["Comment"], search)]


def holding(texts: pd.Series, search: str) -> np.ndarray:
    """Which texts hold every word of `search`, in any letter case."""
    found = np.ones(len(texts), dtype=bool)
    for word in search.split():
        found &= texts.str.contains(word, case=False, regex=False).to_numpy()
    return found
