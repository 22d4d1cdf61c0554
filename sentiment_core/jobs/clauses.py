"""Finding the mixed comments of a scored and mapped file, as a run."""

import pandas as pd

from sentiment_core.files import written_whole
from sentiment_core.jobs.map import atlas_of
from sentiment_core.jobs.progress import Reporter
from sentiment_core.jobs.run import Run
from sentiment_core.jobs.score import read_answers
from sentiment_core.models.library import load_model
from sentiment_core.workflows.mixed import mixed_clauses

_RESULT = "clauses.parquet"


def clauses_run(scoring: Run, mapping: Run) -> Run:
    """To be started once both are done."""
    settings = {"scoring": scoring.folder.name, "map": mapping.folder.name}
    return Run.of(scoring.workspace, "clauses", settings)


def read_clauses(run: Run) -> pd.DataFrame:
    with run.results() as folder:
        return pd.read_parquet(folder / _RESULT)


def perform(run: Run, reporter: Reporter) -> None:
    (scoring, mapping), checkpoint = run.sources, run.folder / "checkpoint.f64"
    reporter.stage("Looking for mixed comments")
    model, answers = load_model(scoring.settings["model"]), read_answers(scoring)["prediction"]
    found = mixed_clauses(atlas_of(mapping), answers, model, reporter.progress, checkpoint)
    with written_whole(run.folder / _RESULT) as draft:
        found.to_parquet(draft)
    checkpoint.unlink(missing_ok=True)
