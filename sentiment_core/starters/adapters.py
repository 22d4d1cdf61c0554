"""Train one adapter for a hub encoder, as every large starter is trained."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import torch

from sentiment_core.data.cleaning import DEFAULT_STEPS, clean
from sentiment_core.models.classifier import Floats
from sentiment_core.models.encoder import TransformerShape, new_transformer
from sentiment_core.models.settings import LoopSettings
from sentiment_core.models.store import Parts
from sentiment_core.training.history import Watcher
from sentiment_core.training.loop import Examples, Loop

log = logging.getLogger(__name__)


class Log(Watcher):
    def __init__(self, title: str) -> None:
        self._title, self._said = title, -1

    def progress(self, share: float) -> None:
        if int(share * 20) > self._said:
            self._said = int(share * 20)
            log.info("Training the %s: %.0f%%", self._title, 100 * share)


def one_hot(rows: pd.DataFrame, labels: Sequence[str]) -> Floats:
    return np.asarray(rows["label"].to_numpy()[:, None] == np.array(labels), dtype=float)


def balancing_weights(rows: pd.DataFrame) -> Floats:
    """Within each source, every label counts the same."""
    sources, cells = rows.groupby("source")["text"], rows.groupby(["source", "label"])["text"]
    weights = sources.transform("size") / cells.transform("size")
    return np.asarray(weights / rows.groupby("source")["label"].transform("nunique"), dtype=float)


def at_most(rows: pd.DataFrame, per_label: int) -> pd.DataFrame:
    return rows.sample(frac=1, random_state=0).groupby(["source", "label"]).head(per_label)


def repeated(rows: pd.DataFrame, times_by_source: dict[str, int]) -> pd.DataFrame:
    times = rows["source"].map(times_by_source).fillna(1).to_numpy(int)
    return rows.iloc[np.repeat(np.arange(len(rows)), times)]


def train_adapter(
    shape: TransformerShape,
    examples: Examples,
    settings: LoopSettings,
    checkpoint: Path,
    start: Parts | None = None,
) -> Parts:
    torch.manual_seed(0)
    network = new_transformer(shape, examples.targets.shape[1])
    if start:
        network.load_state_dict(
            {name: torch.tensor(a) for name, a in start.weights.items()}, strict=False
        )
    cleaned = Examples(clean(examples.texts, DEFAULT_STEPS), examples.targets, examples.weights)
    Loop(network, cleaned, None, settings, seed=0).run(checkpoint, Log(checkpoint.stem))
    return network.parts()
