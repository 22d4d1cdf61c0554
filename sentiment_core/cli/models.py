"""List the models, or rename, delete, export or import one of your own."""

import argparse
import json
import logging
from pathlib import Path

from sentiment_core.cli.options import add_json
from sentiment_core.errors import LensError
from sentiment_core.files import written_whole
from sentiment_core.models import shelf
from sentiment_core.models.library import model_entries
from sentiment_core.workspace import Workspace

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    add_json(parser)
    action = parser.add_mutually_exclusive_group().add_argument
    action("--rename", nargs=2, metavar=("NAME", "NEW"))
    action("--delete", metavar="NAME")
    action("--export", nargs=2, metavar=("NAME", "FILE"), help="write a model as one .lens file")
    action("--import", dest="source", type=Path, metavar="FILE", help="add a model from a file")


def run(options: argparse.Namespace) -> None:
    workspace = Workspace.default()
    if options.rename:
        log.info("Renamed to %s.", shelf.rename(options.rename[0], options.rename[1], workspace))
    elif options.delete:
        shelf.delete(options.delete, workspace)
        log.info("Deleted %s.", options.delete)
    elif options.export:
        with written_whole(Path(options.export[1])) as draft:
            draft.write_bytes(shelf.export(options.export[0], workspace))
        log.info("Saved %s.", options.export[1])
    elif options.source:
        if not options.source.is_file():
            raise LensError(f"There is no file at {options.source}. Check its name and folder.")
        name = shelf.free_name(options.source.stem, workspace)
        shelf.import_model(options.source.read_bytes(), name, workspace)
        log.info("Imported as %s.", name)
    else:
        _print_list(workspace, options.json)


def _print_list(workspace: Workspace, as_json: bool) -> None:
    entries = model_entries(workspace)
    if as_json:
        fields = ("name", "kind", "labels", "description")
        print(json.dumps([{name: getattr(entry, name) for name in fields} for entry in entries]))
        return
    width = max(len(entry.name) for entry in entries)
    for entry in entries:
        print(f"{entry.name:<{width}}  {entry.description}")
