"""Score every row of a file."""

import argparse
import logging
from pathlib import Path

from sentiment_core.cli.options import add_file, add_model, read_file
from sentiment_core.errors import LensError
from sentiment_core.models.library import load_model

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    add_file(parser)
    parser.add_argument(
        "-o", "--out", type=Path, required=True, help="a .xlsx, .csv or .parquet file to write"
    )
    add_model(parser)
    texts = parser.add_mutually_exclusive_group()
    texts.add_argument(
        "--text-column", action="append", metavar="C", help="default: guessed; repeat for several"
    )
    texts.add_argument("--all-questions", action="store_true", help="score every open question")
    parser.add_argument("--key-words", action="store_true", help="add each row's key words")
    parser.add_argument(
        "--exact-csv",
        action="store_true",
        help="for programs, not spreadsheets: no apostrophe before cells starting with = + - @",
    )


def run(options: argparse.Namespace) -> None:
    from sentiment_core.cli.following import progress_bar
    from sentiment_core.data.table import find_column
    from sentiment_core.data.writing import check_destination, write_table
    from sentiment_core.wording import counted, listed
    from sentiment_core.workflows.scoring import score_columns, scored_table
    from sentiment_core.workflows.summary import summarise

    check_destination(options.out)
    if options.out.exists() and options.file.exists() and options.out.samefile(options.file):
        raise LensError("The output would replace the input file. Give -o another name.")
    wanted = options.text_column or []
    table = read_file(options, text_column=wanted[0] if wanted else None)
    check_destination(options.out, len(table.frame))
    columns = list(dict.fromkeys(find_column(table.frame, name) for name in wanted))
    columns = columns or (table.open_questions if options.all_questions else [table.text_column])
    model = load_model(options.model)
    names = listed([f'"{name}"' for name in columns])
    log.info("Scoring %s in %s with %s.", names, counted(len(table.frame), "row"), options.model)
    if not wanted and len(table.open_questions) > len(columns):
        log.info("Other columns hold text too: choose with --text-column or --all-questions.")
    with progress_bar() as show:
        answers = score_columns(table, columns, model, show)
    if options.key_words:
        from sentiment_core.explainers.key_words import HOW, quick_method
        from sentiment_core.workflows.key_words import key_word_column

        log.info("Finding the key words, from %s.", HOW[quick_method(model)])
        with progress_bar() as show:
            answers = answers.join(key_word_column(table, columns, answers, model, show))
    write_table(
        scored_table(table, columns, answers), options.out, table.headers, options.exact_csv
    )
    summary = summarise(answers)
    log.info("%s\nSaved %s.", f"{summary.headline} {summary.caveats}".strip(), options.out)
