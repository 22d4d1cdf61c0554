"""Texts as a network reads them, with each token traced to its word."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from sentiment_core.data.cleaning import clean
from sentiment_core.data.splits import Rows
from sentiment_core.explainers.alignment import NO_WORD, by_word, owners
from sentiment_core.explainers.perturbation import Perturber
from sentiment_core.models.classifier import Floats
from sentiment_core.models.engine import Windows, cut_windows
from sentiment_core.models.network import Network
from sentiment_core.models.neural import NeuralClassifier
from sentiment_core.text import Word


def traced_windows(
    model: NeuralClassifier, texts: Sequence[str], words: Sequence[Sequence[Word]]
) -> tuple[Windows, Windows]:
    """The windows of token ids, and windows of the same shape that give each token's word."""
    network, steps = model.network, model.info.cleaning
    cleaned = clean(texts, steps)
    windows, traced = cut_windows(network, cleaned), []
    spans = network.token_spans(cleaned)
    pieces = zip(texts, words, cleaned, spans, strict=True)
    left = [iter(owners(text, own, tidy, steps, found)) for text, own, tidy, found in pieces]
    framing = len(network.opening), len(network.closing)
    for owner, length in zip(windows.owners, windows.lengths, strict=True):
        inner = [next(left[owner], NO_WORD) for _ in range(length - sum(framing))]
        traced.append([*[NO_WORD] * framing[0], *inner, *[NO_WORD] * framing[1]])
    return windows, Windows(traced, windows.owners, windows.lengths, NO_WORD)


@dataclass(frozen=True, eq=False)
class Tokens:
    """One text. Each tensor has a row for each of its windows."""

    model: NeuralClassifier
    network: Network
    ids: Tensor
    mask: Tensor
    word_of: Tensor
    word_count: int

    @classmethod
    def of(cls, perturber: Perturber) -> Tokens:
        model = perturber.model
        assert isinstance(model, NeuralClassifier)
        network = model.for_inspection
        windows, traced = traced_windows(model, [perturber.text], [perturber.words])
        rows = np.arange(len(windows.ids))
        word_of = traced.padded(rows, network.device)[0]
        return cls(
            model, network, *windows.padded(rows, network.device), word_of, len(perturber.words)
        )

    def by_word(self, values: Tensor) -> Floats:
        """Each word's total."""
        word_of: Rows = self.word_of.cpu().numpy().ravel()
        return by_word(word_of, values.detach().float().cpu().numpy().ravel(), self.word_count)

    def calibrated(self, scores: Tensor) -> Tensor:
        """From copies of the text, window by window, to each copy's scores before the softmax."""
        calibration = self.model.info.calibration
        mean = scores.float().reshape(-1, len(self.ids), scores.shape[1]).mean(1)
        return mean * calibration.scale + torch.tensor(calibration.shifts, device=mean.device)
