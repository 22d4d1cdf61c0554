"""Refuse a nearly empty sheet that reaches far, before it is loaded.

Calamine takes 32 bytes for every cell between the first and the last, empty or not.
"""

import re

from xlsxwriter.utility import xl_cell_to_rowcol

from sentiment_core.errors import LensError

_SPARSE_CELLS = 10_000_000
# Cells that are only formatted close their own tags, and take no room.
_FAR_COLUMN = re.compile(rb'<c r="([A-Z]{2,3})\d{1,7}"[^>/]*>')
_FILLED_ROW = re.compile(rb'<c r="[A-Z]{1,3}(\d{1,7})"[^>/]*>')
_VALUE, _ROW = b"office:value-type", re.compile(rb"<table:table-row[ >]")
_MORE_ROWS = re.compile(rb'number-rows-repeated="(\d{1,9})"')
_MORE_COLUMNS = re.compile(rb'number-columns-repeated="(\d{1,9})"')


def check_excel_sheet(xml: bytes) -> None:
    if columns := set(_FAR_COLUMN.findall(xml)):
        width = max(xl_cell_to_rowcol(f"{letters.decode()}1")[1] for letters in columns) + 1
        _check(max((int(row[1]) for row in _FILLED_ROW.finditer(xml)), default=0), width, len(xml))


def check_open_document(xml: bytes) -> None:
    """Empty rows and cells are written once, with a count. Those after the last value are free."""
    for sheet in xml.split(b"<table:table ")[1:]:
        rows = _ROW.split(sheet[: sheet.rfind(_VALUE) + len(_VALUE)])[1:]
        height = sum(int(more[1]) if (more := _MORE_ROWS.search(row)) else 1 for row in rows)
        _check(height, max(map(_reach, rows), default=0), len(sheet))


def _reach(row: bytes) -> int:
    filled = row[: row.rfind(_VALUE) + 1]
    repeats = sum(int(count) - 1 for count in _MORE_COLUMNS.findall(filled))
    return filled.count(b"<table:table-cell") + repeats


def _check(height: int, width: int, size: int) -> None:
    if width * height > max(_SPARSE_CELLS, size):
        raise LensError(
            f"A sheet reaches row {height:,} and column {width:,}, but is nearly empty. Delete "
            "any stray cells far from the data, or save the sheet as CSV."
        )
