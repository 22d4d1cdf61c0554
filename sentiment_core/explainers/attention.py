"""A view inside a network: its attention, its gate, or its routing."""

import torch

from sentiment_core.explainers.explanation import Details, View
from sentiment_core.explainers.question import Attribution, Question
from sentiment_core.explainers.tokens import Tokens


def attribute(question: Question) -> Attribution:
    tokens = Tokens.of(question.perturber)
    with torch.inference_mode():
        inside = tokens.network.inside(tokens.ids, tokens.mask, tokens.model.labels, question.label)
    views = [
        View(title, {name: tokens.by_word(values).tolist() for name, values in columns.items()})
        for title, columns in inside.views.items()
    ]
    lengths = None
    if inside.capsule_lengths is not None:
        lengths = dict(
            zip(tokens.model.labels, inside.capsule_lengths.mean(0).tolist(), strict=True)
        )
    weights = tokens.by_word(inside.weights)
    return Attribution(weights / max(weights.sum(), 1e-9), Details(views, capsule_lengths=lengths))
