"""A user's table: every cell a string, with the roles of its columns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import pandas as pd

from sentiment_core.data.dates import parse_dates
from sentiment_core.data.labels import tidy_labels
from sentiment_core.errors import LensError


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame
    headers: list[str]  # as the file spelt them; the frame's names are trimmed and distinct
    text_column: str
    open_questions: list[str]  # every column that holds free text
    label_column: str | None
    rating_column: str | None
    date_column: str | None
    header_row: int
    day_first: bool | None
    encoding: str | None
    sheet: str | None
    sheets: tuple[str, ...]
    notes: list[str]

    def labels(self) -> list[str | None]:
        """Each row's known answer, in one spelling; None where it has none."""
        if self.label_column is None:
            return [None] * len(self.frame)
        return [label or None for label in tidy_labels(self.frame[self.label_column])]

    def dates(self) -> pd.Series:
        """Each row's date; missing where it has none."""
        if self.date_column is None:
            raise LensError("No column of dates was found. Choose one.")
        return parse_dates(self.frame[self.date_column], self.day_first)


def find_column(frame: pd.DataFrame, wanted: str) -> str:
    """A column by its name, in any letter case, or by its position counted from 1."""
    names = [str(name) for name in frame.columns]
    if wanted in names:
        return wanted
    for position, name in enumerate(names, 1):
        if wanted.strip().casefold() in {name.casefold(), str(position)}:
            return name
    listed = ", ".join(f'"{name[:60]}"' for name in names[:40])
    raise LensError(f'There is no column called "{wanted}". Choose from: {listed}.')


def distinct_names(names: Iterable[str], taken: Sequence[str] = ()) -> list[str]:
    """Later repeats of a name, in any letter case, get _2, _3 and so on."""
    used = {name.strip().casefold() for name in taken}
    result = []
    for name in names:
        candidate, number = name, 1
        while candidate.casefold() in used:
            number += 1
            candidate = f"{name}_{number}"
        used.add(candidate.casefold())
        result.append(candidate)
    return result


def with_columns(table: Table, added: pd.DataFrame) -> pd.DataFrame:
    """The table's own columns, untouched, then these. A name that is taken gets a suffix."""
    names = distinct_names(added.columns, list(table.frame.columns))
    return pd.concat([table.frame, added.set_axis(names, axis=1)], axis=1)
