"""Fetch every model and work out the sample, for a room with no internet."""

import argparse
import logging

from sentiment_core.workspace import Workspace

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--small", action="store_true", help="only the default model: 90 MB, and not 4 GB"
    )


def run(options: argparse.Namespace) -> None:
    from sentiment_core.cli.following import follow
    from sentiment_core.sharing.preparing import fetch_encoders, prepare_sample

    if not options.small:
        fetch_encoders()
    prepare_sample(Workspace.default(), follow, every_starter=not options.small)
    log.info(
        "Ready. %s no internet now.",
        "The default model needs" if options.small else "The app needs",
    )
