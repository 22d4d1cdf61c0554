"""Fit one kind of model to a data set. Nothing here is given a test row."""

import os
import shutil
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from sentiment_core.data.cleaning import clean
from sentiment_core.data.dataset import Dataset
from sentiment_core.data.splits import PARTS, Rows, deal
from sentiment_core.evaluation.calibration import fit_calibration
from sentiment_core.models.catalog import architecture, restore
from sentiment_core.models.classifier import Floats, ModelInfo
from sentiment_core.models.learner import Learner, Lesson
from sentiment_core.models.settings import LoopSettings, Settings
from sentiment_core.models.store import HeldOut, Parts, SavedModel
from sentiment_core.training.history import Watcher


def class_weights(truth: Rows, how: str) -> Floats:
    """One weight a row, averaging 1."""
    weights = np.bincount(truth)[truth] ** -{"none": 0.0, "mild": 0.5, "balanced": 1.0}[how]
    return np.asarray(weights / weights.mean())


def _without_folder(value: object) -> object:
    return (
        Path(value).name
        if isinstance(value, str) and os.path.isfile(os.path.expanduser(value))
        else value
    )


def _lesson(data: Dataset, shown: Rows, seed: int) -> Lesson:
    texts = [""] * len(data.texts)
    for row, text in zip(shown, clean(data.texts_of(shown), data.cleaning), strict=True):
        texts[row] = text
    return Lesson(texts, data.train, data.labels, seed)


def fit_model(
    data: Dataset, kind: str, options: Settings, seed: int, work: Path, watcher: Watcher
) -> SavedModel:
    """`work` is a folder for the checkpoint."""
    lesson = _lesson(data, np.union1d(data.train, data.validation), seed)
    if isinstance(options, LoopSettings):
        import torch

        torch.manual_seed(seed)
    model = architecture(kind).module.prepare(options, lesson)
    # A folder's path is of no use to whoever gets the model, and may name its owner.
    settings = asdict(options).items()
    report = {"settings": {key: _without_folder(value) for key, value in settings}}
    if isinstance(model, Learner):
        parts, checked, scores = _in_folds(model, data, options, watcher)
        seen = data.marks[data.final]
    else:
        from sentiment_core.training.loop import Examples, Loop

        def examples(rows: Rows) -> Examples:
            weights = class_weights(data.truth[rows], options.class_weights)
            return Examples(
                lesson.texts_of(rows), np.eye(len(data.labels))[data.truth[rows]], weights
            )

        assert isinstance(options, LoopSettings)
        seen = np.union1d(data.marks[data.train], np.array(model.already_seen, dtype=np.int64))
        checked = data.validation
        loop = Loop(model, examples(data.train), examples(checked), options, seed)
        work.mkdir(parents=True, exist_ok=True)
        report["history"] = asdict(replace(loop.run(work / "checkpoint.pt", watcher), answers=[]))
        parts, scores = model.parts(), loop.scores(loop.whole_check)
    calibration = fit_calibration(scores, data.truth[checked], np.ones(len(checked)))
    info = ModelInfo("", kind, data.labels, (), data.cleaning, calibration)
    held_out = HeldOut(data.marks[checked], calibration(scores))
    return SavedModel(info, parts, seen, held_out, report)


def _in_folds(
    learner: Learner, data: Dataset, options: Settings, watcher: Watcher
) -> tuple[Parts, Rows, Floats]:
    """The final fit, and scores for each fold's rows from a fit that left them out."""
    fits = [np.setdiff1d(data.final, fold) for fold in data.folds]
    if len(fits[-1]) < len(data.final):
        fits.append(data.final)
    scores = []
    for number, rows in enumerate(fits):
        watcher.progress(number / len(fits))
        truth = data.truth[rows]
        if len(np.unique(truth)) < 2:  # this fold holds every row of the other labels
            scores.append(np.zeros((len(data.folds[number]), len(data.labels))))
            continue
        parts, scorer = learner.fit(rows, truth, class_weights(truth, options.class_weights))
        if number < len(data.folds):
            scores.append(scorer(data.folds[number]))
    return parts, np.concatenate(data.folds), np.concatenate(scores)


@dataclass
class FoldFitter:
    """Fits one kind of model again and again, to different rows of one data set."""

    data: Dataset
    kind: str
    options: Settings
    seed: int

    @cached_property
    def _learner(self) -> Learner | None:
        """A frozen encoder reads every text once, and learns nothing from doing so."""
        lesson = _lesson(self.data, np.arange(len(self.data.texts)), self.seed)
        model = architecture(self.kind).module.prepare(self.options, lesson)
        return model if isinstance(model, Learner) else None

    def scores(self, rows: Rows, asked: Rows, work: Path, watcher: Watcher) -> Floats:
        """Raw scores for `asked`, from a model that learnt from `rows` alone."""
        watcher.progress(0)
        data, truth = self.data, self.data.truth[rows]
        if len(np.unique(truth)) < 2:
            return np.asarray(np.eye(len(data.labels))[np.full(len(asked), truth[0])])
        if self._learner:
            weights = class_weights(truth, self.options.class_weights)
            return self._learner.fit(rows, truth, weights)[1](asked)
        dealt = deal(truth, data.marks[rows], PARTS, self.seed)
        train, validation = rows[dealt != dealt.min()], rows[dealt == dealt.min()]
        part = replace(data, train=train, validation=validation, folds=[validation], final=train)
        saved = fit_model(part, self.kind, self.options, self.seed, work, watcher)
        shutil.rmtree(work)
        return restore(saved).scores(data.texts_of(asked)) * saved.info.calibration.scale
