"""Scoring a stored file, as a run."""

from typing import Any

import pandas as pd

from sentiment_core.data.table import Table
from sentiment_core.files import written_whole
from sentiment_core.jobs.progress import Reporter
from sentiment_core.jobs.run import Run
from sentiment_core.jobs.source import layout_of, open_stored
from sentiment_core.models.library import load_model, locate
from sentiment_core.models.starters import STARTERS
from sentiment_core.workflows.scoring import score_columns
from sentiment_core.workspace import Workspace

_RESULT = "answers.parquet"
_SHORT_CHARACTERS = 2_000_000  # under a minute's work with the default model


def scoring_run(
    workspace: Workspace, file_id: str, table: Table, columns: list[str], model: str
) -> Run:
    source, version = locate(model, workspace)
    settings: dict[str, Any] = {"file": file_id, "reading": layout_of(table), "columns": columns}
    return Run.of(workspace, "score", {**settings, "model": source, "model_version": version})


def is_short(table: Table, columns: list[str], *models: str) -> bool:
    cost = sum(max(STARTERS[name].cost, 1) if name in STARTERS else 1 for name in models)
    characters = sum(table.frame[name].str.len().sum() for name in columns)
    return bool(characters * cost < _SHORT_CHARACTERS)


def read_answers(run: Run) -> pd.DataFrame:
    with run.results() as folder:
        return pd.read_parquet(folder / _RESULT)


def perform(run: Run, reporter: Reporter) -> None:
    settings = run.settings
    reporter.stage("Getting the model ready")
    model = load_model(settings["model"])
    reporter.stage("Reading the file")
    table, columns = open_stored(run)
    reporter.stage("Scoring")
    checkpoint = run.folder / "checkpoint.f64"
    answers = score_columns(table, columns, model, reporter.progress, checkpoint)
    with written_whole(run.folder / _RESULT) as draft:
        answers.to_parquet(draft)
    checkpoint.unlink(missing_ok=True)
