"""Cut a file's dates into periods, and choose which stretches of them to compare."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sentiment_core.data.splits import Rows

Pair = tuple[Sequence[int], Sequence[int]]  # two sets of bins: the base, and what is held to it
UNITS = {"day": "D", "week": "W", "month": "M", "quarter": "Q", "year": "Y"}
_LONGEST_SPANS = {"day": 31, "week": 150, "month": 1500, "quarter": 4000, "year": np.inf}  # days
_STRETCH, _MISSING_SHARE = 3, 0.2


def usual_unit(dates: pd.Series) -> str:
    """The shortest that gives a few dozen periods. One mistyped year does not set it."""
    known = dates.dropna()
    if known.empty:
        return "day"
    span = known.quantile(0.99, "higher") - known.quantile(0.01, "lower")
    unit = next(unit for unit, longest in _LONGEST_SPANS.items() if span.days <= longest)
    only_months = unit in {"day", "week"} and span.days and (known.dt.day == 1).all()
    return "month" if only_months else unit


@dataclass(frozen=True, eq=False)
class Periods:
    unit: str
    index: pd.PeriodIndex  # those that have rows, in order
    bins: Rows  # each row's place in it; -1 for a row with no date
    partial: list[int]
    span: tuple[pd.Timestamp, pd.Timestamp]  # the first and last dates

    @classmethod
    def of(cls, dates: pd.Series, unit: str = "") -> Periods:
        unit = unit or usual_unit(dates)
        bins, found = pd.factorize(dates.dt.to_period(UNITS[unit]), sort=True)
        index, partial = pd.PeriodIndex(found), []
        # Dates that name only the month say nothing of how much of it is there.
        if unit != "day" and dates.dt.normalize().nunique() > len(index):
            first, last = index[0], index[-1]
            allowed = _MISSING_SHARE * (first.end_time - first.start_time)
            partial += [0] * (dates.min().normalize() - first.start_time > allowed)
            partial += [len(index) - 1] * (
                last.end_time.normalize() - dates.max().normalize() > allowed
            )
        return cls(unit, index, bins, partial, (dates.min(), dates.max()))

    @property
    def names(self) -> list[str]:
        if self.unit == "week":
            return [f"week of {self._day(period.start_time)}" for period in self.index]
        return [self.name([place]) for place in range(len(self.index))]

    def name(self, places: Sequence[int]) -> str:
        first, last = self.index[places[0]], self.index[places[-1]]
        if self.unit in {"day", "week"}:
            start = self._day(max(first.start_time, self.span[0]))
            end = self._day(min(last.end_time, self.span[1]))
        else:
            style = {"month": "%b %Y", "quarter": "Q%q %Y", "year": "%Y"}[self.unit]
            start, end = first.strftime(style), last.strftime(style)
        if start == end:
            return start
        return f"{start.removesuffix(end[-5:])} to {end}"

    @staticmethod
    def _day(time: pd.Timestamp) -> str:
        return f"{time.day} {time:%b %Y}"

    def stretches(self) -> list[Pair]:
        """First the latest against those before; then the same at each earlier turn."""
        count = len(self.index)
        size = min(_STRETCH, count // 2)
        if not size:
            return []
        places, turns = list(range(count)), [count - size, *range(1, count)]
        pairs: list[Pair] = [
            (places[max(turn - size, 0) : turn], places[turn : turn + size])
            for turn in dict.fromkeys(turns)
        ]
        if count > 2 * _STRETCH + 1:  # a slow drift shows only between halves
            pairs.append((places[: count // 2], places[count // 2 :]))
        return pairs
