"""Test ways of training on every row in turn, and with fewer rows to learn from."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from sentiment_core.data.dataset import FEWEST_ROWS, Dataset
from sentiment_core.data.splits import Rows, deal
from sentiment_core.errors import LensError
from sentiment_core.evaluation.calibration import fit_calibration
from sentiment_core.evaluation.measures import Estimate
from sentiment_core.evaluation.metrics import macro_f1
from sentiment_core.evaluation.significance import (
    LEVEL,
    across_folds,
    fold_interval,
    judge,
    verdict,
)
from sentiment_core.files import save_array
from sentiment_core.models.catalog import CATALOG
from sentiment_core.models.classifier import Floats
from sentiment_core.models.library import ModelEntry
from sentiment_core.training.estimates import Size, training_seconds
from sentiment_core.training.history import Share, Watcher
from sentiment_core.training.trainer import FoldFitter
from sentiment_core.wording import counted, percent
from sentiment_core.workflows import auto
from sentiment_core.workflows.auto import Candidate
from sentiment_core.workflows.comparison import Graded

_EIGHTHS = (1, 2, 4, 8)  # of the training rows, for the learning curve
_SURE = 0.7


def candidates(own_models: Sequence[ModelEntry]) -> dict[str, Candidate]:
    """Each kind as it comes, and the settings of each model that the user has trained."""
    kinds = [entry for entry in CATALOG.values() if entry.cost]
    usual = [auto.SVM, auto.MINILM, *(Candidate(each.title, each.kind, {}) for each in kinds)]
    own = [
        Candidate(f"As “{entry.name}”", entry.kind, entry.report["settings"])
        for entry in own_models
        if entry.report.get("settings")
    ]
    return {candidate.title: candidate for candidate in [*usual, *own]}


@dataclass(frozen=True)
class Design:
    candidates: Sequence[Candidate]
    folds: int = 5
    seed: int = 0

    def seconds(self, data: Dataset) -> float:
        size = Size.of(data)
        whole = Size(len(data.texts), size.words, 0, 1)
        each = [training_seconds(c.kind, c.options(), whole) for c in self.candidates]
        once = [
            c.settings.get("tuning") == "frozen" or c.kind == "lexicon" for c in self.candidates
        ]
        return sum(s * (1.5 if o else 1.5 * self.folds) for s, o in zip(each, once, strict=True))


@dataclass(frozen=True, eq=False)
class CrossValidation:
    data: Dataset
    fold_of: Rows
    sizes: list[int]  # the rows learnt from at each step of the learning curve
    chances: dict[str, Floats]  # by step, row and label, each from a model that left the row out

    def graded(self, title: str, step: int = -1) -> Graded:
        texts = pd.Series(self.data.texts, self.data.positions, dtype=str)
        return Graded(texts, self.data.truth, self.chances[title][step], self.data.labels)

    def by_fold(self, title: str, step: int = -1) -> Floats:
        right = self.chances[title][step].argmax(axis=1) == self.data.truth
        return np.asarray(np.bincount(self.fold_of, right) / np.bincount(self.fold_of))

    def accuracy(self, title: str, step: int = -1) -> Estimate:
        accuracies = self.by_fold(title, step)
        return Estimate(float(accuracies.mean()), *fold_interval(accuracies))

    @property
    def best(self) -> str:
        return max(self.chances, key=lambda title: self.accuracy(title).value)

    @property
    def headline(self) -> str:
        if len(self.chances) > 1:
            return verdict(judge({t: self.by_fold(t) for t in self.chances}, across_folds))
        return f"“{self.best}” is right on {percent(self.accuracy(self.best).value)} of the rows."

    def table(self) -> pd.DataFrame:
        lines = [
            {
                "Model": title,
                "Accuracy": (estimate := self.accuracy(title)).value,
                "95% from": estimate.low,
                "95% to": estimate.high,
                "Macro F1": macro_f1(self.data.truth, self.graded(title).answers),
                **{f"Fold {n}": share for n, share in enumerate(self.by_fold(title), 1)},
            }
            for title in self.chances
        ]
        return pd.DataFrame(lines).round(3).sort_values("Accuracy", ascending=False)

    @property
    def on_more_labels(self) -> str:
        if len(self.sizes) < 2:
            return "There are too few rows to tell. With so few, more labels nearly always help."
        half, whole = (self.by_fold(self.best, step) for step in (-2, -1))
        gain = 100 * (whole - half).mean()
        step = (
            f"Going from {self.sizes[-2]:,} to {counted(self.sizes[-1], 'row')} changed the "
            f"accuracy of “{self.best}” by {gain:+.1f} points"
        )
        if gain > 0 and across_folds(whole, half) < LEVEL:
            return f"Probably. {step}."
        if gain >= 1:
            return f"Perhaps. {step}, which could be chance."
        return f"Probably not by much. {step}."

    def likely_wrong_labels(self) -> pd.DataFrame:
        """Rows where the best model, which had not seen them, is sure of another label."""
        graded = self.graded(self.best)
        return graded.listing((graded.right == 0) & (graded.probabilities.max(axis=1) >= _SURE))


def cross_validate(data: Dataset, design: Design, work: Path, watcher: Watcher) -> CrossValidation:
    """Each fit's scores are kept in `work`, and are not worked out again."""
    fold_of = deal(data.truth, data.groups, design.folds, design.seed)
    if len(np.unique(fold_of)) < design.folds:
        raise LensError(
            f"The rows cannot be shared out into {design.folds} folds. Choose fewer folds, or "
            "group the rows by a column with more different values."
        )
    lessons = [
        _growing(data, np.flatnonzero(fold_of != f), design.seed) for f in range(design.folds)
    ]
    sizes = (
        np.mean([[len(rows) for rows in steps] for steps in lessons], axis=0).round().astype(int)
    )
    steps = [s for s, size in enumerate(sizes) if size >= FEWEST_ROWS or s == len(sizes) - 1]
    chances, done = {}, 0.0
    for number, candidate in enumerate(design.candidates):
        watcher.stage(f"Cross-validating model {number + 1} of {len(design.candidates)}")
        fitter = FoldFitter(data, candidate.kind, candidate.options(), design.seed)
        scores = np.zeros((len(steps), len(data.texts), len(data.labels)))
        for place, step in enumerate(steps):
            width = sizes[step] / sizes[steps].sum() / design.folds / len(design.candidates)
            for fold, rows in enumerate(lessons):
                kept, asked = work / f"{number} {step} {fold}.npy", np.flatnonzero(fold_of == fold)
                if not kept.exists():
                    share = Share(watcher, candidate.title, done, width)
                    save_array(fitter.scores(rows[step], asked, kept.with_suffix(""), share), kept)
                scores[place, asked], done = np.load(kept), done + width
        weights = np.ones(len(data.truth))
        chances[candidate.title] = np.array(
            [fit_calibration(s, data.truth, weights)(s) for s in scores]
        )
    return CrossValidation(data, fold_of, sizes[steps].tolist(), chances)


def _growing(data: Dataset, rows: Rows, seed: int) -> list[Rows]:
    """Ever larger parts of `rows`, each holding the one before, with the labels spread evenly."""
    eighth = deal(data.truth[rows], data.marks[rows], _EIGHTHS[-1], seed)
    return [rows[eighth >= _EIGHTHS[-1] - count] for count in _EIGHTHS]
