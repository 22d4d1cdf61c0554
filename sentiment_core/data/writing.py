"""Write a table so that a spreadsheet shows exactly what is in it."""

import codecs
import io
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import IO

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from sentiment_core.data.excel import EXCEL_ROWS, Lines, write_workbook
from sentiment_core.errors import LensError
from sentiment_core.files import written_whole

FORMATS = (".xlsx", ".csv", ".parquet")
_FORMULA_START = r"^[\t\r\n ]*[-=+@]"
_SIGNED_NUMBER = r"\s*[-+](?:[\d.,]*|[\d.]+[eE][-+]?\d+)%?\s*"


def check_destination(path: Path, rows: int = 0) -> None:
    """Refuse before the work is done, not after."""
    if path.suffix.lower() not in FORMATS:
        raise LensError(f"Cannot write {path.name}. End its name with {', '.join(FORMATS)}.")
    if path.suffix.lower() == ".xlsx" and rows > EXCEL_ROWS:
        raise LensError(f"Excel holds {EXCEL_ROWS:,} rows and there are {rows:,}. Choose CSV.")


def write_table(frame: pd.DataFrame, path: Path, headers: Sequence[str], exact: bool) -> None:
    check_destination(path, len(frame))
    write_lots(iter([frame]), path, headers, exact)


def write_lots(
    lots: Iterator[pd.DataFrame],
    path: Path,
    headers: Sequence[str],
    exact: bool,
    summary: Callable[[], Lines] = list,
    draft_name: str = "",
) -> None:
    """One table, from lots with the same columns. `summary` is asked after the last."""
    with written_whole(path, draft_name) as draft, draft.open("wb") as file:
        _write(lots, file, path.suffix.lower(), headers, exact, summary)


def table_bytes(
    frame: pd.DataFrame,
    suffix: str,
    headers: Sequence[str] = (),
    summary: Callable[[], Lines] = list,
) -> bytes:
    file = io.BytesIO()
    _write(iter([frame]), file, suffix, headers, False, summary)
    return file.getvalue()


def _write(
    lots: Iterator[pd.DataFrame],
    file: IO[bytes],
    suffix: str,
    headers: Sequence[str],
    exact: bool,
    summary: Callable[[], Lines],
) -> None:
    """`headers` replace the first column names, as a spreadsheet may repeat a name."""
    first = next(lots)
    names, lots = [*headers, *map(str, first.columns[len(headers) :])], chain([first], lots)
    if suffix == ".parquet":
        schema = pa.Schema.from_pandas(first, preserve_index=False)
        with pq.ParquetWriter(file, schema) as writer:
            for lot in lots:
                writer.write_table(pa.Table.from_pandas(lot, schema, preserve_index=False))
    elif suffix == ".xlsx":
        write_workbook(lots, file, names, summary)
    else:
        # The byte order mark is how Excel knows UTF-8.
        file.write(b"" if exact else codecs.BOM_UTF8)
        header = names if exact else _defused(pd.Series(names)).tolist()
        for number, lot in enumerate(lots):
            cells = lot if exact else lot.apply(_defused)
            cells.to_csv(file, index=False, header=not number and header, lineterminator="\r\n")


def _defused(column: pd.Series) -> pd.Series:
    """CSV has no cell types: a leading apostrophe is what keeps Excel from running a cell."""
    if not pd.api.types.is_string_dtype(column):
        return column
    risky = column.str.contains(_FORMULA_START) & ~column.str.fullmatch(_SIGNED_NUMBER)
    return column.mask(risky, "'" + column)
