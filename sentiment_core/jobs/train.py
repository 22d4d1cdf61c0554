"""Training one model, as a run. Runs wait their turn, as each takes the whole processor."""

import shutil
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from sentiment_core.data.dataset import Dataset, Preparation, prepare
from sentiment_core.data.language import mostly_english
from sentiment_core.data.reading import read_table
from sentiment_core.data.splits import Rows
from sentiment_core.data.table import Table
from sentiment_core.errors import LensError
from sentiment_core.files import read_record, write_record, written_whole
from sentiment_core.jobs.progress import Reporter
from sentiment_core.jobs.run import FORMAT, Run
from sentiment_core.jobs.source import open_source, source_settings
from sentiment_core.models import shelf
from sentiment_core.models.starters import DEFAULT_MODEL, MULTILINGUAL_MODEL, STARTERS
from sentiment_core.training.history import WATCHED_ROWS, History, Watcher
from sentiment_core.workspace import StoredFile, Workspace

if TYPE_CHECKING:
    from sentiment_core.workflows.training import Recipe

TASK = "train"
_GENTLE_EPOCHS = 5
_LIVE, _WORK = "live.json", "work"


def training_run(
    workspace: Workspace,
    name: str,
    path: Path,
    table: Table,
    preparation: Preparation,
    recipe: Recipe,
    replace: bool = False,
) -> Run:
    """The same request gives the same run, so asking again after a crash resumes it."""
    if workspace.is_visitor:
        recipe.options.check_for_visitor()
    settings = {
        "name": shelf.check_name(name),
        "replace": replace,
        **source_settings(path, table, preparation),
        "recipe": asdict(recipe),
    }
    return Run.of(workspace, TASK, settings)


def run_on_own_labels(workspace: Workspace, file: StoredFile, model: str) -> Run:
    """A few labels teach little from nothing, so a starter that has them carries on learning."""
    from sentiment_core.workflows.training import Recipe

    table = read_table(file.path, text_column="text", label_column="label")
    recipe = Recipe()
    if model in STARTERS and STARTERS[model].encoder:
        recipe = Recipe("transformer", {"encoder": model, "epochs": _GENTLE_EPOCHS})
    elif set(table.labels()) <= {"negative", "neutral", "positive"}:
        english = mostly_english(table.frame["text"].tolist())
        recipe = Recipe(
            "transformer",
            {"encoder": DEFAULT_MODEL if english else MULTILINGUAL_MODEL, "epochs": _GENTLE_EPOCHS},
        )
    prepare(table, Preparation(), recipe.seed)  # so that too few labels are refused here
    name = shelf.free_name("Taught by me", workspace)
    return training_run(workspace, name, file.path, table, Preparation(), recipe)


def training_runs(workspace: Workspace) -> list[Run]:
    """The oldest first."""
    return Run.all(workspace, TASK)


@dataclass
class LiveView:
    """What the page shows of a run: its curves, and some validation rows to watch."""

    texts: list[str] = field(default_factory=list)
    truth: list[int] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    history: History | None = None
    tried: dict[str, float] = field(default_factory=dict)


def live_view(run: Run) -> LiveView:
    try:
        record = read_record(run.folder / _LIVE, FORMAT)
    except LensError:  # it has not begun
        return LiveView()
    return LiveView(**{**record, "history": record["history"] and History.of(record["history"])})


def view_of(workspace: Workspace, history: History) -> LiveView:
    """The texts that were watched are kept with the run, and never in the model."""
    views = map(live_view, reversed(training_runs(workspace)))
    return next(
        (v for v in views if v.history and v.history.batches == history.batches), LiveView()
    )


class _RunWatcher(Watcher):
    def __init__(self, run: Run, reporter: Reporter, data: Dataset) -> None:
        rows = data.validation[:WATCHED_ROWS]
        texts = [text[:300] for text in data.texts_of(rows)]
        self._view = LiveView(texts, data.truth[rows].tolist(), data.labels)
        self._path, self._reporter, self._written_at = run.folder / _LIVE, reporter, 0.0

    def stage(self, message: str) -> None:
        self._reporter.stage(message)

    def progress(self, share: float) -> None:
        self._reporter.progress(share)

    def learning(self, history: History) -> None:
        self._view.history = history
        if time.monotonic() - self._written_at > 0.8:
            self.write()

    def tried(self, title: str, accuracy: float) -> None:
        self._view.tried[title] = accuracy
        self.write()

    def write(self) -> None:
        write_record(self._path, asdict(self._view), FORMAT)
        self._written_at = time.monotonic()


def _keep_training_rows(data: Dataset, seen: Rows, path: Path | None) -> None:
    rows = pd.DataFrame({"text": data.texts, "label": np.array(data.labels)[data.truth]})
    learnt = data.final[np.isin(data.marks[data.final], seen)]
    assert path
    with written_whole(path) as draft:
        rows.iloc[learnt].drop_duplicates().to_parquet(draft, index=False)


def perform(run: Run, reporter: Reporter) -> None:
    settings, workspace = run.settings, run.workspace
    reporter.stage("Getting ready")
    from sentiment_core.models.store import save_model
    from sentiment_core.workflows.training import Recipe, train

    recipe = Recipe(**settings["recipe"])
    data = prepare(*open_source(settings), recipe.seed)
    watcher = _RunWatcher(run, reporter, data)
    saved = train(data, recipe, workspace, run.folder / _WORK, watcher)
    watcher.write()
    name = settings["name"]
    # If the name was taken meanwhile, the work is kept under another.
    folder = shelf.new_folder(
        shelf.free_name(name, workspace) if shelf.is_taken(name, workspace) else name, workspace
    )
    save_model(saved, folder)
    _keep_training_rows(data, saved.seen, shelf.training_rows_path(folder, workspace))
    if settings["replace"] and folder.name != name:
        shelf.delete(name, workspace)
        folder = folder.rename(folder.with_name(name))
    write_record(run.folder / "result.json", {"name": folder.name}, FORMAT)
    shutil.rmtree(run.folder / _WORK, ignore_errors=True)


def trained_name(run: Run) -> str:
    return str(read_record(run.folder / "result.json", FORMAT)["name"])
