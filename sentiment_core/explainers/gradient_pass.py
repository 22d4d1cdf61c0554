"""One forward and backward pass over many texts: each word's gradient times its vector."""

from collections.abc import Sequence

import numpy as np
import torch

from sentiment_core.data.splits import Rows
from sentiment_core.explainers.alignment import NO_WORD, by_word
from sentiment_core.explainers.tokens import traced_windows
from sentiment_core.models.classifier import Classifier, Floats
from sentiment_core.models.engine import batches
from sentiment_core.models.neural import NeuralClassifier
from sentiment_core.text import Word

_FADED = 0.3  # at full strength a sure model's gradient is flat, and says little


def gradient_scores(
    model: Classifier, texts: Sequence[str], words: Sequence[list[Word]], labels: Rows
) -> list[Floats]:
    assert isinstance(model, NeuralClassifier)
    network, count = model.for_inspection, len(model.labels)
    windows, traced = traced_windows(model, texts, words)
    shares = 1 / np.bincount(windows.owners)
    scores = [np.zeros(len(own)) for own in words]
    for rows in batches(windows.lengths, model.hardware.batch_tokens):
        ids, mask = windows.padded(rows, network.device)
        word_of, owners = traced.padded(rows, network.device)[0], windows.owners[rows]
        strength = torch.where(word_of == NO_WORD, 1.0, _FADED).requires_grad_()
        faded = network.input_vectors(ids, mask) * strength[..., None]
        output = network.from_vectors(faded, ids, mask)
        against_the_rest = torch.tensor(np.eye(count)[labels[owners]] - 1 / count)
        (slopes,) = torch.autograd.grad(output, strength, against_the_rest.to(output))
        for owner, places, row in zip(
            owners, word_of.cpu().numpy(), slopes.cpu().numpy(), strict=True
        ):
            scores[owner] += by_word(places, row, len(words[owner])) * shares[owner]
    return scores
