"""What every file format is turned into: rows of strings."""

import datetime
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass

Row = list[str]


@dataclass(frozen=True)
class Grid:
    rows: Callable[[], Iterator[Row]]  # starts from the top each time that it is called
    named: bool = False  # the format itself says that the first row holds the column names
    separator: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()


def cell_text(value: object) -> str:
    """A typed value as a spreadsheet would show it."""
    match value:
        case str():
            return value
        case None:
            return ""
        case float() if value != value:
            return ""
        case float() if value.is_integer() and abs(value) < 1e21:
            return str(int(value))
        case datetime.datetime():
            return value.isoformat(sep=" ").removesuffix(" 00:00:00")
        case bytes():
            return value.decode(errors="replace")
        case list() | dict():
            return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)


def filled(row: Row) -> int:
    return sum(1 for cell in row if cell.strip())
