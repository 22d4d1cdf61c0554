"""Write a file's findings as one HTML page."""

import argparse
import logging
from pathlib import Path
from tempfile import TemporaryDirectory

from sentiment_core.cli.options import add_file, add_model, check_place, read_file, say_advice
from sentiment_core.errors import LensError
from sentiment_core.files import written_whole
from sentiment_core.models.library import load_model
from sentiment_core.workspace import Workspace

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    add_file(parser)
    add = parser.add_argument
    add("-o", "--out", type=Path, required=True, help="an .html file to write")
    add_model(parser)
    add("--text-column", metavar="C", help="default: guessed")
    add("--date-column", metavar="C", help="default: guessed")
    add("--dates", choices=("day-first", "month-first"), help="for dates such as 03/04/2026")
    add(
        "--themes", metavar="NAME", help="apply themes that were saved, instead of finding new ones"
    )
    add("--no-mask", action="store_true", help="leave addresses and numbers in the quotes")


def run(options: argparse.Namespace) -> None:
    if options.out.suffix.lower() not in {".html", ".htm"}:
        raise LensError(f"Cannot write {options.out.name}. End its name with .html.")
    check_place(options)
    from sentiment_core.cli.following import terminal_watcher
    from sentiment_core.data.dates import AmbiguousDatesError
    from sentiment_core.maps.theme_store import SavedThemes
    from sentiment_core.workflows.finding import find_insights
    from sentiment_core.workflows.report import Report

    saved = SavedThemes(Workspace.default()).open(options.themes) if options.themes else None
    table = read_file(
        options,
        text_column=options.text_column,
        date_column=options.date_column,
        day_first=options.dates and options.dates == "day-first",
    )
    try:
        table.date_column and table.dates()
    except AmbiguousDatesError as problem:
        raise LensError(f"{problem} Add --dates day-first or --dates month-first.") from problem
    model = load_model(options.model)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        with terminal_watcher() as watcher:
            found = find_insights(table, model, Path(folder), watcher, saved)
        report = Report(
            found, options.file.name, Path(options.model).name, mask=not options.no_mask
        )
        page = report.html()
    with written_whole(options.out) as draft:
        draft.write_text(page, encoding="utf-8", errors="replace")
    log.info("%s %s", found.summary.headline, found.summary.caveats)
    say_advice(report.advice)
    log.info("Saved %s.", options.out)
