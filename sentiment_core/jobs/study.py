"""Running one study, as a run."""

import shutil
from pathlib import Path

from sentiment_core.errors import LensError
from sentiment_core.jobs.progress import Reporter
from sentiment_core.jobs.run import Run
from sentiment_core.studies.catalog import find_study
from sentiment_core.studies.results import Results
from sentiment_core.workspace import Workspace

TASK = "study"
_RESULTS = "results.json"


def study_run(
    workspace: Workspace, name: str, quick: bool, data: Path | None = None, seed: int = 0
) -> Run:
    if workspace.is_visitor:
        raise LensError("Only the host can run a study.")
    folder = data and str(data.expanduser().resolve())
    settings = {"study": find_study(name).name, "quick": quick, "data": folder, "seed": seed}
    return Run.of(workspace, TASK, settings)


def study_results(run: Run) -> Results:
    # Not through `run.results`, which would throw away hours of work at one failed read.
    return Results.read(run.folder / _RESULTS)


def perform(run: Run, reporter: Reporter) -> None:
    settings, workspace = run.settings, run.workspace
    reporter.stage("Getting the corpus")
    from sentiment_core.studies.findings import summarise
    from sentiment_core.studies.running import Bench, quick_form, study_data
    from sentiment_core.studies.sources import corpus_file

    study, quick, seed = find_study(settings["study"]), settings["quick"], settings["seed"]
    study = quick_form(study) if quick else study
    given = Path(settings["data"]) if settings["data"] else None
    corpus = corpus_file(study.corpus, given, workspace.folder("corpora"))
    data = study_data(corpus, study.quick_rows if quick else None)
    work = run.folder / "work"
    work.mkdir(exist_ok=True)
    trials = Bench(data, given, workspace, work).run(study, seed, reporter)
    summarise(study, data, trials, seed, quick).write(run.folder / _RESULTS)
    shutil.rmtree(work, ignore_errors=True)
