"""Find what a file's comments are about, and give each row its theme."""

import argparse
import logging
from pathlib import Path
from tempfile import TemporaryDirectory

from sentiment_core.cli.options import add_file, add_out, check_out, read_file
from sentiment_core.errors import LensError
from sentiment_core.maps.grouping import CLUSTERINGS, COUNTS, USUAL_COUNT, Grouping
from sentiment_core.workspace import Workspace

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    add_file(parser)
    add_out(parser)
    add = parser.add_argument
    add("--text-column", metavar="C", help="default: guessed")
    about = f"about how many themes, 2 to {COUNTS[-1]} (default: {USUAL_COUNT})"
    add("--count", type=int, default=USUAL_COUNT, metavar="N", help=about)
    add("--clusters", choices=CLUSTERINGS, default="hdbscan", type=str.lower)
    add("--use", metavar="NAME", help="apply themes that were saved, instead of finding new ones")
    add("--save", metavar="NAME", help="save the themes, to use on another file")
    add("--replace", action="store_true", help="with --save, replace a set of the same name")


def run(options: argparse.Namespace) -> None:
    from sentiment_core.cli.following import terminal_watcher
    from sentiment_core.data.table import with_columns
    from sentiment_core.data.writing import write_table
    from sentiment_core.maps.theme_store import SavedThemes
    from sentiment_core.workflows.atlas import Atlas
    from sentiment_core.workflows.theming import NEW, Themed, find_themes

    if not 2 <= options.count <= COUNTS[-1]:
        raise LensError(f"--count must be from 2 to {COUNTS[-1]}.")
    shelf = SavedThemes(Workspace.default())
    saved = shelf.open(options.use) if options.use else None
    if options.save is not None:
        shelf.check_free(options.save, options.replace)
    check_out(options)
    table = read_file(options, text_column=options.text_column)
    check_out(options, len(table.frame))
    log.info('Looking for themes in "%s".', table.text_column)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        with terminal_watcher() as watcher:
            atlas = Atlas(Path(folder)).build(table, watcher, saved.encoder if saved else "")
        themes = saved or find_themes(atlas, Grouping(options.clusters, options.count))
        themed = Themed(atlas, themes, from_elsewhere=saved is not None)
        added = themed.column.to_frame()
        if saved:
            added["possibly new"] = (themed.groups == NEW).map({True: "yes", False: ""})
        write_table(with_columns(table, added), options.out, table.headers, options.exact_csv)
        if options.save:
            shelf.save(themes, options.save, options.replace)
        lines = [f"{count:7,}  {name}" for name, count in themed.counts.items()]
        said = [themed.headline(), *lines, themed.set_apart, themed.warning]
        log.info("\n".join([*filter(None, said), f"Saved {options.out}."]))
