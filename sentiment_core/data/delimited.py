"""CSV, TSV and plain text, as people really save them."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Callable, Iterator
from itertools import islice

from sentiment_core.data import limits
from sentiment_core.data.cells import is_column_name, is_date, is_number
from sentiment_core.data.grid import Grid, Row, filled

# In order of preference: tabs are never prose, and semicolons go with decimal commas.
_SEPARATORS = "\t;,|"
_ONE_COLUMN = "\ud800"  # no decoded text holds half a character
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[ \t,;]*(?:\r\n|\r|\n)', re.IGNORECASE)
_CODE_FENCE = re.compile(r"```\w*\r?\n(.*\n)```\s*", re.DOTALL)  # as copied from a chat
_SAMPLE_ROWS = 500
Lines = Callable[[], Iterator[str]]  # starts from the top each time that it is called

csv.field_size_limit(limits.MAX_BYTES)


def delimited_grid(lines: Lines, encoding: str) -> Grid:
    first = next(lines(), "")
    if first.startswith("```") and (fenced := _CODE_FENCE.fullmatch("".join(lines()))):
        return delimited_grid(lambda: io.StringIO(fenced[1], newline=""), encoding)
    hint = _EXCEL_HINT.match(first)

    def body() -> Iterator[str]:
        return islice(lines(), bool(hint), None)

    fits = [_fit(body, mark) for mark in (hint[1] if hint else _SEPARATORS)]
    share, separator, width, padded = max(fits, key=lambda fit: fit[0])
    if not share and not hint:
        return Grid(lambda: _rows(body(), _ONE_COLUMN, 1, False), encoding=encoding)
    return Grid(
        lambda: _rows(body(), separator, width, padded), separator=separator, encoding=encoding
    )


def _fit(lines: Lines, separator: str) -> tuple[float, str, int, bool]:
    """The share of rows that agree on a width, the mark, that width, and if a space follows."""

    def sample(padded: bool) -> list[Row]:
        return list(islice(filter(filled, _rows(lines(), separator, 0, padded)), _SAMPLE_ROWS))

    rows = sample(padded=False)
    split = [row for row in rows if len(row) > 1]
    if not split:
        return 0, separator, 1, False
    named = len(rows[0]) > 1 and any(map(is_column_name, rows[0]))
    spaced = [cell[0] == " " for row in (rows[:1] if named else split) for cell in row[1:] if cell]
    padded = separator != "\t" and sum(spaced) > 0.6 * len(spaced)
    if padded:
        rows = sample(padded=True)
        split = [row for row in rows if len(row) > 1] or split
    width, agreeing = Counter(map(len, split)).most_common(1)[0]
    # A mark followed by a space is prose, unless the pieces make a table.
    if padded and not named and (agreeing < 0.8 * len(rows) or not _has_plain_column(split, width)):
        return 0, separator, 1, False
    if len(split) < len(rows) / 2 and not named:
        return 0, separator, 1, False
    return agreeing / len(rows) + named, separator, width, padded


def _has_plain_column(rows: list[Row], width: int) -> bool:
    columns = zip(*(row for row in rows[1:] if len(row) == width), strict=True)
    return any(
        all(is_number(cell) or is_date(cell) for cell in column)
        or len(set(column)) <= len(column) / 3
        for column in columns
    )


def _rows(lines: Iterator[str], separator: str, width: int, padded: bool) -> Iterator[Row]:
    """Quotes are honoured where they make sense; a stray one is text, and swallows no rows."""
    put_back: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while line := put_back.popleft() if put_back else next(lines, ""):
            taken.append(line)
            yield line

    while True:
        try:
            for row in csv.reader(
                feed(), delimiter=separator, skipinitialspace=padded, strict=True
            ):
                if len(taken) > 1 and _each_is_a_row(taken, separator, width):
                    break
                taken.clear()
                yield row
            else:
                return
        except csv.Error:
            pass
        first, *others = taken
        taken.clear()
        put_back.extendleft(reversed(others))
        yield first.rstrip("\r\n").split(separator)


def _each_is_a_row(lines: list[str], separator: str, width: int) -> bool:
    """Lines inside one quoted cell have the marks of prose; separate rows have a full set each."""
    mark = re.compile(re.escape(separator) + ("" if separator == "\t" else "(?! )"))
    return width > 1 and all(len(mark.findall(line)) == width - 1 for line in lines)
