"""List the kinds of model that can be trained, or one kind's settings."""

import argparse

from sentiment_core.models.catalog import CATALOG, architecture


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("kind", nargs="?", metavar="KIND")


def run(options: argparse.Namespace) -> None:
    if options.kind is None:
        for kind, entry in CATALOG.items():
            print(f"{kind:<16}{entry.description}")
        return
    settings = architecture(options.kind).options
    for name, about in settings.described().items():
        span = "{:g} to {:g}".format(*about.between) if about.between else ", ".join(about.among)
        print(f"{name}={getattr(settings(), name)}")
        print(f"    {about.title}{f' ({span})' if span else ''}. {about.help}".rstrip())
