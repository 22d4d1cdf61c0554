"""Try the models that suit the file and the time, and keep the best on validation rows."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from sentiment_core.data.dataset import CROSS_VALIDATE_BELOW, Dataset
from sentiment_core.errors import DownloadError
from sentiment_core.evaluation.metrics import macro_f1
from sentiment_core.models import BASE_ENCODER, MPNET_ENCODER, MULTILINGUAL_ENCODER
from sentiment_core.models.catalog import AutoOptions, architecture
from sentiment_core.models.library import STARTERS_FOLDER
from sentiment_core.models.settings import Settings
from sentiment_core.models.starters import DEFAULT_MODEL
from sentiment_core.models.store import SavedModel, open_model, save_model
from sentiment_core.training.combining import combine, fair_answers
from sentiment_core.training.estimates import Size, training_seconds
from sentiment_core.training.history import Share, Watcher
from sentiment_core.training.trainer import fit_model


@dataclass(frozen=True)
class Candidate:
    title: str
    kind: str
    settings: dict[str, Any]

    def options(self, class_weights: str = "mild") -> Settings:
        return architecture(self.kind).options.of({"class_weights": class_weights, **self.settings})


def _frozen(title: str, **settings: Any) -> Candidate:
    return Candidate(
        f"{title} with a linear layer", "transformer", {"tuning": "frozen", **settings}
    )


SVM, MINILM = Candidate("SVM", "svm", {}), _frozen("MiniLM")
BAYES = Candidate("Naive Bayes", "naive-bayes", {})
_ADAPTED = Candidate("Adapted MiniLM", "transformer", {})
_STARTER = Candidate("Adapted sentiment starter", "transformer", {"encoder": DEFAULT_MODEL})
# Each list is in order of worth: the time runs out on the last ones first.
_FEW_ROWS = [
    SVM,
    MINILM,
    _frozen("RoBERTa", encoder=BASE_ENCODER, layers=8),
    _frozen("MPNet", encoder=MPNET_ENCODER),
]
_MANY_ROWS = [
    SVM,
    _ADAPTED,
    _frozen("RoBERTa", encoder=BASE_ENCODER, layers=8),
    MINILM,
    Candidate("Adapted RoBERTa", "transformer", {"encoder": BASE_ENCODER}),
]
_OTHER_LANGUAGES = [SVM, BAYES, _frozen("Multilingual MiniLM", encoder=MULTILINGUAL_ENCODER)]


def _suits_the_starter(data: Dataset) -> bool:
    """Its labels are these, and it has not met these texts, which would flatter it."""
    starter = open_model(STARTERS_FOLDER / DEFAULT_MODEL)
    met = float(np.isin(data.marks[data.final], starter.seen).mean())
    return set(data.labels) <= set(starter.info.labels) and met < 0.2


def _candidates(data: Dataset, english: bool) -> list[Candidate]:
    if not english:
        return _OTHER_LANGUAGES
    usual = _FEW_ROWS if len(data.final) < CROSS_VALIDATE_BELOW else _MANY_ROWS
    if _suits_the_starter(data):
        return [SVM, _STARTER, *(each for each in usual if each not in (SVM, _ADAPTED))]
    return usual


def plan(data: Dataset, options: AutoOptions, english: bool) -> list[tuple[Candidate, float]]:
    """The candidates that fit the budget, with the seconds that each should take."""
    size = Size.of(data)
    left = budget_seconds(size, options)
    chosen: list[tuple[Candidate, float]] = []
    for candidate in _candidates(data, english):
        seconds = training_seconds(candidate.kind, candidate.options("none"), size)
        if seconds < left or not chosen:
            chosen.append((candidate, seconds))
            left -= seconds
    return chosen


def budget_seconds(size: Size, options: AutoOptions) -> float:
    return 60 * (options.minutes or (1.8 if size.rows < CROSS_VALIDATE_BELOW else 6))


def fit_each(
    data: Dataset,
    planned: Sequence[tuple[Candidate, float]],
    class_weights: str,
    seed: int,
    work: Path,
    watcher: Watcher,
    budget: float = np.inf,
) -> tuple[list[SavedModel], list[str]]:
    """Each is kept in `work` as it finishes, so that a resumed run does not repeat it."""
    fitted, notes = list[SavedModel](), []
    total, done, began = sum(seconds for _, seconds in planned), 0.0, time.monotonic()
    for candidate, seconds in planned:
        folder = work / candidate.title
        if not folder.exists():
            if fitted and time.monotonic() - began + seconds > budget * 1.2:
                notes.append(f"{candidate.title} was not tried: the time had run out.")
                continue
            watcher.stage(f"Trying {candidate.title}")
            share = Share(watcher, candidate.title, done / total, seconds / total)
            share.progress(0)
            options, scratch = candidate.options(class_weights), work / f"{candidate.title} work"
            try:
                save_model(fit_model(data, candidate.kind, options, seed, scratch, share), folder)
            except DownloadError:
                notes.append(f"{candidate.title} was not tried: it could not be downloaded.")
                continue
        fitted.append(open_model(folder))
        rows, (answers,) = fair_answers(fitted[-1:], data)
        watcher.tried(candidate.title, float((answers.argmax(axis=1) == data.truth[rows]).mean()))
        done += seconds
    return fitted, notes


def fit_auto(
    data: Dataset, options: AutoOptions, english: bool, seed: int, work: Path, watcher: Watcher
) -> tuple[SavedModel, list[str]]:
    planned, budget = plan(data, options, english), budget_seconds(Size.of(data), options)
    tried, notes = fit_each(data, planned, options.class_weights, seed, work, watcher, budget)
    history = next((m.report["history"] for m in reversed(tried) if "history" in m.report), None)
    if len(tried) > 1 and (together := combine(tried, data, prune=True)).info.kind == "ensemble":
        tried.append(replace(together, info=replace(together.info, name="Ensemble")))
    rows, answers = fair_answers(tried, data)
    truth = data.truth[rows]
    # Loss is the steadier judge: on a few hundred rows, accuracy is decided by a handful.
    losses = [-np.log(answer[np.arange(len(rows)), truth] + 1e-6).mean() for answer in answers]
    best = tried[int(np.argmin(losses))]
    table = [
        {
            "name": model.info.name,
            "accuracy": float((answer.argmax(axis=1) == truth).mean()),
            "macro_f1": macro_f1(truth, answer.argmax(axis=1)),
            "loss": float(loss),
            "kept": model is best,
        }
        for model, answer, loss in zip(tried, answers, losses, strict=True)
    ]
    return replace(best, report={**best.report, "history": history, "tried": table}), notes
