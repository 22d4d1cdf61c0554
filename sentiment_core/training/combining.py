"""Make an ensemble, with weights fitted on rows that none of its members had learnt from."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize

from sentiment_core.data.dataset import Dataset
from sentiment_core.data.splits import Rows
from sentiment_core.errors import LensError
from sentiment_core.evaluation.calibration import soft_targets
from sentiment_core.models.catalog import restore
from sentiment_core.models.classifier import Floats, ModelInfo, softmax
from sentiment_core.models.kinds.ensemble import log_probabilities
from sentiment_core.models.store import HeldOut, Parts, SavedModel

_NEGLIGIBLE = 0.05  # of the total weight


def fair_answers(models: Sequence[SavedModel], data: Dataset) -> tuple[Rows, list[Floats]]:
    """Validation rows that every model can answer as new ones, and each model's answers."""
    rows = np.concatenate(data.folds)
    for model in models:
        marks = data.marks[rows]
        rows = rows[np.isin(marks, model.held_out.marks) | ~np.isin(marks, model.seen)]
    if len(rows) < 3:
        raise LensError(
            "These models have already learnt from this file's validation rows, so their weights "
            "cannot be fitted fairly. Train them and the ensemble with the same file and seed."
        )
    return rows, [_answers(model, data, rows) for model in models]


def _answers(model: SavedModel, data: Dataset, rows: Rows) -> Floats:
    stored = dict(zip(model.held_out.marks.tolist(), model.held_out.probabilities, strict=True))
    if new := [row for row in rows if data.marks[row] not in stored]:
        fresh = restore(model).predict_proba([data.texts[row] for row in new])
        stored.update(zip(data.marks[new].tolist(), fresh, strict=True))
    return np.array([stored[mark] for mark in data.marks[rows]], dtype=float)


def combine(members: Sequence[SavedModel], data: Dataset, prune: bool) -> SavedModel:
    """With `prune`, members that would count for next to nothing are left out."""
    for member in members:
        if list(member.info.labels) != data.labels:
            raise LensError(
                f"{member.info.name} has the labels {', '.join(member.info.labels[:6])}, which are "
                "not this file's. Combine only models with the same labels."
            )
    rows, answers = fair_answers(members, data)
    logs = np.array([log_probabilities(answer) for answer in answers])
    targets = soft_targets(data.truth[rows], len(data.labels))

    def loss(weights: Floats) -> tuple[float, Floats]:
        chances = softmax(np.tensordot(weights, logs, axes=1))
        slope = np.tensordot(logs, chances - targets, axes=2) / len(rows)
        return float(-(targets * np.log(chances + 1e-300)).sum() / len(rows)), slope

    start = np.full(len(members), 1 / len(members))
    weights = minimize(loss, start, jac=True, bounds=[(0, 2)] * len(members)).x
    kept = [
        m
        for m, weight in zip(members, weights, strict=True)
        if weight >= _NEGLIGIBLE * weights.sum()
    ]
    if prune and len(kept) < len(members):
        return combine(kept, data, prune) if len(kept) > 1 else kept[0]
    inner = [
        replace(member, seen=member.seen[:0], held_out=HeldOut(), report={}) for member in members
    ]
    shares = [
        {"name": member.info.name, "weight": float(weight / max(weights.sum(), 1e-9))}
        for member, weight in zip(members, weights, strict=True)
    ]
    return SavedModel(
        ModelInfo("", "ensemble", data.labels),
        Parts({}, {"weights": weights}, members=inner),
        np.unique(np.concatenate([member.seen for member in members])),
        HeldOut(data.marks[rows], softmax(np.tensordot(weights, logs, axes=1))),
        {"members": shares},
    )
