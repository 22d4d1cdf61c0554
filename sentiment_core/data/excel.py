"""Write a workbook in which text stays text, and nothing is cut off."""

import pickle
from collections.abc import Callable, Iterator
from tempfile import TemporaryFile
from typing import IO, Any

import pandas as pd

from sentiment_core.data.table import distinct_names
from sentiment_core.errors import LensError

Lines = list[list[str | float]]  # of a summary sheet; a block of them starts with its headings
EXCEL_FORMATS = "excel formats"  # in a frame's attrs: a number format for each named column
EXCEL_ROWS, _EXCEL_COLUMNS, _EXCEL_CELL = 1_048_575, 16_384, 32_767
# Numbers that Excel shows exactly as written: no leading or trailing zero, and few digits.
_PLAIN_NUMBER = r"(?:0|-?[1-9][0-9]{0,8})(?:\.[0-9]{0,3}[1-9])?|"


class _Column:
    """What must be known of all of a column before any of it is written."""

    def __init__(self) -> None:
        self.is_numbers, self.longest = True, 0

    def look_at(self, cells: pd.Series) -> None:
        is_text = pd.api.types.is_string_dtype(cells) and len(cells) > 0
        self.is_numbers = (
            self.is_numbers and is_text and bool(cells.str.fullmatch(_PLAIN_NUMBER).all())
        )
        self.longest = max(self.longest, int(cells.str.len().fillna(0).max()) if is_text else 0)

    @property
    def continued_at(self) -> range:
        """What does not fit a cell goes on in extra columns."""
        return range(_EXCEL_CELL, self.longest, _EXCEL_CELL)


def _cells(lot: pd.DataFrame, columns: list[_Column]) -> list[pd.Series]:
    """Ratings become numbers, to be averaged, while an id such as 000007 stays text."""
    pairs = [(lot.iloc[:, place], column) for place, column in enumerate(columns)]
    return [
        *(
            pd.to_numeric(c, errors="coerce").astype(float) if column.is_numbers else c
            for c, column in pairs
        ),
        *(c.str.slice(at, at + _EXCEL_CELL) for c, column in pairs for at in column.continued_at),
    ]


def write_workbook(
    lots: Iterator[pd.DataFrame], file: IO[bytes], names: list[str], summary: Callable[[], Lines]
) -> None:
    import xlsxwriter
    from xlsxwriter.exceptions import FileCreateError

    columns, sizes = [_Column() for _ in names], []
    with TemporaryFile() as spool:
        for lot in lots:
            for place, column in enumerate(columns):
                column.look_at(lot.iloc[:, place])
            pickle.dump(lot, spool)
            sizes.append(len(lot))
        more = [
            f"{n} (continued)" for n, c in zip(names, columns, strict=True) for _ in c.continued_at
        ]
        names = [*names, *distinct_names(more, names)]
        if len(names) > _EXCEL_COLUMNS or sum(sizes) > EXCEL_ROWS:
            raise LensError(
                f"Excel holds only {EXCEL_ROWS:,} rows and {_EXCEL_COLUMNS:,} columns. Choose CSV."
            )
        spool.seek(0)
        try:
            with xlsxwriter.Workbook(file, {"constant_memory": True, "use_zip64": True}) as book:
                _write_results(book, (pickle.load(spool) for _ in sizes), columns, names)
                if lines := summary():
                    _write_summary(book, lines)
        except FileCreateError as error:  # it wraps whatever the disk said
            raise error.args[0] from error


def _write_results(
    book: Any, lots: Iterator[pd.DataFrame], columns: list[_Column], names: list[str]
) -> None:
    sheet, bold, row = book.add_worksheet("Results"), book.add_format({"bold": True}), 0
    for lot in lots:
        cells = _cells(lot, columns)
        for place, (name, column) in enumerate([] if row else zip(names, cells, strict=True)):
            longest = max((len(str(cell)) for cell in column.head(100)), default=0)
            shown_as = lot.attrs.get(EXCEL_FORMATS, {}).get(column.name)
            style = book.add_format({"num_format": shown_as}) if shown_as else None
            sheet.set_column(place, place, min(60, max(longest, min(len(name), 24)) + 4), style)
            sheet.write_string(0, place, name, bold)
        for line in zip(*cells, strict=True):
            row += 1
            for place, cell in enumerate(line):
                _write_cell(sheet, row, place, cell)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, row, len(names) - 1)
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})


def _write_cell(sheet: Any, row: int, place: int, cell: str | float, *style: Any) -> None:
    if not isinstance(cell, str):
        if pd.notna(cell):
            sheet.write_number(row, place, cell, *style)
    elif cell.startswith("<r>") and cell.endswith("</r>"):
        # xlsxwriter would pass this through as its own rich-text XML.
        sheet.write_rich_string(row, place, cell[:1], cell[1:2], cell[2:_EXCEL_CELL])
    elif cell:
        sheet.write_string(row, place, cell[:_EXCEL_CELL], *style)


def _write_summary(book: Any, lines: Lines) -> None:
    bold = book.add_format({"bold": True})
    sheet, share = book.add_worksheet("Summary"), book.add_format({"num_format": "0%"})
    sheet.set_column(0, 0, 40)
    sheet.set_column(1, 12, 12)
    for number, line in enumerate(lines):
        is_heading = not (number and lines[number - 1])
        for place, cell in enumerate(line):
            style = bold if is_heading else share if isinstance(cell, float) else None
            _write_cell(sheet, number, place, cell, style)
