"""Read a column of dates, deciding day-first or month-first once for all of it."""

import re
import warnings

import pandas as pd

from sentiment_core.data.cells import is_date
from sentiment_core.errors import LensError

_DAY_AND_MONTH = r"^(\d\d?)([-/.])(\d\d?)[-/.]\d\d"
# A date is the one on the writer's own clock, so the zone after the time is dropped.
_ZONE = re.compile(r"(?<=:\d\d)(\.\d+)?( ?[AaPp][Mm])? ?(?:Z|[A-Z]{3,4})? ?(?:[-+][\d:]+)?")
# Numbers that stand for dates from 1954 to 2064: lowest, highest, unit, origin.
_COUNTED = [(2e4, 6e4, "D", "1899-12-30"), (6e8, 3e9, "s", "unix"), (6e11, 3e12, "ms", "unix")]


class AmbiguousDatesError(LensError):
    pass


def parse_dates(cells: pd.Series, day_first: bool | None = None) -> pd.Series:
    """Missing where a cell holds no date."""
    distinct = pd.Series(cells.unique(), dtype=str)
    spelt = distinct.str.strip()
    written = spelt[spelt.map(is_date).astype(bool)].str.replace(_ZONE, r"\2", regex=True)
    year_first = written.str.match(r"\d{4}")
    if day_first is None:
        day_first = _is_day_first(written)
    with warnings.catch_warnings(action="ignore"):
        parts = [
            pd.to_datetime(written[year_first], format="mixed", errors="coerce"),
            pd.to_datetime(
                written[~year_first], format="mixed", errors="coerce", dayfirst=day_first
            ),
        ]
    numbers = pd.to_numeric(spelt, errors="coerce")
    for low, high, unit, origin in _COUNTED:
        parts.append(pd.to_datetime(numbers[numbers.between(low, high)], unit=unit, origin=origin))
    compact = spelt[spelt.str.fullmatch(r"(19|20)\d{6}")]
    parts.append(pd.to_datetime(compact, format="%Y%m%d", errors="coerce"))
    dates = pd.concat([part.astype("datetime64[s]") for part in parts]).reindex(distinct.index)
    return cells.map(dates.set_axis(distinct)).astype("datetime64[s]")


def _is_day_first(written: pd.Series) -> bool:
    parts = written.str.extract(_DAY_AND_MONTH).dropna()
    first, second = parts[0].astype(int), parts[2].astype(int)
    day_first, month_first = bool((first > 12).any()), bool((second > 12).any())
    if day_first != month_first:
        return day_first
    if not day_first and ((first == second).all() or (parts[1] == ".").all()):
        return True  # dotted dates are always day first
    example = written[parts.index[first != second][0]]
    raise AmbiguousDatesError(
        f"Dates such as {example} could have the day or the month first. Say which it is."
    )
