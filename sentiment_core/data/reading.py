"""Read any supported file into a Table: whole, or a lot of rows at a time."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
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
_LOT_ROWS, _LOT_CELLS, _LOT_CHARACTERS = 20_000, 1_000_000, 8_000_000
_SAMPLE_ROWS = 20_000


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
    opened = _Opened.of(Path(path), sheet, header_row, encoding)
    whole = pd.concat(opened.lots(), ignore_index=True)
    kept = opened.kept((whole != "").any())
    sample = whole.iloc[:: _stride(len(whole))]
    table = opened.table(sample, kept, text_column, label_column, rating_column, date_column)
    return replace(
        table, frame=whole[kept].set_axis(table.frame.columns, axis=1), day_first=day_first
    )


@dataclass(frozen=True, eq=False)
class Source:
    """A file that has been checked from end to end, and is not held in memory."""

    sample: Table  # evenly spread rows, from which the columns were guessed
    rows: int
    identity: list[object]  # changes whenever the rows may have
    lots: Callable[[], Iterator[Table]]


def scan_table(
    path: Path,
    text_column: str | None,
    sheet: str | None,
    header_row: int | None,
    encoding: str | None,
) -> Source:
    opened, rows, parts = _Opened.of(path, sheet, header_row, encoding), 0, list[pd.DataFrame]()
    is_filled = pd.Series(False, range(opened.width))
    for lot in opened.lots():
        parts.append(lot.set_axis(range(rows, rows + len(lot))))
        rows, is_filled = rows + len(lot), is_filled | (lot != "").any()
        parts = [pd.concat(part[part.index % _stride(rows) == 0] for part in parts)]
    kept = opened.kept(is_filled)
    sample = opened.table(parts[0], kept, text_column)

    def lots() -> Iterator[Table]:
        for lot in opened.lots():
            yield replace(sample, frame=lot[kept].set_axis(sample.frame.columns, axis=1))

    about = path.expanduser().stat()
    identity = [str(path.resolve()), about.st_size, about.st_mtime_ns, sheet, header_row, encoding]
    return Source(sample, rows, list(identity), lots)


def _stride(rows: int) -> int:
    """A power of two, so that a sample can be thinned as the rows come."""
    return 1 << ((rows - 1) // _SAMPLE_ROWS).bit_length()


@dataclass(frozen=True)
class _Opened:
    grid: Grid
    layout: Layout
    width: int

    @classmethod
    def of(
        cls, path: Path, sheet: str | None, header_row: int | None, encoding: str | None
    ) -> _Opened:
        grid, first_rows = open_grid(path.expanduser(), sheet, encoding), []
        for row in islice(grid.rows(), _LAYOUT_ROWS + max(header_row or 0, 0)):
            limits.check_columns(len(row))
            first_rows.append(row)
        if not any(map(filled, first_rows)):
            raise LensError("The file is empty. Choose one that holds your comments.")
        if header_row and header_row > len(first_rows):
            raise LensError(
                f"The column names cannot be on row {header_row}: the last is {len(first_rows)}."
            )
        layout = find_layout(first_rows, 1 if grid.named else header_row and max(header_row, 0))
        return cls(grid, layout, _width(layout, first_rows))

    def lots(self) -> Iterator[pd.DataFrame]:
        """Their columns are numbered."""
        rows, count = _data_rows(self.grid, self.layout, self.width), 0
        while lot := list(_next_lot(rows, min(_LOT_ROWS, _LOT_CELLS // self.width))):
            limits.check_rows(count := count + len(lot))
            limits.check_cells(count * self.width)
            yield pd.DataFrame(lot, dtype=str)
        if not count:
            raise LensError(
                "The file has a header but no data rows. Export it again with its rows."
            )

    def kept(self, is_filled: pd.Series) -> list[int]:
        header = self.layout.header or [""] * self.width
        return [place for place, name in enumerate(header) if name.strip() or is_filled[place]]

    def table(
        self,
        rows: pd.DataFrame,
        kept: list[int],
        text_column: str | None,
        label_column: str | None = None,
        rating_column: str | None = None,
        date_column: str | None = None,
    ) -> Table:
        grid, layout = self.grid, self.layout
        header = layout.header or [""] * self.width
        names = [header[place].strip() or f"Column {count}" for count, place in enumerate(kept, 1)]
        frame = rows[kept].set_axis(distinct_names(names), axis=1)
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
            headers=[header[place] for place in kept] if layout.header else names,
            text_column=text,
            open_questions=[name for name in frame.columns if name in {text, *roles.texts}],
            label_column=chosen(label_column, roles.label),
            rating_column=chosen(rating_column, roles.rating),
            date_column=chosen(date_column, roles.date),
            header_row=layout.header_row,
            day_first=None,
            encoding=grid.encoding,
            sheet=grid.sheet,
            sheets=grid.sheets,
            notes=_notes(grid, layout),
        )


def _next_lot(rows: Iterator[Row], most: int) -> Iterator[Row]:
    characters = 0
    for row in islice(rows, most):
        yield row
        if (characters := characters + sum(map(len, row))) > _LOT_CHARACTERS:
            return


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
