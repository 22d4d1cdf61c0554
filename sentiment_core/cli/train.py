"""Train a model on a labelled file."""

import argparse
import json
import logging
from typing import TYPE_CHECKING

from sentiment_core.cli.options import add_file, add_json, read_file
from sentiment_core.errors import LensError
from sentiment_core.models import shelf
from sentiment_core.models.catalog import AUTO, CATALOG, architecture
from sentiment_core.workspace import Workspace

if TYPE_CHECKING:
    from sentiment_core.jobs.run import Run

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    add_file(parser)
    add = parser.add_argument
    add("--name", required=True, help="what to call the model")
    add("--kind", default=AUTO, help=f"{', '.join(CATALOG)} (default: auto)")
    add("--text-column", metavar="C", help="default: guessed")
    add("--label-column", metavar="C", help="default: guessed")
    add(
        "--group-column",
        metavar="C",
        help="keep rows that share its value on one side of the split",
    )
    add(
        "--stars",
        choices=["three", "two", "keep"],
        default="three",
        help="classes to make of ratings",
    )
    add("--merge", action="append", default=[], metavar="LABEL=INTO", help="may be repeated")
    add("--clean", metavar="STEPS", help="separated by commas, or none (default: html,links,emoji)")
    add(
        "--set",
        action="append",
        default=[],
        metavar="SETTING=VALUE",
        help="see the command `kinds`",
    )
    add("--seed", type=int, default=0, metavar="N")
    add("--replace", action="store_true", help="replace a model of the same name, once trained")
    add_json(parser)


def _pairs(items: list[str], option: str) -> dict[str, str]:
    if wrong := [item for item in items if "=" not in item]:
        raise LensError(f'{option} needs an equals sign, as in name=value, but got "{wrong[0]}".')
    return {name.strip(): value.strip() for name, _, value in (i.partition("=") for i in items)}


def run(options: argparse.Namespace) -> None:
    from sentiment_core.cli.following import follow
    from sentiment_core.data.cleaning import DEFAULT_STEPS, clean
    from sentiment_core.data.dataset import Preparation, prepare
    from sentiment_core.data.labels import LabelPlan
    from sentiment_core.jobs.train import training_run

    workspace, kind = Workspace.default(), architecture(options.kind).kind
    if shelf.is_taken(shelf.check_name(options.name), workspace) and not options.replace:
        raise LensError(
            f"There is already a model called {options.name}. Rename one, or add --replace."
        )
    steps = (
        DEFAULT_STEPS if options.clean is None else options.clean.lower().replace(",", " ").split()
    )
    cleaning = tuple(step for step in steps if step != "none")
    clean([], cleaning)
    table = read_file(options, text_column=options.text_column, label_column=options.label_column)
    labels = LabelPlan(options.stars, merges=_pairs(options.merge, "--merge"))
    preparation = Preparation(labels, cleaning, options.group_column)
    data = prepare(table, preparation, options.seed)
    log.info(
        'Learning "%s" from "%s". %s', table.label_column, table.text_column, " ".join(data.notes)
    )

    from sentiment_core.workflows.training import Recipe

    recipe = Recipe(kind, _pairs(options.set, "--set"), options.seed)
    architecture(kind).options.of(recipe.settings)
    job = training_run(
        workspace, options.name, options.file, table, preparation, recipe, options.replace
    )
    follow(job)
    _print_result(job, data.notes, options.json)


def _print_result(job: Run, said: list[str], as_json: bool) -> None:
    from sentiment_core.evaluation.report import Report
    from sentiment_core.jobs.train import trained_name
    from sentiment_core.models.library import model_entries

    name = trained_name(job)
    entry = next(entry for entry in model_entries(job.workspace) if entry.name == name)
    job.discard()
    report = Report.of(entry.report)
    for note in report.notes:
        if note not in said:
            log.info(note)
    if as_json:
        details = {key: value for key, value in entry.report.items() if key != "history"}
        print(json.dumps({"name": name, "kind": entry.kind, "labels": entry.labels, **details}))
    else:
        print(f"Saved {name} ({entry.kind}). {report.headline} Macro F1 is {report.macro_f1:.3f}.")
        print(report.context)
