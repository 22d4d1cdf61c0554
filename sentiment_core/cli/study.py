"""Run one paper's experiment, and set our figures beside the paper's."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from sentiment_core.cli.options import add_json
from sentiment_core.studies.catalog import STUDIES
from sentiment_core.workspace import Workspace


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("name", metavar="NAME", help=", ".join(STUDIES))
    add("--data", type=Path, metavar="DIR", help="the corpus's folder (default: download it)")
    add("--quick", action="store_true", help="a few minutes, on a part of the corpus")
    add("--seed", type=int, default=0, metavar="N")
    add("--again", action="store_true", help="start afresh, even if this run has finished before")
    add_json(parser)


def run(options: argparse.Namespace) -> None:
    from sentiment_core.cli.following import follow
    from sentiment_core.data.splits import check_seed
    from sentiment_core.jobs.run import State
    from sentiment_core.jobs.study import study_results, study_run
    from sentiment_core.studies.results import FORMAT

    request = (Workspace.default(), options.name, options.quick, options.data, options.seed)
    check_seed(options.seed)
    if options.again and not study_run(*request).status().active:
        study_run(*request).discard()
    job = study_run(*request)
    if job.status().state != State.DONE:
        follow(job)
    results = study_results(job)
    if options.json:
        print(json.dumps({"format": FORMAT, **asdict(results)}))
        return
    width = max(len(row.title) for row in results.rows)
    print(f"{'Accuracy, %':{width}}  Paper   Ours  95% interval  Without repeats")
    for row in results.rows:
        paper = f"{100 * row.paper:5.1f}" if row.paper else " " * 5
        low, high = (100 * end for end in row.interval)
        print(
            f"{row.title:{width}}  {paper}  {100 * row.accuracy:5.1f}  {low:4.1f} to {high:4.1f}"
            f"  {100 * row.without_repeats:5.1f}"
        )
    part = ["This quick form learnt from a small part of the corpus."] * results.quick
    notes = [results.headline, *part, *results.findings, *STUDIES[results.study].differences]
    print("", *notes, sep="\n")
