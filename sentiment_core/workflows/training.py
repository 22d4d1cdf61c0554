"""From a data set to a finished model: fit it, test it once, and write down how it went."""

import time
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from sentiment_core.data.dataset import Dataset
from sentiment_core.data.language import languages_to_read
from sentiment_core.errors import LensError
from sentiment_core.evaluation.metrics import interval, label_scores, macro_f1
from sentiment_core.evaluation.provenance import versions
from sentiment_core.evaluation.report import Report
from sentiment_core.models import MODEL_RECORD
from sentiment_core.models.catalog import AUTO, AutoOptions, architecture, restore
from sentiment_core.models.kinds import ensemble
from sentiment_core.models.library import locate
from sentiment_core.models.settings import Settings
from sentiment_core.models.store import SavedModel, open_model
from sentiment_core.training.combining import combine
from sentiment_core.training.estimates import Size, training_seconds
from sentiment_core.training.history import Watcher
from sentiment_core.training.trainer import fit_model
from sentiment_core.wording import counted, percent
from sentiment_core.workflows import auto
from sentiment_core.workspace import Workspace

_DEFAULT_MEMBERS = [auto.SVM, auto.BAYES, auto.MINILM]


@dataclass(frozen=True)
class Recipe:
    kind: str = AUTO
    settings: Mapping[str, Any] = field(default_factory=dict)
    seed: int = 0

    @property
    def options(self) -> Settings:
        return architecture(self.kind).options.of(self.settings)


def estimated_seconds(recipe: Recipe, data: Dataset) -> float:
    options, size = recipe.options, Size.of(data)
    if isinstance(options, AutoOptions):
        return sum(seconds for _, seconds in auto.plan(data, options, english=True))
    if isinstance(options, ensemble.Options):
        return sum(seconds for _, seconds in _default_members(size))
    return training_seconds(recipe.kind, options, size)


def _default_members(size: Size) -> list[tuple[auto.Candidate, float]]:
    return [
        (each, training_seconds(each.kind, each.options("none"), size)) for each in _DEFAULT_MEMBERS
    ]


def train(
    data: Dataset, recipe: Recipe, workspace: Workspace, work: Path, watcher: Watcher
) -> SavedModel:
    """`work` holds checkpoints: called again with the same one, training carries on."""
    began = time.monotonic()
    saved, notes = fit(data, recipe, workspace, work, watcher)
    watcher.stage("Testing on rows that it has not seen")
    report = _tested(saved, data, recipe, [*data.notes, *notes])
    return replace(saved, report=asdict(replace(report, seconds=time.monotonic() - began)))


def fit(
    data: Dataset, recipe: Recipe, workspace: Workspace, work: Path, watcher: Watcher
) -> tuple[SavedModel, list[str]]:
    """The model, not yet tested, and any notes on how it was made."""
    options, notes = recipe.options, list[str]()
    languages = languages_to_read(data.texts_of(data.train))
    watcher.stage("Training")
    if isinstance(options, AutoOptions):
        english = languages in ([], ["en"])
        saved, notes = auto.fit_auto(data, options, english, recipe.seed, work, watcher)
    elif isinstance(options, ensemble.Options):
        members = [_member(name, workspace) for name in options.members.split(",") if name.strip()]
        if not members:
            planned = _default_members(Size.of(data))
            members, notes = auto.fit_each(
                data, planned, options.class_weights, recipe.seed, work, watcher
            )
        if len(members) < 2:
            raise LensError("An ensemble needs at least two models. Name another.")
        saved = combine(members, data, prune=False)
    else:
        saved = fit_model(data, architecture(recipe.kind).kind, options, recipe.seed, work, watcher)
    return replace(saved, info=replace(saved.info, languages=languages)), notes


def _member(name: str, workspace: Workspace) -> SavedModel:
    folder = Path(locate(name, workspace)[0])
    if not (folder / MODEL_RECORD).is_file():
        raise LensError(
            f"{name.strip()} is not a starter or a model trained here, so it cannot join."
        )
    return open_model(folder)


def _tested(saved: SavedModel, data: Dataset, recipe: Recipe, notes: list[str]) -> Report:
    rows = data.test
    # A starter or a member of an ensemble may have met these rows elsewhere.
    met = np.isin(data.marks[rows], np.setdiff1d(saved.seen, np.delete(data.marks, data.test)))
    if met.all():
        raise LensError("Its parts were trained on every test row, so it cannot be tested fairly.")
    if met.any():
        notes.append(
            f"Not tested on {counted(int(met.sum()), 'row')} that its parts had learnt from."
        )
    rows = rows[~met]
    truth = data.truth[rows]
    answers = restore(saved).predict_proba(data.texts_of(rows)).argmax(axis=1)
    right, new = answers == truth, ~np.isin(data.marks[rows], saved.seen)
    if not new.all():
        without = f" Without them it is right on {percent(right[new].mean())}." if new.any() else ""
        repeats = counted(int((~new).sum()), "test row")
        notes.append(f"The file's split has {repeats} repeating a training text.{without}")
    return Report(
        requested=architecture(recipe.kind).kind,
        seed=recipe.seed,
        accuracy=float(right.mean()),
        accuracy_interval=interval(float(right.mean()), len(rows)),
        macro_f1=macro_f1(truth, answers),
        commonest_share=float(np.bincount(truth).max() / len(rows)),
        rows={"train": len(data.train), "validation": len(data.validation), "test": len(rows)},
        by_label=label_scores(truth, answers, data.labels),
        notes=notes,
        versions=versions(),
        **saved.report,
    )
