"""fastText with an SVM's loss: averaged word and n-gram vectors under a linear layer."""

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

    def read(self, vectors: Tensor, ids: Tensor, mask: Tensor) -> Tensor:
        hashes, phrases = ids, vectors.new_zeros(len(ids), _NGRAM_SIZE)
        for step in range(1, min(self.options.ngrams, ids.shape[1])):
            hashes = (hashes[:, :-1] * _PRIME + ids[:, step:] * 8191) % self.options.buckets
            phrases = phrases + masked_mean(self.ngrams(hashes), mask[:, step:])
        return torch.cat([masked_mean(vectors, mask), phrases * self.sizes.pace], dim=1)

    def loss(self, scores: Tensor, targets: Tensor) -> Tensor:
        """Hinge: the right label must lead its nearest rival by 1."""
        right = (scores * targets).sum(1, keepdim=True)
        return (scores - right + 1 - targets).max(1).values


prepare, restore = FastText.prepare, partial(FastText.restore, Options)
