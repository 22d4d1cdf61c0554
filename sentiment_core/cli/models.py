"""List the models that can be chosen by name."""

import argparse
import json

from sentiment_core.cli.options import add_json
from sentiment_core.models.library import model_entries


def configure(parser: argparse.ArgumentParser) -> None:
    add_json(parser)


def run(options: argparse.Namespace) -> None:
    entries = model_entries()
    if options.json:
        fields = ("name", "kind", "labels", "description")
        print(json.dumps([{name: getattr(entry, name) for name in fields} for entry in entries]))
        return
    width = max(len(entry.name) for entry in entries)
    for entry in entries:
        print(f"{entry.name:<{width}}  {entry.description}")
