"""The largest table that the reader takes."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from sentiment_core.errors import LensError

MAX_BYTES = 500 * 1024 * 1024
MAX_ROWS, MAX_COLUMNS = 5_000_000, 20_000
MAX_CELLS = 100_000_000  # a few bytes can promise any number of empty cells
_lower_limit: ContextVar[int | None] = ContextVar("most bytes", default=None)


@contextmanager
def at_most(size: int | None) -> Iterator[None]:
    token = _lower_limit.set(size)
    try:
        yield
    finally:
        _lower_limit.reset(token)


def check_cells(count: int) -> None:
    if count > (most := _lower_limit.get() or MAX_CELLS):
        raise LensError(
            f"The table spans more than {most:,} cells, the most that can be read. Delete any "
            "stray cells far from the data, or split the file."
        )


def check_size(size: int) -> None:
    if size > (most := _lower_limit.get() or MAX_BYTES):
        raise LensError(
            f"The file holds more than {most // 2**20} MB, the most that can be read "
            "(packed files count at their unpacked size). Split it into smaller files."
        )


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise LensError(
            f"The file has more than {MAX_ROWS:,} rows, the most that can be read. "
            "Split it into smaller files."
        )


def check_columns(count: int) -> None:
    if count > MAX_COLUMNS:
        raise LensError(
            f"A row has {count:,} cells, and at most {MAX_COLUMNS:,} can be read. "
            "Put each comment on a row of its own."
        )
