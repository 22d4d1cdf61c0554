"""Formats whose fields carry their own names: JSON, JSON Lines and Parquet."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import IO, Any

from sentiment_core.data import limits
from sentiment_core.data.grid import Grid, Row, cell_text
from sentiment_core.errors import LensError

_NOT_SPACE = re.compile(r"\S")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def json_grid(text: str, encoding: str, promised: bool) -> Grid | None:
    """None where the text is not JSON, and the file's name did not promise that it is."""
    try:
        values = list(_values(text))
        lines = len(values) > 1
        records = [_flat(record) for record in (values if lines else _records(values[0]))]
    except json.JSONDecodeError as error:
        if not promised:
            return None
        raise LensError(
            f"The JSON is damaged or incomplete at line {error.lineno}, column {error.colno}. "
            "Mend it there, or export it again."
        ) from error
    except RecursionError as error:
        raise LensError("The JSON is nested too deeply. Export a plain list.") from error
    if not promised and not (isinstance(values[0], dict) or (not lines and len(records) > 1)):
        return None
    if not records:
        raise LensError("The JSON holds no records. Choose a file that holds your comments.")
    names = list({name: None for record in records for name in record})
    limits.check_cells(len(names) * len(records))

    def rows() -> Iterator[Row]:
        yield names
        for record in records:
            cells = (cell_text(record.get(name)) for name in names)
            # Exports that cut a text at a fixed length can leave half an emoji.
            yield [_HALF_CHARACTER.sub("\ufffd", cell) for cell in cells]

    return Grid(rows, named=True, encoding=encoding)


def _values(text: str) -> Iterator[Any]:
    # Numbers stay as written, so that long ids keep every digit.
    decoder = json.JSONDecoder(
        parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False
    )
    position = 0
    while start := _NOT_SPACE.search(text, position):
        value, position = decoder.raw_decode(text, start.start())
        yield value


def _records(value: Any) -> list[Any]:
    """The list of records, wherever the export has put it."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    parts = list(value.values())
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return [dict(zip(value["columns"], row, strict=False)) for row in value["data"]]
    if parts and all(isinstance(part, dict) and part.keys() == parts[0].keys() for part in parts):
        if not all(key.isdigit() for key in parts[0]):
            return parts  # records under their ids
        return [{name: part[key] for name, part in value.items()} for key in parts[0]]
    if parts and all(_is_column(part) and len(part) == len(parts[0]) for part in parts):
        return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
    inner = [_records(part) for part in parts if isinstance(part, dict | list)]
    largest = max(inner, key=lambda records: len(str(records[:1000])), default=[])
    return largest if len(str(largest[:1000])) > len(str(value)[:100_000]) / 3 else [value]


def _is_column(part: Any) -> bool:
    return isinstance(part, list) and not any(isinstance(cell, dict | list) for cell in part)


def _flat(record: Any, name: str = "") -> dict[str, Any]:
    if isinstance(record, list) and not name:
        return {f"Column {place}": cell for place, cell in enumerate(record, 1)}
    if not isinstance(record, dict):
        return {name or "text": json.dumps(record) if isinstance(record, bool) else record}
    return {
        path: cell
        for key, part in record.items()
        for path, cell in _flat(part, f"{name}.{key}" if name else key).items()
    }


def parquet_grid(opened: Callable[[], AbstractContextManager[IO[bytes]]]) -> Grid:
    import pyarrow as pa
    import pyarrow.parquet as pq

    def rows() -> Iterator[Row]:
        with opened() as stream:
            yield from rows_in(stream)

    def rows_in(stream: IO[bytes]) -> Iterator[Row]:
        try:
            file = pq.ParquetFile(stream, buffer_size=2**20, pre_buffer=False)
            limits.check_rows(file.metadata.num_rows)
            yield list(file.schema_arrow.names)
            unpacked = 0
            for batch in file.iter_batches(1000):
                limits.check_size(unpacked := unpacked + batch.nbytes)
                columns = [map(cell_text, column.to_pylist()) for column in batch.columns]
                yield from map(list, zip(*columns, strict=True))
        except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
            raise LensError(
                "The Parquet file is damaged or incomplete. Export it again."
            ) from error

    return Grid(rows, named=True)
