"""The columns that sort a file's comments into groups, such as the shop or the product."""

import pandas as pd
import regex

from sentiment_core.data.labels import SENTIMENT_SPELLINGS, tidy_labels
from sentiment_core.data.table import Table

_MOST_GROUPS, _FEWEST_ROWS, _LOOKED_AT = 200, 4, 20_000
# These describe the comment or its date. To hold one fixed would hide every real change.
_NOT_GROUPS = regex.compile(
    r"(?i)(?<!product.?)(?<![a-z])(?:topic|theme|categor|issue|reason|subject|tag|intent|label"
    r"|sentiment|polarity|prediction|emotion|sarcas|mixed|rating|score|stars?\b|nps|csat|satisf"
    r"|recommend|date|time|(?:day|week|month|quarter|year|period|wave|note)s?(?![a-z]))"
)
_CALENDAR = (
    r"(?:(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*|[qwh]\d\d?)(?:[ '/-]+\d{2,4})?"
    r"|(?:19|20)\d\d(?:[ /-]*[qwh]?\d\d?){0,2}"
)


def group_columns(table: Table) -> list[str]:
    frame = table.frame.iloc[:: len(table.frame) // _LOOKED_AT + 1]
    taken = {table.text_column, table.rating_column, table.date_column, *table.open_questions}
    stars = frame[table.rating_column] if table.rating_column else None
    return [
        name
        for name in frame.columns
        if name not in taken and not _NOT_GROUPS.search(name) and _has_groups(frame[name], stars)
    ]


def _has_groups(cells: pd.Series, stars: pd.Series | None) -> bool:
    values = cells.str.strip().str.casefold()
    distinct = pd.Series(values[values != ""].unique(), dtype=str)
    if not 1 < len(distinct) <= min(_MOST_GROUPS, len(cells) / _FEWEST_ROWS):
        return False
    if distinct.str.fullmatch(_CALENDAR).all() or distinct.isin(SENTIMENT_SPELLINGS).mean() > 0.5:
        return False
    is_verdict = distinct.str.fullmatch(r"[\d.]+|yes|no|true|false").all()
    return not (is_verdict and stars is not None and values.groupby(stars).nunique().max() == 1)


def groups_of(cells: pd.Series) -> pd.Series:
    """In one spelling."""
    return tidy_labels(cells, short_forms=False).replace("", "(blank)").astype("category")
