"""Parse the command line, run a command, and turn a mistake into a plain sentence."""

import argparse
import io
import logging
import sys
from collections.abc import Sequence

from sentiment_core.cli import (
    explain,
    kinds,
    models,
    prepare,
    report,
    score,
    serve,
    starters,
    study,
    themes,
    train,
)
from sentiment_core.errors import LensError, faults_in_plain_words
from sentiment_core.process import tune


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="sentiment-lens",
        description="See what people feel in a file of comments. With no command, opens the app.",
    )
    serve.configure(parser)
    parser.set_defaults(run=serve.run)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for command in (score, explain, themes, report, train, study, models, kinds, prepare, starters):
        name = command.__name__.rpartition(".")[2]
        subparser = commands.add_parser(name, help=command.__doc__, description=command.__doc__)
        command.configure(subparser)
        subparser.set_defaults(run=command.run)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    tune()
    options = build_parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every console has every letter
    log, messages = logging.getLogger("sentiment_core"), logging.StreamHandler(sys.stderr)
    log.setLevel(logging.INFO)
    log.addHandler(messages)
    try:
        with faults_in_plain_words():
            options.run(options)
    except LensError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        return 130
    finally:
        log.removeHandler(messages)
    return 0
