"""What the scoring engine and the training loop need from a torch model."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from sentiment_core.models.store import Parts
from sentiment_core.text import Span


@dataclass(frozen=True, eq=False)
class Inside:
    """What a network attends to. Each tensor has one number a token, shaped as the ids are."""

    weights: Tensor
    views: dict[str, dict[str, Tensor]]  # by title, then by head, layer or label
    capsule_lengths: Tensor | None = None  # one row a window, one column a label


def numbered(noun: str, weights: Tensor) -> dict[str, Tensor]:
    """Split along the second axis."""
    return {f"{noun} {number}": each for number, each in enumerate(weights.unbind(1), 1)}


class Network(nn.Module):
    window: int  # the most tokens of text that one pass reads
    pad_id: int = 0
    opening: Sequence[int] = ()
    closing: Sequence[int] = ()
    abilities: Sequence[str] = ("gradients",)
    large = False  # only large matrices gain from half precision on a processor
    # What the loop uses where the settings leave it the choice; the rate is Adam's.
    usual_rate = 2e-3
    usual_epochs = 10
    already_seen: Sequence[int] = ()  # fingerprints of texts that its starting weights learnt from

    def tokenize(self, texts: Sequence[str]) -> list[list[int]]:
        """Every token of every text, uncut."""
        raise NotImplementedError

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        """One score a label for each row of `ids`; `mask` is false on padding."""
        raise NotImplementedError

    def embed(self, ids: Tensor, mask: Tensor) -> Tensor:
        """The vector that the scores are computed from."""
        raise NotImplementedError

    def token_spans(self, texts: Sequence[str]) -> list[list[Span]]:
        """Where each token that `tokenize` gives stands in its text."""
        raise NotImplementedError

    def input_vectors(self, ids: Tensor, mask: Tensor) -> Tensor:
        """All that the network is told of each token."""
        raise NotImplementedError

    def from_vectors(self, vectors: Tensor, ids: Tensor, mask: Tensor) -> Tensor:
        """As `forward`, with these in place of the input vectors."""
        raise NotImplementedError

    def inside(self, ids: Tensor, mask: Tensor, labels: Sequence[str], label: int) -> Inside:
        """Only where `abilities` says so."""
        raise NotImplementedError

    def parts(self) -> Parts:
        raise NotImplementedError

    def to_precision(self, dtype: torch.dtype) -> None:
        """Make ready to score in `dtype`. A small network gains nothing, and stays exact."""

    def loss(self, scores: Tensor, targets: Tensor) -> Tensor:
        """One loss a row, against a probability for each label."""
        return nn.functional.cross_entropy(scores, targets, reduction="none")

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def learned_weights(self) -> dict[str, Tensor]:
        """A copy of everything that training changes."""
        frozen = {name for name, weight in self.named_parameters() if not weight.requires_grad}
        state = self.state_dict().items()
        return {name: value.to("cpu", copy=True) for name, value in state if name not in frozen}


def masked_mean(states: Tensor, mask: Tensor) -> Tensor:
    return (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True).clamp(min=1)


def masked_max(states: Tensor, mask: Tensor) -> Tensor:
    return states.masked_fill(~mask[..., None], -torch.inf).max(1).values
