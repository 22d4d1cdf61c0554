"""Integrated Gradients, along the path from blank word vectors to the text's own."""

from captum.attr import IntegratedGradients
from torch import Tensor

from sentiment_core.explainers.alignment import NO_WORD
from sentiment_core.explainers.explanation import COMPLETE_WITHIN, Details
from sentiment_core.explainers.question import Attribution, Question
from sentiment_core.explainers.tokens import Tokens

_STEPS = (24, 96, 288)
_TOKENS_TO_READ, _TOKENS_AT_ONCE, _FEWEST_STEPS = 30_000, 1_536, 8


def attribute(question: Question) -> Attribution:
    """Takes more steps until the scores add up to the change in probability, or time runs out."""
    tokens = Tokens.of(question.perturber)
    network, ids, mask = tokens.network, tokens.ids, tokens.mask

    def probability(copies: Tensor) -> Tensor:
        times = (len(copies), 1)
        scores = network.from_vectors(copies.flatten(0, 1), ids.repeat(times), mask.repeat(times))
        scaled = tokens.calibrated(scores)
        chances = scaled.sigmoid() if tokens.model.labels_overlap else scaled.softmax(1)
        return chances[:, question.label]

    # On the vectors, and not through a layer's hook, which would reach other users' predictions.
    vectors = network.input_vectors(ids, mask).float()[None]
    blank = vectors * (tokens.word_of == NO_WORD)[..., None]
    whole, base = float(probability(vectors)), float(probability(blank))
    most = max(_FEWEST_STEPS, _TOKENS_TO_READ // ids.numel())
    for steps in [question.samples] if question.samples else sorted({min(n, most) for n in _STEPS}):
        values = IntegratedGradients(probability).attribute(
            vectors,
            blank,
            n_steps=steps,
            internal_batch_size=max(1, _TOKENS_AT_ONCE // ids.numel()),
        )
        error = float(values.sum()) - (whole - base)
        if abs(error) <= COMPLETE_WITHIN:
            break
    return Attribution(tokens.by_word(values.sum(-1)), Details(completeness_error=error), base)
