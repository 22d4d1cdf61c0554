"""The papers' four networks, made small enough to ship and trained for sentiment."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from sentiment_core.data.cleaning import DEFAULT_STEPS
from sentiment_core.data.dataset import Dataset
from sentiment_core.models.store import HeldOut, SavedModel
from sentiment_core.starters.adapters import Log, one_hot
from sentiment_core.starters.material import LABELS, Material
from sentiment_core.text import fingerprints
from sentiment_core.workflows.training import Recipe, fit
from sentiment_core.workspace import Workspace

_SMALL = {"words": 12_000, "vector_size": 48, "class_weights": "balanced", "epochs": 6}
_SETTINGS: dict[str, dict[str, float]] = {
    "bilstm": {"units": 48, "dropout": 0.3},
    "gnn": {"units": 64, "dropout": 0.2},
    "capsnet": {"dropout": 0.2},
    "attention-lstm": {"head_size": 16},
}
_REVIEW_REPEATS = 3  # tweets outnumber review sentences twelve to one, and users bring reviews


def train_network(kind: str, material: Material, work: Path) -> SavedModel:
    """On `tweets` and `dynasent` alone."""
    learnt, checked = (
        rows[rows["source"] != "written"] for rows in (material.labelled, material.validation)
    )
    repeats = np.where(learnt["source"] == "dynasent", _REVIEW_REPEATS, 1)
    rows = pd.concat([learnt.loc[learnt.index.repeat(repeats)], checked])
    train, validation = np.split(np.arange(len(rows)), [len(rows) - len(checked)])
    data = Dataset(
        texts=rows["text"].tolist(),
        positions=np.arange(len(rows)),
        marks=np.array(fingerprints(rows["text"])),
        groups=np.arange(len(rows)),
        truth=one_hot(rows, LABELS).argmax(axis=1),
        labels=LABELS,
        cleaning=DEFAULT_STEPS,
        train=train,
        validation=np.random.default_rng(0).permutation(validation),
        test=train[:0],
        folds=[validation],
        final=train,
        notes=[],
    )
    recipe = Recipe(kind, {**_SMALL, **_SETTINGS[kind]})
    saved, _ = fit(data, recipe, Workspace(work), work / kind, Log(kind))
    history = {**saved.report["history"], "batches": [], "spot_checks": []}
    report = {**saved.report, "history": history}
    return replace(saved, seen=data.marks, held_out=HeldOut(), report=report)
