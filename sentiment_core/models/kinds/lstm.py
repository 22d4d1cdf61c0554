"""Stacked LSTM layers with dropout between them, then a dense layer."""

from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor, nn

from sentiment_core.models.network import masked_max
from sentiment_core.models.settings import setting
from sentiment_core.models.word_network import WordNetwork, WordOptions


@dataclass(frozen=True)
class Options(WordOptions):
    layers: int = setting(2, "Layers", between=(1, 6))
    units: int = setting(96, "Units in a layer", between=(4, 1024))
    pooling: str = setting(
        "max",
        "Pooling",
        "Each unit's highest value over the text, or its last, as the papers have it.",
        among=("max", "last"),
    )


def pooled(states: Tensor, mask: Tensor, pooling: str) -> Tensor:
    if pooling == "max":
        return masked_max(states, mask)
    return states[torch.arange(len(states)), mask.sum(1) - 1]


class StackedLstm(WordNetwork):
    def build(self) -> None:
        layers, units = self.options.layers, self.options.units
        between = self.options.dropout if layers > 1 else 0
        self.lstm = nn.LSTM(self.sizes.vector, units, layers, batch_first=True, dropout=between)
        self.head = nn.Linear(units, self.sizes.labels)

    def read(self, vectors: Tensor, ids: Tensor, mask: Tensor) -> Tensor:
        return pooled(self.lstm(vectors)[0], mask, self.options.pooling)


prepare, restore = StackedLstm.prepare, partial(StackedLstm.restore, Options)
