"""What the scoring engine and the training loop need from a torch model."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn


class Network(nn.Module):
    window: int  # the most tokens of text that one pass reads
    pad_id: int = 0
    opening: Sequence[int] = ()
    closing: Sequence[int] = ()

    def tokenize(self, texts: Sequence[str]) -> list[list[int]]:
        """Every token of every text, uncut."""
        raise NotImplementedError

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        """One score a label for each row of `ids`; `mask` is false on padding."""
        raise NotImplementedError

    def embed(self, ids: Tensor, mask: Tensor) -> Tensor:
        """The vector that the scores are computed from."""
        raise NotImplementedError

    def loss(self, scores: Tensor, targets: Tensor) -> Tensor:
        """One loss a row, against a probability for each label."""
        return nn.functional.cross_entropy(scores, targets, reduction="none")

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def learned_weights(self) -> dict[str, Tensor]:
        """A copy of the weights that training changes."""
        return {
            name: weight.detach().to("cpu", copy=True)
            for name, weight in self.named_parameters()
            if weight.requires_grad
        }
