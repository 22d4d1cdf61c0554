"""Train the starter models again, from the public corpora."""

import argparse
from pathlib import Path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", type=Path, required=True, help="the folder of corpora")
    parser.add_argument("-o", "--out", type=Path, required=True, help="a folder for the models")


def run(options: argparse.Namespace) -> None:
    from sentiment_core.starters.build import build_starters

    build_starters(options.data, options.out, options.out / "checkpoints")
