"""Find the header among a grid's first rows: below any title, above any second header."""

import re
from dataclasses import dataclass
from itertools import zip_longest

from sentiment_core.data.cells import is_column_name, is_date, is_number, is_prose
from sentiment_core.data.grid import Row, filled

_HEADER_SEARCH_ROWS = 30
_QUESTION_CODE = re.compile(r"[A-Za-z]{1,8}[ _]?\d+|[A-Za-z]+(_\w+)+")
_QUESTION = re.compile(r"(?i)(\w*\d\W+)?(how|what|why|please|any|is there|tell us)\b.*[?:]")


@dataclass(frozen=True)
class Layout:
    header_row: int  # counted from 1, as a spreadsheet shows it; 0 where there is none
    header: Row
    subheaders: list[Row]

    @property
    def rows_above_data(self) -> int:
        return self.header_row + len(self.subheaders)


def find_layout(rows: list[Row], header_row: int | None) -> Layout:
    if header_row is None:
        header_row = _header_row(rows)
    if not 0 < header_row <= len(rows):
        return Layout(header_row, [], [])
    header = rows[header_row - 1]
    return Layout(header_row, header, _subheaders(header, rows[header_row : header_row + 2]))


def _header_row(rows: list[Row]) -> int:
    widths = sorted(filter(None, map(filled, rows)))
    usual = widths[len(widths) // 2] if widths else 0
    single = max(widths, default=0) == 1
    best, best_rank = 0, (False, 0)
    widest, after_gap, unbroken = 0, True, 0
    for number, row in enumerate(rows[:_HEADER_SEARCH_ROWS], 1):
        count = filled(row)
        named = any(map(is_column_name, row))
        opens_table = (count > widest or after_gap) and (count > usual / 2 or named)
        if count and opens_table and (named, count) > best_rank:
            first = not widest
            if _heads_one_column(row, first) if single else _heads_columns(row, rows[number:]):
                best, best_rank = number, (named, count)
        widest = max(widest, count)
        after_gap = not count or (count == 1 and row[0].startswith("#"))
        unbroken = unbroken + 1 if count >= usual and not after_gap else 0
        if unbroken > 3 and (best or single):
            break
    return best


def _heads_one_column(row: Row, first: bool) -> bool:
    cell = "".join(row).strip()
    return is_column_name(cell) or (
        first and bool(_QUESTION_CODE.fullmatch(cell) or _QUESTION.fullmatch(cell))
    )


def _heads_columns(row: Row, below: list[Row]) -> bool:
    """Names differ in kind from the cells under them; a row of data does not."""
    if filled(row) == 1 and not any(map(is_column_name, row)):
        return False
    votes = 0
    for place, name in enumerate(cell.strip() for cell in row):
        cells = [other[place].strip() for other in below if place < len(other)]
        cells = [cell for cell in cells[:100] if cell]
        if not name:
            continue
        if is_column_name(name):
            votes += 2
        elif is_number(name) or is_date(name):
            votes -= 2
        elif sum(is_number(cell) or is_date(cell) for cell in cells) > 0.7 * len(cells):
            votes += 2
        elif name.casefold() in map(str.casefold, cells):
            votes -= 2
        elif is_prose(name) and not _QUESTION.fullmatch(name) and name.endswith((".", "!")):
            votes -= 1
    return votes >= 0


def _subheaders(header: Row, below: list[Row]) -> list[Row]:
    """Qualtrics repeats its header as questions and as import ids; SurveyMonkey adds types."""
    for count, row in enumerate(below, 1):
        if any(cell.startswith('{"ImportId"') for cell in row):
            return below[:count]
    if not below:
        return []
    pairs = zip_longest(header, below[0], fillvalue="")
    echoes = sum(
        bool(name) and name.lower() == cell.replace(" ", "").lower() for name, cell in pairs
    )
    return below[:1] if echoes >= 2 or "Open-Ended Response" in below[0] else []
