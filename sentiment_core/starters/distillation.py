"""Train a large teacher on the labelled rows, then a small student on the teacher's answers."""

import logging
from pathlib import Path

import numpy as np
import pandas as pd
import torch

from sentiment_core.data.cleaning import DEFAULT_STEPS, clean
from sentiment_core.files import save_array
from sentiment_core.models.catalog import restore
from sentiment_core.models.classifier import Floats, ModelInfo
from sentiment_core.models.encoder import TransformerShape, new_transformer
from sentiment_core.models.settings import LoopSettings
from sentiment_core.models.store import Parts, SavedModel
from sentiment_core.starters.material import LABELS, Material
from sentiment_core.training.history import Watcher
from sentiment_core.training.loop import Examples, Loop

log = logging.getLogger(__name__)

TEACHER = TransformerShape("FacebookAI/roberta-base", lora_rank=16)
STUDENT = TransformerShape(lora_rank=64)
# By source. Tweets outnumber the other labelled rows six to one, and users bring reviews.
_REPEATS = {"tweets": 1, "dynasent": 2, "written": 2, "unlabelled": 1, "topical": 1}
_BROAD_REPEATS = {"tweets": 1, "dynasent": 3, "written": 3, "unlabelled": 1, "topical": 0}
# How much of the student's target is the row's own label rather than the teacher's answer.
_TRUST_AT_FIRST = {"tweets": 0.2, "dynasent": 0.3, "written": 0.6}
_TRUST_AT_LAST = {"tweets": 0.6, "dynasent": 0.3, "written": 0.85}
_TEACHER_TWEETS_PER_LABEL, _CLOSING_ROWS_PER_LABEL = 12_000, 7_000


def one_hot(rows: pd.DataFrame) -> Floats:
    return np.asarray(rows["label"].to_numpy()[:, None] == np.array(LABELS), dtype=float)


def balancing_weights(rows: pd.DataFrame) -> Floats:
    """Within each source, every label counts the same."""
    sources, cells = rows.groupby("source")["text"], rows.groupby(["source", "label"])["text"]
    weights = sources.transform("size") / cells.transform("size")
    return np.asarray(weights / rows.groupby("source")["label"].transform("nunique"), dtype=float)


def as_starter(name: str, kind: str, parts: Parts) -> SavedModel:
    return SavedModel(ModelInfo(name, kind, LABELS, ["en"], DEFAULT_STEPS), parts)


def train_teacher(material: Material, work: Path) -> Parts:
    shuffled = material.labelled.sample(frac=1, random_state=0)
    rows = shuffled.groupby(["source", "label"]).head(_TEACHER_TWEETS_PER_LABEL)
    rows = rows.loc[rows.index.repeat(rows["source"].map(_REPEATS))]
    examples = Examples(rows["text"].tolist(), one_hot(rows), balancing_weights(rows))
    return _train(
        TEACHER, examples, LoopSettings(epochs=1, learning_rate=5e-4), work / "teacher.pt"
    )


def taught_rows(material: Material, work: Path) -> pd.DataFrame:
    """Every training text, with the teacher's probability for each label."""
    rows = pd.concat([material.labelled, material.unlabelled], ignore_index=True)
    kept = work / "answers.npy"
    if not kept.exists():
        teacher = restore(as_starter("teacher", "transformer", train_teacher(material, work)))
        log.info("The teacher is labelling %s texts.", f"{len(rows):,}")
        save_array(teacher.predict_proba(rows["text"]), kept)
    return rows.join(pd.DataFrame(np.load(kept), columns=LABELS))


def broad_lessons(rows: pd.DataFrame) -> Examples:
    """All the text, mostly as the teacher reads it."""
    repeated = rows.loc[rows.index.repeat(rows["source"].map(_BROAD_REPEATS))]
    return _blended(repeated, _TRUST_AT_FIRST)


def _closing_lessons(rows: pd.DataFrame) -> Examples:
    """Fewer rows, with the tweets' labels equally common, and more trust in the labels."""
    shuffled = rows.sample(frac=1, random_state=1)
    places = shuffled.groupby(["source", "label"]).cumcount()
    chosen = shuffled[(places < _CLOSING_ROWS_PER_LABEL) | (shuffled["source"] == "topical")]
    repeated = chosen.loc[chosen.index.repeat(chosen["source"].map(_REPEATS))]
    return _blended(repeated, _TRUST_AT_LAST)


def _blended(rows: pd.DataFrame, trust_in_label: dict[str, float]) -> Examples:
    trust = rows["source"].map(trust_in_label).fillna(0).to_numpy(float)[:, None]
    targets = trust * one_hot(rows) + (1 - trust) * rows[LABELS].to_numpy()
    return Examples(rows["text"].tolist(), targets, np.ones(len(rows)))


def train_student(rows: pd.DataFrame, work: Path) -> Parts:
    broad = LoopSettings(epochs=2, learning_rate=1.5e-3, batch_size=64)
    closing = LoopSettings(epochs=1, learning_rate=4e-4, batch_size=64)
    start = _train(STUDENT, broad_lessons(rows), broad, work / "student.pt")
    return _train(STUDENT, _closing_lessons(rows), closing, work / "finished student.pt", start)


class Log(Watcher):
    def __init__(self, title: str) -> None:
        self._title, self._said = title, -1

    def progress(self, share: float) -> None:
        if int(share * 20) > self._said:
            self._said = int(share * 20)
            log.info("Training the %s: %.0f%%", self._title, 100 * share)


def _train(
    shape: TransformerShape,
    examples: Examples,
    settings: LoopSettings,
    checkpoint: Path,
    start: Parts | None = None,
) -> Parts:
    torch.manual_seed(0)
    network = new_transformer(shape, len(LABELS))
    if start:
        network.load_state_dict(
            {name: torch.tensor(a) for name, a in start.weights.items()}, strict=False
        )
    cleaned = Examples(clean(examples.texts, DEFAULT_STEPS), examples.targets, examples.weights)
    Loop(network, cleaned, None, settings, seed=0).run(checkpoint, Log(checkpoint.stem))
    return network.parts()
