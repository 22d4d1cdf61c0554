"""Read any supported file into a Table."""

import os
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import pandas as pd

from sentiment_core.data import limits
from sentiment_core.data.formats import open_grid
from sentiment_core.data.grid import Grid, Row, filled
from sentiment_core.data.layout import Layout, find_layout
from sentiment_core.data.roles import guess_roles
from sentiment_core.data.table import Table, distinct_names, find_column
from sentiment_core.errors import LensError

_LAYOUT_ROWS = 300
_CHUNK_ROWS = 50_000


def read_table(
    path: str | os.PathLike[str],
    *,
    text_column: str | None = None,
    label_column: str | None = None,
    rating_column: str | None = None,
    date_column: str | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
    encoding: str | None = None,
    day_first: bool | None = None,
) -> Table:
    """Whatever is left as None is guessed. A `header_row` of 0, or a column of "", means none."""
    grid = open_grid(Path(path).expanduser(), sheet, encoding)
    first_rows = list(islice(grid.rows(), _LAYOUT_ROWS + max(header_row or 0, 0)))
    if not any(map(filled, first_rows)):
        raise LensError("The file is empty. Choose one that holds your comments.")
    if header_row and header_row > len(first_rows):
        raise LensError(
            f"The column names cannot be on row {header_row}: the last is row {len(first_rows)}."
        )
    layout = find_layout(first_rows, 1 if grid.named else header_row and max(header_row, 0))
    frame, headers = _frame(grid, layout, _width(layout, first_rows))
    roles = guess_roles(frame, has_header=bool(layout.header))
    if not text_column and not roles.texts:
        raise LensError(
            "No column holds text: there are only numbers, dates, codes or blanks. "
            "Choose a file or a sheet with written comments."
        )

    def chosen(wanted: str | None, guess: str | None) -> str | None:
        return guess if wanted is None else find_column(frame, wanted) if wanted else None

    text = find_column(frame, text_column) if text_column else roles.texts[0]
    return Table(
        frame=frame,
        headers=headers,
        text_column=text,
        open_questions=[name for name in frame.columns if name in {text, *roles.texts}],
        label_column=chosen(label_column, roles.label),
        rating_column=chosen(rating_column, roles.rating),
        date_column=chosen(date_column, roles.date),
        header_row=layout.header_row,
        day_first=day_first,
        encoding=grid.encoding,
        sheet=grid.sheet,
        sheets=grid.sheets,
        notes=_notes(grid, layout),
    )


def _width(layout: Layout, first_rows: list[Row]) -> int:
    if layout.header:
        return len(layout.header)
    return Counter(len(row) for row in first_rows if filled(row)).most_common(1)[0][0]


def _data_rows(grid: Grid, layout: Layout, width: int) -> Iterator[Row]:
    for number, row in enumerate(grid.rows(), 1):
        if number <= layout.rows_above_data or not "".join(row).strip():
            continue
        if len(row) > width:
            row = _narrowed(row, width, grid.separator or "", number)
        yield row if len(row) == width else row + [""] * (width - len(row))


def _narrowed(row: Row, width: int, separator: str, number: int) -> Row:
    """Rejoin a comment that its own unquoted commas split, where there is only one way to."""
    joined = row[:1]
    for cell in row[1:]:
        if cell.startswith(" ") and separator != "\t":
            joined[-1] += separator + cell
        else:
            joined.append(cell)
    if len(joined) >= width and not filled(joined[width:]):
        return joined[:width]
    if not filled(row[width:]):
        return row[:width]
    raise LensError(
        f"Row {number:,} has {len(row)} cells, but the table has {width} columns. "
        f'It starts "{separator.join(row)[:60]}". Put its comment in double quotes, or open '
        "the file in a spreadsheet and save it again."
    )


def _frame(grid: Grid, layout: Layout, width: int) -> tuple[pd.DataFrame, list[str]]:
    rows = _data_rows(grid, layout, width)
    chunks: list[pd.DataFrame] = []
    while chunk := list(islice(rows, _CHUNK_ROWS)):
        limits.check_rows(len(chunks) * _CHUNK_ROWS + len(chunk))
        chunks.append(pd.DataFrame(chunk, dtype=str))
    if not chunks:
        raise LensError("The file has a header but no data rows. Export it again with its rows.")
    frame = pd.concat(chunks, ignore_index=True)
    header = layout.header or [""] * width
    kept = [place for place in range(width) if header[place].strip() or (frame[place] != "").any()]
    names = [header[place].strip() or f"Column {count}" for count, place in enumerate(kept, 1)]
    headers = [header[place] for place in kept] if layout.header else names
    return frame[kept].set_axis(distinct_names(names), axis=1), headers


def _notes(grid: Grid, layout: Layout) -> list[str]:
    notes = []
    if len(grid.sheets) > 1:
        notes.append(f'Read the sheet "{grid.sheet}", one of {len(grid.sheets)}.')
    if not layout.header:
        notes.append("There is no header row, so the first row counts as data.")
    elif layout.header_row > 1:
        notes.append(f"The column names are on row {layout.header_row}; rows above it are skipped.")
    if layout.subheaders:
        notes.append("The survey's extra header rows are skipped.")
    return notes
