"""Tell what a file really is, whatever its name says, and open it as a grid."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, cast

import chardet
import filetype

from sentiment_core.data import limits
from sentiment_core.data.delimited import delimited_grid
from sentiment_core.data.grid import Grid
from sentiment_core.data.records import json_grid, parquet_grid
from sentiment_core.data.workbooks import workbook_grid
from sentiment_core.errors import LensError

_ZIP, _OLD_OFFICE, _GZIP, _PARQUET = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"PAR1"
_WHAT_TO_DO = "Save your comments as CSV or Excel and try again."
_BLOCK, _BLOCKS_OF_EVIDENCE = 2**20, 4


def open_grid(path: Path, sheet: str | None, encoding: str | None) -> Grid:
    """Delimited text and Parquet stay on disk; workbooks and JSON are read whole."""
    evidence = _evidence(path)
    if evidence.startswith(_PARQUET):
        return parquet_grid(partial(_opened, path))
    kind = filetype.guess(evidence)
    if evidence.startswith((_ZIP, _OLD_OFFICE)) and (
        kind is None or kind.extension in {"zip", "xlsx", "xls", "ods"}
    ):
        with _opened(path) as file:
            return workbook_grid(file.read(), sheet)
    encoding = encoding or _encoding(evidence)
    # Some signatures are only two letters ("BM", "MZ"), so they count only where there is no text.
    if encoding is None or evidence.startswith((b"%PDF", b"{\\rtf")):
        raise LensError(f"This is {_describe(kind)}, not a table. {_WHAT_TO_DO}")
    lines = partial(_lines, path, encoding)
    opening = next(filter(None, map(str.strip, lines())), "")[:15].lower()
    if not opening:
        raise LensError("The file is empty. Choose one that holds your comments.")
    if opening.startswith(("<!doctype", "<html", "<?xml", "<table")):
        raise LensError(f"This is a web page or an XML file, not a table. {_WHAT_TO_DO}")
    promised = bool({".json", ".jsonl", ".ndjson"} & {suffix.lower() for suffix in path.suffixes})
    is_json = promised or opening.startswith(("[", "{"))
    records = json_grid("".join(lines()), encoding, promised) if is_json else None
    return records or delimited_grid(lines, encoding)


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes]]:
    try:
        limits.check_size(path.stat().st_size)
        with path.open("rb") as file:
            packed = file.peek(2).startswith(_GZIP)
            yield cast(IO[bytes], gzip.GzipFile(fileobj=file)) if packed else file
    except FileNotFoundError:
        raise LensError(f"There is no file at {path}. Check its name and folder.") from None
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise LensError("The packed file is damaged or incomplete. Get a fresh copy.") from error
    except OSError as error:
        raise LensError(f"Could not open {path}: {error.strerror}. Choose a file.") from error


def _evidence(path: Path) -> bytes:
    """The file's start, and the first stretches after it that hold more than ASCII."""
    blocks, size = list[bytes](), 0
    with _opened(path) as file:
        while block := file.read(_BLOCK) + file.readline(_BLOCK):
            limits.check_size(size := size + len(block))
            if not blocks or (len(blocks) < _BLOCKS_OF_EVIDENCE and not block.isascii()):
                blocks.append(block)
    return b"".join(blocks)


def _encoding(content: bytes) -> str | None:
    return chardet.detect(
        content,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        prefer_superset=True,
        max_bytes=max(len(content), 1),
    )["encoding"]


def _lines(path: Path, encoding: str) -> Iterator[str]:
    try:
        with _opened(path) as file, io.TextIOWrapper(file, encoding, newline="") as text:
            if first := text.readline().removeprefix("\ufeff"):
                yield first
            yield from text
    except LookupError:
        raise LensError(f"There is no encoding called {encoding}. Try utf-8 or cp1252.") from None
    except UnicodeError as error:
        raise LensError(
            f"The file is damaged, or its letters are not saved as {encoding}. "
            'Choose another encoding, or save it again as "CSV UTF-8".'
        ) from error


def _describe(kind: filetype.Type | None) -> str:
    if kind is None:
        return "a file of binary data"
    family = kind.mime.partition("/")[0]
    return f"a {kind.extension.upper()} {family if family != 'application' else 'file'}"
