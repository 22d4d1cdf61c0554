"""A torch network as a Classifier."""

import copy
from collections.abc import Callable
from functools import cached_property

import torch
from torch import Tensor

from sentiment_core.models.classifier import Classifier, Floats, ModelInfo
from sentiment_core.models.engine import cut_windows, run_windows
from sentiment_core.models.hardware import Hardware
from sentiment_core.models.network import Network


class NeuralClassifier(Classifier):
    labels_overlap = False  # each label has a probability of its own

    def __init__(self, info: ModelInfo, network: Network, hardware: Hardware) -> None:
        super().__init__(info)
        self.hardware = hardware
        self.network = network.to(hardware.device, torch.float32).eval().requires_grad_(False)
        self.abilities = network.abilities
        network.to_precision(hardware.dtype)

    @cached_property
    def for_inspection(self) -> Network:
        """cuDNN takes no gradient through an LSTM at rest, so word models use the processor."""
        stays = self.network.large or self.hardware.device.type == "cpu"
        return self.network if stays else copy.deepcopy(self.network).cpu()

    def _scores(self, cleaned: list[str]) -> Floats:
        return self._run(self.network, cleaned)

    def _embed(self, cleaned: list[str]) -> Floats:
        return self._run(self.network.embed, cleaned)

    def _run(self, step: Callable[[Tensor, Tensor], Tensor], cleaned: list[str]) -> Floats:
        windows = cut_windows(self.network, cleaned)
        return run_windows(step, windows, self.hardware.device, self.hardware.batch_tokens)
