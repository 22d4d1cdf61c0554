"""The largest table that the reader takes."""

from sentiment_core.errors import LensError

MAX_BYTES = 500 * 1024 * 1024
MAX_ROWS = 5_000_000


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise LensError(
            f"The file holds more than {MAX_BYTES // 2**20} MB, the most that can be read "
            "(packed files count at their unpacked size). Split it into smaller files."
        )


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise LensError(
            f"The file has more than {MAX_ROWS:,} rows, the most that can be read. "
            "Split it into smaller files."
        )
