"""Bidirectional LSTM layers, then dropout and a dense layer."""

from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor, nn

from sentiment_core.models.kinds import lstm
from sentiment_core.models.word_network import WordNetwork


@dataclass(frozen=True)
class Options(lstm.Options):
    layers: int = 1
    units: int = 64
    dropout: float = 0.5


class BiLstm(WordNetwork):
    """Each row is reversed within its own length. Packing would keep padding out of the backward
    pass too, but leaves torch's fast kernels and is several times slower on a processor."""

    def build(self) -> None:
        units = self.options.units
        inputs = [self.sizes.vector, *[2 * units] * (self.options.layers - 1)]
        self.forwards = nn.ModuleList(nn.LSTM(size, units, batch_first=True) for size in inputs)
        self.backwards = nn.ModuleList(nn.LSTM(size, units, batch_first=True) for size in inputs)
        self.head = nn.Linear(2 * units, self.sizes.labels)

    def read(self, vectors: Tensor, ids: Tensor, mask: Tensor) -> Tensor:
        places = torch.arange(mask.shape[1], device=mask.device)
        mirror = torch.where(mask, mask.sum(1, keepdim=True) - 1 - places, places)

        def mirrored(states: Tensor) -> Tensor:
            return states.gather(1, mirror[..., None].expand_as(states))

        ahead, behind = self.forwards[0](vectors)[0], self.backwards[0](mirrored(vectors))[0]
        for forwards, backwards in zip(self.forwards[1:], self.backwards[1:], strict=True):
            states = self.dropout(torch.cat([ahead, mirrored(behind)], dim=2))
            ahead, behind = forwards(states)[0], backwards(mirrored(states))[0]
        return lstm.pooled(torch.cat([ahead, behind], dim=2), mask, self.options.pooling)


prepare, restore = BiLstm.prepare, partial(BiLstm.restore, Options)
