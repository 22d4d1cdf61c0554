"""Any hub encoder: with a LoRA adapter, tuned in full, frozen, or continued from a starter."""

from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import torch

from sentiment_core.errors import LensError
from sentiment_core.models import BASE_ENCODER, DEFAULT_ENCODER, MULTILINGUAL_ENCODER
from sentiment_core.models.classifier import Floats
from sentiment_core.models.encoder import (
    Transformer,
    TransformerShape,
    frozen_encoder,
    new_transformer,
    trained_transformer,
)
from sentiment_core.models.hardware import best_hardware
from sentiment_core.models.learner import Learner, Lesson
from sentiment_core.models.library import STARTERS_FOLDER
from sentiment_core.models.neural import NeuralClassifier
from sentiment_core.models.settings import LoopSettings, setting
from sentiment_core.models.starters import DEFAULT_MODEL, STARTERS
from sentiment_core.models.store import Parts, SavedModel, open_model

ENCODERS = (
    DEFAULT_ENCODER,
    *(name for name, starter in STARTERS.items() if starter.encoder),
    "sentence-transformers/all-mpnet-base-v2",
    MULTILINGUAL_ENCODER,
    "google-bert/bert-base-uncased",
    BASE_ENCODER,
    "answerdotai/ModernBERT-base",
)


@dataclass(frozen=True)
class Options(LoopSettings):
    encoder: str = setting(
        DEFAULT_ENCODER,
        "Encoder",
        "Any on Hugging Face, a folder, or a starter such as sentiment to carry on from.",
        suggestions=ENCODERS,
    )
    tuning: str = setting(
        "lora",
        "Tuning",
        "A small adapter (lora), every weight (full), or only a linear layer on top (frozen).",
        among=("lora", "full", "frozen"),
    )
    lora_rank: int = setting(16, "LoRA rank", between=(1, 256))
    layers: int = setting(0, "Encoder layers to keep", "0 keeps them all.", between=(0, 48))
    patience: int = 2


def _starter(options: Options) -> SavedModel | None:
    name = options.encoder.lower()
    return open_model(STARTERS_FOLDER / name) if name in STARTERS else None


def prepare(options: Options, lesson: Lesson) -> Transformer | Learner:
    count = len(lesson.labels)
    if starter := _starter(options):
        return _continued(starter, options, lesson)
    rank = options.lora_rank if options.tuning == "lora" else 0
    folder = Path(options.encoder).expanduser()
    source = str(folder.resolve()) if folder.is_dir() else options.encoder
    shape = TransformerShape(source, rank, pooling="mean", layers=options.layers)
    if options.tuning != "frozen":
        return new_transformer(shape, count)

    def as_parts(slopes: Floats, offsets: Floats) -> Parts:
        weights = {"head.weight": slopes.T, "head.bias": offsets}
        return Parts(asdict(shape), {name: a.astype(np.float32) for name, a in weights.items()})

    from sentiment_core.models.linear_head import LinearHead  # loads scikit-learn

    features = frozen_encoder(source, options.layers)[0].embed(lesson.texts)
    return LinearHead(features, count, as_parts)


def _continued(starter: SavedModel, options: Options, lesson: Lesson) -> Transformer:
    """The starter's own adapter goes on learning, so the result does not depend on its files."""
    if starter.info.kind != "transformer" or options.tuning != "lora":
        raise LensError(
            f"Only an adapter can be carried on: choose one such as {DEFAULT_MODEL}, with lora."
        )
    network = new_transformer(TransformerShape(**starter.parts.shape), len(lesson.labels))
    same_labels = list(starter.info.labels) == list(lesson.labels)
    weights = starter.parts.weights.items()
    kept = {
        name: torch.tensor(a)
        for name, a in weights
        if same_labels or not name.startswith(("classifier.", "head."))
    }
    network.load_state_dict(kept, strict=False)
    network.already_seen = starter.seen.tolist()
    network.usual_rate /= 3  # gently, so that it keeps what it knows
    return network


def restore(saved: SavedModel) -> NeuralClassifier:
    network = trained_transformer(saved.parts, len(saved.info.labels))
    return NeuralClassifier(saved.info, network, best_hardware())
