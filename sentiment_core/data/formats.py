"""Tell what a file really is, whatever its name says, and open it as a grid."""

import gzip
import zlib
from pathlib import Path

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


def open_grid(path: Path, sheet: str | None, encoding: str | None) -> Grid:
    content = _content(path)
    if content.startswith(_PARQUET):
        return parquet_grid(content)
    kind = filetype.guess(content)
    if content.startswith((_ZIP, _OLD_OFFICE)) and (
        kind is None or kind.extension in {"zip", "xlsx", "xls", "ods"}
    ):
        return workbook_grid(content, sheet)
    encoding = encoding or _encoding(content)
    # Some signatures are only two letters ("BM", "MZ"), so they count only where there is no text.
    if encoding is None or content.startswith((b"%PDF", b"{\\rtf")):
        raise LensError(f"This is {_describe(kind)}, not a table. {_WHAT_TO_DO}")
    text = _decoded(content, encoding)
    if not text.strip():
        raise LensError("The file is empty. Choose one that holds your comments.")
    if text.lstrip()[:15].lower().startswith(("<!doctype", "<html", "<?xml", "<table")):
        raise LensError(f"This is a web page or an XML file, not a table. {_WHAT_TO_DO}")
    promised = bool({".json", ".jsonl", ".ndjson"} & {suffix.lower() for suffix in path.suffixes})
    return json_grid(text, encoding, promised) or delimited_grid(text, encoding)


def _content(path: Path) -> bytes:
    try:
        limits.check_size(path.stat().st_size)
        with path.open("rb") as file:
            packed = file.peek(2).startswith(_GZIP)
            content = (gzip.GzipFile(fileobj=file) if packed else file).read(limits.MAX_BYTES + 1)
    except FileNotFoundError:
        raise LensError(f"There is no file at {path}. Check its name and folder.") from None
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise LensError("The packed file is damaged or incomplete. Get a fresh copy.") from error
    except OSError as error:
        raise LensError(f"Could not open {path}: {error.strerror}. Choose a file.") from error
    limits.check_size(len(content))
    return content


def _encoding(content: bytes) -> str | None:
    return chardet.detect(
        content,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        prefer_superset=True,
        max_bytes=max(len(content), 1),
    )["encoding"]


def _decoded(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding).removeprefix("\ufeff")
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
