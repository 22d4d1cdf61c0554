"""Write a table so that a spreadsheet shows exactly what is in it."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import IO, Any

import pandas as pd

from sentiment_core.data.table import distinct_names
from sentiment_core.errors import LensError
from sentiment_core.files import written_whole

Lines = list[list[str | float]]  # of a summary sheet; a block of them starts with its headings
FORMATS = (".xlsx", ".csv", ".parquet")
EXCEL_FORMATS = "excel formats"  # in a frame's attrs: a number format for each named column
EXCEL_ROWS, _EXCEL_COLUMNS, _EXCEL_CELL = 1_048_575, 16_384, 32_767
_FORMULA_START = r"^[\t\r\n ]*[-=+@]"
# Numbers that Excel shows exactly as written: no leading or trailing zero, and few digits.
_PLAIN_NUMBER = r"(?:0|-?[1-9][0-9]{0,8})(?:\.[0-9]{0,3}[1-9])?|"
_SIGNED_NUMBER = r"\s*[-+](?:[\d.,]*|[\d.]+[eE][-+]?\d+)%?\s*"


def check_destination(path: Path, rows: int = 0) -> None:
    """Refuse before the work is done, not after."""
    if path.suffix.lower() not in FORMATS:
        raise LensError(f"Cannot write {path.name}. End its name with {', '.join(FORMATS)}.")
    if path.suffix.lower() == ".xlsx" and rows > EXCEL_ROWS:
        raise LensError(f"Excel holds {EXCEL_ROWS:,} rows and there are {rows:,}. Choose CSV.")


def write_table(
    frame: pd.DataFrame,
    path: Path,
    headers: Sequence[str],
    exact: bool,
    summary: Lines | None = None,
) -> None:
    check_destination(path, len(frame))
    with written_whole(path) as draft, draft.open("wb") as file:
        _write(frame, file, path.suffix.lower(), headers, exact, summary)


def table_bytes(
    frame: pd.DataFrame, suffix: str, headers: Sequence[str] = (), summary: Lines | None = None
) -> bytes:
    file = io.BytesIO()
    _write(frame, file, suffix, headers, False, summary)
    return file.getvalue()


def _write(
    frame: pd.DataFrame,
    file: IO[bytes],
    suffix: str,
    headers: Sequence[str],
    exact: bool,
    summary: Lines | None,
) -> None:
    """`headers` replace the first column names, as a spreadsheet may repeat a name."""
    names = [*headers, *map(str, frame.columns[len(headers) :])]
    if suffix == ".parquet":
        frame.to_parquet(file, index=False)
    elif suffix == ".xlsx":
        _write_excel(frame, file, names, summary)
    else:
        if not exact:
            frame, names = frame.apply(_defused), _defused(pd.Series(names)).tolist()
        # The byte order mark is how Excel knows UTF-8.
        encoding = "utf-8" if exact else "utf-8-sig"
        frame.to_csv(file, index=False, header=names, encoding=encoding, lineterminator="\r\n")


def _defused(column: pd.Series) -> pd.Series:
    """CSV has no cell types: a leading apostrophe is what keeps Excel from running a cell."""
    if not pd.api.types.is_string_dtype(column):
        return column
    risky = column.str.contains(_FORMULA_START) & ~column.str.fullmatch(_SIGNED_NUMBER)
    return column.mask(risky, "'" + column)


def _numbers_if_plain(column: pd.Series) -> pd.Series:
    """Ratings can then be averaged, while an id such as 000007 stays text."""
    if pd.api.types.is_string_dtype(column) and column.str.fullmatch(_PLAIN_NUMBER).all():
        return pd.to_numeric(column, errors="coerce").astype(float)
    return column


def _write_excel(
    frame: pd.DataFrame, file: IO[bytes], names: list[str], summary: Lines | None
) -> None:
    import xlsxwriter

    columns = [_numbers_if_plain(frame.iloc[:, place]) for place in range(frame.shape[1])]
    # What does not fit an Excel cell goes on in extra columns, so that nothing is lost.
    for name, column in list(zip(names, columns, strict=True)):
        if pd.api.types.is_string_dtype(column) and len(column):
            for start in range(_EXCEL_CELL, int(column.str.len().max()), _EXCEL_CELL):
                columns.append(column.str.slice(start, start + _EXCEL_CELL))
                names += distinct_names([f"{name} (continued)"], names)
    if len(columns) > _EXCEL_COLUMNS:
        raise LensError(f"Excel holds only {_EXCEL_COLUMNS:,} columns. Choose CSV.")
    with xlsxwriter.Workbook(file, {"constant_memory": True, "use_zip64": True}) as book:
        sheet, bold = book.add_worksheet("Results"), book.add_format({"bold": True})
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(frame), len(columns) - 1)
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        for place, (name, column) in enumerate(zip(names, columns, strict=True)):
            longest = max((len(str(cell)) for cell in column.head(100)), default=0)
            shown_as = frame.attrs.get(EXCEL_FORMATS, {}).get(column.name)
            style = book.add_format({"num_format": shown_as}) if shown_as else None
            sheet.set_column(place, place, min(60, max(longest, min(len(name), 24)) + 4), style)
            sheet.write_string(0, place, name, bold)
        for number, row in enumerate(zip(*columns, strict=True), 1):
            for place, cell in enumerate(row):
                _write_cell(sheet, number, place, cell)
        if summary:
            _write_summary(book, summary, bold)


def _write_cell(sheet: Any, row: int, place: int, cell: str | float, *style: Any) -> None:
    if not isinstance(cell, str):
        if pd.notna(cell):
            sheet.write_number(row, place, cell, *style)
    elif cell.startswith("<r>") and cell.endswith("</r>"):
        # xlsxwriter would pass this through as its own rich-text XML.
        sheet.write_rich_string(row, place, cell[:1], cell[1:2], cell[2:_EXCEL_CELL])
    elif cell:
        sheet.write_string(row, place, cell[:_EXCEL_CELL], *style)


def _write_summary(book: Any, lines: Lines, bold: Any) -> None:
    sheet, share = book.add_worksheet("Summary"), book.add_format({"num_format": "0%"})
    sheet.set_column(0, 0, 40)
    sheet.set_column(1, 12, 12)
    for number, line in enumerate(lines):
        is_heading = not (number and lines[number - 1])
        for place, cell in enumerate(line):
            style = bold if is_heading else share if isinstance(cell, float) else None
            _write_cell(sheet, number, place, cell, style)
