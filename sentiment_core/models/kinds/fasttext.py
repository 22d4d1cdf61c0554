"""fastText with an SVM's loss: averaged word and n-gram vectors under a linear layer."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor, nn

from sentiment_core.models.network import masked_mean
from sentiment_core.models.settings import setting
from sentiment_core.models.word_network import WordNetwork, WordOptions

_NGRAM_SIZE = 10  # as in the fastText paper
_PRIME = 1_000_003


@dataclass(frozen=True)
class Options(WordOptions):
    ngrams: int = setting(2, "Longest n-gram", between=(1, 4))
    buckets: int = setting(100_000, "Hash buckets for n-grams", between=(100, 5_000_000))


class FastText(WordNetwork):
    window = 2000
    usual_rate = 5e-3

    def build(self) -> None:
        self.ngrams = nn.Embedding(self.options.buckets, _NGRAM_SIZE)
        nn.init.zeros_(self.ngrams.weight)
        self.head = nn.Linear(self.sizes.vector + _NGRAM_SIZE, self.sizes.labels)

    def _phrases(self, ids: Tensor, mask: Tensor) -> Iterator[tuple[int, Tensor]]:
        """For each length of n-gram, less one: their vectors, scaled to add up to their mean."""
        hashes = ids
        for step in range(1, min(self.options.ngrams, ids.shape[1])):
            hashes = (hashes[:, :-1] * _PRIME + ids[:, step:] * 8191) % self.options.buckets
            shares = mask[:, step:] / mask[:, step:].sum(1, keepdim=True).clamp(min=1)
            yield step, self.ngrams(hashes) * (shares * self.sizes.pace)[..., None]

    def read(self, vectors: Tensor, ids: Tensor, mask: Tensor) -> Tensor:
        phrases = vectors.new_zeros(len(ids), _NGRAM_SIZE)
        for _, each in self._phrases(ids, mask):
            phrases = phrases + each.sum(1)
        return torch.cat([masked_mean(vectors, mask), phrases], dim=1)

    def input_vectors(self, ids: Tensor, mask: Tensor) -> Tensor:
        """An n-gram's vector is shared among its words, so that gradients credit them for it."""
        shared = self.start.new_zeros(*ids.shape, _NGRAM_SIZE)
        for step, each in self._phrases(ids, mask):
            for offset in range(step + 1):
                shared[:, offset : offset + each.shape[1]] += each / (step + 1)
        return torch.cat([self.word_vectors(ids), shared * mask.sum(1)[:, None, None]], dim=2)

    def from_vectors(self, vectors: Tensor, ids: Tensor, mask: Tensor) -> Tensor:
        return self.decide(masked_mean(vectors, mask))

    def loss(self, scores: Tensor, targets: Tensor) -> Tensor:
        """Hinge: the right label must lead its nearest rival by 1."""
        right = (scores * targets).sum(1, keepdim=True)
        return (scores - right + 1 - targets).max(1).values


prepare, restore = FastText.prepare, partial(FastText.restore, Options)
