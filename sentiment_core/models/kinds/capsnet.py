"""A capsule network: convolution, primary capsules, routing by agreement, and margin loss."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor, nn

from sentiment_core.models.network import Inside
from sentiment_core.models.settings import setting
from sentiment_core.models.word_network import WordNetwork, WordOptions

_PRIMARY_SIZE, _LABEL_SIZE = 8, 16
_PRESENT, _ABSENT, _ABSENT_WEIGHT = 0.9, 0.1, 0.5  # Sabour, Frosst and Hinton's margins


@dataclass(frozen=True)
class Options(WordOptions):
    filters: int = setting(96, "Convolution filters", between=(4, 1024))
    capsules: int = setting(8, "Primary capsules at each word", between=(1, 64))
    routing: int = setting(3, "Routing rounds", between=(1, 10))


def squash(vectors: Tensor) -> Tensor:
    """Keep the direction, and bring the length below 1."""
    squared = vectors.square().sum(-1, keepdim=True)
    return vectors * (squared + 1e-9).sqrt() / (1 + squared)


class CapsuleNetwork(WordNetwork):
    abilities = ("gradients", "inside")

    def build(self) -> None:
        filters, capsules = self.options.filters, self.options.capsules
        self.convolution = nn.Conv1d(self.sizes.vector, filters, kernel_size=3, padding=1)
        self.primary = nn.Linear(filters, capsules * _PRIMARY_SIZE)
        # Shared between positions, so that a text of any length fits.
        shape = (capsules, self.sizes.labels, _PRIMARY_SIZE, _LABEL_SIZE)
        self.transform = nn.Parameter(0.1 * torch.randn(shape))

    def read(self, vectors: Tensor, ids: Tensor, mask: Tensor) -> Tensor:
        return self._routed(vectors, mask)[0].flatten(1)

    def inside(self, ids: Tensor, mask: Tensor, labels: Sequence[str], label: int) -> Inside:
        capsules, primary, shares = self._routed(self.word_vectors(ids), mask)
        sent = torch.einsum("bwc,bwcl->bwl", primary.norm(dim=3), shares) / self.options.capsules
        routing = dict(zip(labels, sent.unbind(2), strict=True))
        views = {"Routing: how much the phrase around each word sends to each label": routing}
        return Inside(sent[..., label], views, capsules.norm(dim=2))

    def _routed(self, vectors: Tensor, mask: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The labels' capsules, the primary ones, and the share that each sends to each label."""
        phrases = self.convolution((vectors * mask[..., None]).transpose(1, 2)).relu()
        primary = self.primary(phrases.transpose(1, 2)).unflatten(2, (-1, _PRIMARY_SIZE))
        primary = squash(primary) * mask[..., None, None]
        # Without this, a long text's many votes would saturate every label.
        scale = mask.sum(1).rsqrt()[:, None, None] * self.sizes.labels / 2
        # b: text, w: word, c: primary capsule, l: label, i and o: a capsule's numbers.
        # The transform is applied after summing, so no vote is ever stored for each word.
        agreement = primary.new_zeros(*primary.shape[:3], self.sizes.labels)
        for round_ in range(1, self.options.routing + 1):
            routed = torch.einsum("bwcl,bwci->bcli", agreement.softmax(3), primary)
            labels = squash(torch.einsum("bcli,clio->blo", routed, self.transform) * scale)
            if round_ < self.options.routing:
                expected = torch.einsum("blo,clio->bcli", labels, self.transform)
                agreement = agreement + torch.einsum("bwci,bcli->bwcl", primary, expected)
        return labels, primary, agreement.softmax(3)

    def decide(self, features: Tensor) -> Tensor:
        """A label's score is the length of its capsule."""
        return (features.view(len(features), -1, _LABEL_SIZE).square().sum(2) + 1e-9).sqrt()

    def loss(self, scores: Tensor, targets: Tensor) -> Tensor:
        missed = targets * (_PRESENT - scores).relu().square()
        false = (1 - targets) * (scores - _ABSENT).relu().square()
        return (missed + _ABSENT_WEIGHT * false).sum(1)


prepare, restore = CapsuleNetwork.prepare, partial(CapsuleNetwork.restore, Options)
