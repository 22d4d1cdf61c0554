"""Score every row of a file."""

import argparse
import logging

from sentiment_core.cli.options import (
    add_file,
    add_model,
    add_out,
    check_out,
    layout,
    say_advice,
    say_notes,
)

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    add_file(parser)
    add_out(parser)
    add_model(parser)
    texts = parser.add_mutually_exclusive_group()
    texts.add_argument(
        "--text-column", action="append", metavar="C", help="default: guessed; repeat for several"
    )
    texts.add_argument("--all-questions", action="store_true", help="score every open question")
    add = parser.add_argument
    add("--key-words", action="store_true", help="add each row's key words")
    add("--emotion", action="store_true", help="add each row's emotion")
    add("--sarcasm", action="store_true", help="flag rows that may be sarcastic")
    add("--scheduler", metavar="ADDRESS", help="send the texts to this Dask cluster to be scored")


def run(options: argparse.Namespace) -> None:
    from sentiment_core.cli.following import progress_bar
    from sentiment_core.data.reading import scan_table
    from sentiment_core.data.table import find_column
    from sentiment_core.wording import counted, listed
    from sentiment_core.workflows.extras import EXTRAS
    from sentiment_core.workflows.file_scoring import FileScoring

    check_out(options)
    wanted = options.text_column or []
    source = scan_table(options.file, text_column=wanted[0] if wanted else None, **layout(options))
    check_out(options, source.rows)
    table = source.sample
    columns = list(dict.fromkeys(find_column(table.frame, name) for name in wanted))
    columns = columns or (table.open_questions if options.all_questions else [table.text_column])
    extras = [name for name in EXTRAS if getattr(options, name)]
    scoring = FileScoring(source, columns, options.model, extras, options.key_words)
    names = listed([f'"{name}"' for name in columns])
    say_notes(table)
    log.info("Scoring %s in %s with %s.", names, counted(source.rows, "row"), options.model)
    if not wanted and len(table.open_questions) > len(columns):
        log.info("Other columns hold text too: choose with --text-column or --all-questions.")
    with progress_bar() as show:
        scoring.write(options.out, options.exact_csv, show, options.scheduler)
    log.info(f"{scoring.summary.headline} {scoring.summary.caveats}".strip())
    say_advice(scoring.advice)
    log.info("Saved %s.", options.out)
