"""Excel and OpenDocument workbooks."""

import io
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from sentiment_core.data import limits, spans
from sentiment_core.data.cells import is_prose
from sentiment_core.data.grid import Grid, Row, cell_text
from sentiment_core.errors import LensError


def workbook_grid(content: bytes, sheet: str | None) -> Grid:
    try:
        if content.startswith(b"PK"):
            _check_archive(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [about for about in book.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet]
        names = tuple(about.name for about in sheets)
        if sheet is not None and sheet not in names:
            raise LensError(f"There is no sheet called {sheet}. Choose from: {', '.join(names)}.")
        visible = [about.name for about in sheets if about.visible == SheetVisibleEnum.Visible]
        candidates = [sheet] if sheet else visible or names
        loaded = (book.get_sheet_by_name(name, load_merged_cells=False) for name in candidates)
        chosen = max(loaded, key=_comment_count)
    except PasswordError as error:
        raise LensError("The workbook has a password. Save a copy without one.") from error
    except (
        CalamineError,
        zipfile.BadZipFile,
        OSError,
        ValueError,
        EOFError,
        RuntimeError,
        zlib.error,
    ) as error:
        raise LensError(
            "The workbook is damaged or incomplete. Save or download it again."
        ) from error
    return Grid(lambda: _rows(chosen), sheet=chosen.name, sheets=names)


def _check_archive(content: bytes) -> None:
    archive = zipfile.ZipFile(io.BytesIO(content))
    members = archive.infolist()
    limits.check_size(sum(member.file_size for member in members))
    if not any(member.filename.startswith(("xl/", "content.xml")) for member in members):
        raise LensError("This is a ZIP archive, not a table. Unpack it and choose the file inside.")
    for member in members:
        if member.filename.startswith("xl/worksheets/") and member.filename.endswith(".xml"):
            spans.check_excel_sheet(archive.read(member))
        elif member.filename == "content.xml":
            spans.check_open_document(archive.read(member))


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    if sheet.height:
        for row in sheet.iter_rows(preserve_errors=True):
            yield [cell.value if isinstance(cell, CellError) else cell_text(cell) for cell in row]


def _comment_count(sheet: CalamineSheet) -> tuple[float, int]:
    """A cover sheet has a few sentences; the data has a column full of them."""
    rows = list(islice(_rows(sheet), 500))
    prose = {(place, cell) for row in rows for place, cell in enumerate(row) if is_prose(cell)}
    most = max(Counter(place for place, _ in prose).values(), default=0)
    return most * sheet.height / max(len(rows), 1) * min(sheet.width, 3), sheet.height
