"""What the scoring engine and the training loop need from a torch model."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from sentiment_core.models.store import Parts


class Network(nn.Module):
    window: int  # the most tokens of text that one pass reads
    pad_id: int = 0
    opening: Sequence[int] = ()
    closing: Sequence[int] = ()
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
