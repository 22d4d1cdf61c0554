"""Train the starter models again, from the public corpora."""

import argparse
from pathlib import Path

from sentiment_core.errors import LensError
from sentiment_core.models.starters import STARTERS


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="NAME", help="default: all of them")
    parser.add_argument("--data", type=Path, required=True, help="the folder of corpora")
    parser.add_argument("-o", "--out", type=Path, required=True, help="a folder for the models")


def run(options: argparse.Namespace) -> None:
    from sentiment_core.starters.build import build_starters

    if unknown := set(options.names) - set(STARTERS):
        raise LensError(f'No starter is called "{min(unknown)}". Use: {", ".join(STARTERS)}.')
    build_starters(
        options.names or list(STARTERS), options.data, options.out, options.out / "checkpoints"
    )
