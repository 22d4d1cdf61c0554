"""Testing several models on one file, as a run."""

from collections.abc import Sequence
from dataclasses import astuple
from pathlib import Path

from sentiment_core.data.dataset import Preparation, labelled_rows
from sentiment_core.data.labels import LabelPlan
from sentiment_core.data.table import Table
from sentiment_core.jobs.progress import Reporter
from sentiment_core.jobs.run import Run
from sentiment_core.jobs.source import open_source, source_settings
from sentiment_core.workflows.comparing import Contender, hold_contest
from sentiment_core.workspace import Workspace


def comparing_run(
    workspace: Workspace, path: Path, table: Table, plan: LabelPlan, models: Sequence[Contender]
) -> Run:
    source = source_settings(path, table, Preparation(plan))
    return Run.of(workspace, "compare", {**source, "models": [astuple(each) for each in models]})


def perform(run: Run, reporter: Reporter) -> None:
    reporter.stage("Reading the file")
    table, preparation = open_source(run.settings)
    contenders = [Contender(*each) for each in run.settings["models"]]
    hold_contest(labelled_rows(table, preparation.labels), contenders, run.workspace, reporter)
