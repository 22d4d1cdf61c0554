"""Score every row of a file."""

import argparse
import logging

from sentiment_core.cli.options import (
    add_file,
    add_model,
    add_out,
    check_out,
    read_file,
    say_advice,
)
from sentiment_core.models.library import load_model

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
    parser.add_argument("--key-words", action="store_true", help="add each row's key words")
    parser.add_argument("--emotion", action="store_true", help="add each row's emotion")
    parser.add_argument("--sarcasm", action="store_true", help="flag rows that may be sarcastic")


def run(options: argparse.Namespace) -> None:
    from sentiment_core.cli.following import progress_bar
    from sentiment_core.data.table import find_column
    from sentiment_core.data.writing import write_table
    from sentiment_core.wording import counted, listed
    from sentiment_core.workflows.extras import EXTRAS, extra_column
    from sentiment_core.workflows.scoring import score_columns, scored_table, texts_of
    from sentiment_core.workflows.summary import summarise, summary_lines

    check_out(options)
    wanted = options.text_column or []
    table = read_file(options, text_column=wanted[0] if wanted else None)
    check_out(options, len(table.frame))
    columns = list(dict.fromkeys(find_column(table.frame, name) for name in wanted))
    columns = columns or (table.open_questions if options.all_questions else [table.text_column])
    model = load_model(options.model)
    extras = {name: load_model(name) for name in EXTRAS if getattr(options, name)}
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
    for name, extra in extras.items():
        log.info("Adding the column %s.", name)
        with progress_bar() as show:
            answers = answers.join(extra_column(name, score_columns(table, columns, extra, show)))
    scored, lines = scored_table(table, columns, answers), summary_lines(answers, options.model)
    write_table(scored, options.out, table.headers, options.exact_csv, lines)
    summary = summarise(answers)
    log.info(f"{summary.headline} {summary.caveats}".strip())
    say_advice(options.model, texts_of(table, columns), answers)
    log.info("Saved %s.", options.out)
