"""Options that several commands share."""

import argparse
import logging
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sentiment_core.errors import LensError
from sentiment_core.models.starters import DEFAULT_MODEL

if TYPE_CHECKING:
    from sentiment_core.data.table import Table
    from sentiment_core.workflows.suitability import Advice

log = logging.getLogger(__name__)


def add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model",
        default=DEFAULT_MODEL,
        metavar="NAME",
        help="a name from `sentiment-lens models`, a folder, or owner/name on Hugging Face",
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def add_file(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a table of comments")
    parser.add_argument("--sheet", help="the workbook's sheet (default: guessed)")
    parser.add_argument("--header-row", type=int, metavar="N", help="counted from 1; 0 for none")
    parser.add_argument("--encoding", help="such as utf-8 or cp1252 (default: detected)")


def add_out(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--out", type=Path, required=True, help="a .xlsx, .csv or .parquet file to write"
    )
    parser.add_argument(
        "--exact-csv",
        action="store_true",
        help="for programs, not spreadsheets: no apostrophe before cells starting with = + - @",
    )


def check_out(options: argparse.Namespace, rows: int = 0) -> None:
    from sentiment_core.data.writing import check_destination

    check_destination(options.out, rows)
    check_place(options)


def check_place(options: argparse.Namespace) -> None:
    if not options.out.parent.is_dir():
        raise LensError(f"There is no folder {options.out.parent}. Create it, or choose another.")
    if options.out.exists() and options.file.exists() and options.out.samefile(options.file):
        raise LensError("The output would replace the input file. Give -o another name.")


def layout(options: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(options, name) for name in ("sheet", "header_row", "encoding")}


def read_file(options: argparse.Namespace, **columns: Any) -> Table:
    from sentiment_core.data.reading import read_table

    table = read_table(options.file, **layout(options), **columns)
    say_notes(table)
    return table


def say_notes(table: Table) -> None:
    for note in table.notes:
        log.info(note)


def say_advice(advice: Advice | None) -> None:
    if advice:
        log.info("%s%s", advice.sentence, advice.model and f" Try --model {advice.model}.")
