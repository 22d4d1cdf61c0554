"""Cross-validation, as a run."""

from dataclasses import asdict
from pathlib import Path

from sentiment_core.data.dataset import Preparation, prepare
from sentiment_core.data.table import Table
from sentiment_core.jobs.progress import Reporter
from sentiment_core.jobs.run import Run
from sentiment_core.jobs.source import open_source, source_settings
from sentiment_core.training.history import Watcher
from sentiment_core.workflows.auto import Candidate
from sentiment_core.workflows.cross_validation import CrossValidation, Design, cross_validate
from sentiment_core.workspace import Workspace


def cross_validation_run(
    workspace: Workspace, path: Path, table: Table, preparation: Preparation, design: Design
) -> Run:
    for candidate in design.candidates if workspace.is_visitor else ():
        candidate.options().check_for_visitor()
    source = source_settings(path, table, preparation)
    return Run.of(workspace, "cross_validate", {**source, "design": asdict(design)})


def cross_validated(run: Run, watcher: Watcher) -> CrossValidation:
    """Once the run is done, this only reads what it kept."""
    stored = run.settings["design"]
    design = Design(**{**stored, "candidates": [Candidate(**c) for c in stored["candidates"]]})
    data = prepare(*open_source(run.settings), design.seed)
    return cross_validate(data, design, run.folder, watcher)


def perform(run: Run, reporter: Reporter) -> None:
    reporter.stage("Getting ready")
    cross_validated(run, reporter)
