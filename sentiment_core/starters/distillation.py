"""Train a large teacher on the labelled rows, then a small student on the teacher's answers."""

import logging
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from sentiment_core.data.cleaning import DEFAULT_STEPS, clean
from sentiment_core.files import written_whole
from sentiment_core.models.classifier import Floats, ModelInfo
from sentiment_core.models.hardware import best_hardware
from sentiment_core.models.neural import NeuralClassifier
from sentiment_core.models.transformer import TransformerShape, new_transformer, trained_transformer
from sentiment_core.starters.material import LABELS, Material
from sentiment_core.training.loop import Examples, LoopSettings, fit

log = logging.getLogger(__name__)

TEACHER = TransformerShape("FacebookAI/roberta-base", lora_rank=16)
STUDENT = TransformerShape(lora_rank=64)
# Tweets outnumber the rest six to one, and users bring reviews and surveys.
_TEACHER_REPEATS = {"tweets": 1, "dynasent": 2, "written": 2}
_STUDENT_REPEATS = {"tweets": 1, "unlabelled": 1, "dynasent": 3, "written": 3}
# How much of the student's target is the row's own label rather than the teacher's answer.
_TRUST_IN_LABEL = {"tweets": 0.2, "unlabelled": 0.0, "dynasent": 0.3, "written": 0.6}
_TEACHER_TWEETS_PER_LABEL = 12_000


def one_hot(rows: pd.DataFrame) -> Floats:
    return np.asarray(rows["label"].to_numpy()[:, None] == np.array(LABELS), dtype=float)


def balancing_weights(rows: pd.DataFrame) -> Floats:
    """Within each source, every label counts the same."""
    sources, cells = rows.groupby("source")["text"], rows.groupby(["source", "label"])["text"]
    weights = sources.transform("size") / cells.transform("size")
    return np.asarray(weights / rows.groupby("source")["label"].transform("nunique"), dtype=float)


def as_classifier(shape: TransformerShape, learned: dict[str, Tensor]) -> NeuralClassifier:
    info = ModelInfo("sentiment", "transformer", LABELS, ["en"], DEFAULT_STEPS)
    return NeuralClassifier(info, trained_transformer(shape, len(LABELS), learned), best_hardware())


def train_teacher(material: Material, work: Path) -> dict[str, Tensor]:
    shuffled = material.labelled.sample(frac=1, random_state=0)
    rows = shuffled.groupby(["source", "label"]).head(_TEACHER_TWEETS_PER_LABEL)
    rows = rows.loc[rows.index.repeat(rows["source"].map(_TEACHER_REPEATS))]
    examples = Examples(rows["text"].tolist(), one_hot(rows), balancing_weights(rows))
    return _train(TEACHER, examples, LoopSettings(1, 5e-4), work / "teacher.pt")


def lessons(material: Material, work: Path) -> Examples:
    """Every training text, with the teacher's answer blended with its label where it has one."""
    rows = pd.concat([material.labelled, material.unlabelled], ignore_index=True)
    kept = work / "answers.npy"
    if not kept.exists():
        teacher = as_classifier(TEACHER, train_teacher(material, work))
        log.info("The teacher is labelling %s texts.", f"{len(rows):,}")
        answers = teacher.predict_proba(rows["text"])
        with written_whole(kept) as draft, draft.open("wb") as file:
            np.save(file, answers)
    trust = rows["source"].map(_TRUST_IN_LABEL).to_numpy(float)[:, None]
    targets = trust * one_hot(rows) + (1 - trust) * np.load(kept)
    order = rows.index.repeat(rows["source"].map(_STUDENT_REPEATS))
    return Examples(rows["text"][order].tolist(), targets[order], np.ones(len(order)))


def train_student(examples: Examples, work: Path) -> dict[str, Tensor]:
    return _train(STUDENT, examples, LoopSettings(2, 1.5e-3, batch_size=64), work / "student.pt")


def _train(
    shape: TransformerShape, examples: Examples, settings: LoopSettings, checkpoint: Path
) -> dict[str, Tensor]:
    losses = []

    def report(step: int, steps: int, loss: float) -> None:
        losses.append(loss)
        if step % 100 == 0:
            log.info("%s: step %d of %d, loss %.3f", checkpoint.stem, step, steps, np.mean(losses))
            losses.clear()

    torch.manual_seed(settings.seed)
    network = new_transformer(shape, len(LABELS))
    cleaned = Examples(clean(examples.texts, DEFAULT_STEPS), examples.targets, examples.weights)
    fit(network, cleaned, settings, checkpoint, report)
    return network.learned_weights()
