"""A quick score for every word of many texts. It is rougher than SHAP, and far faster."""

from collections.abc import Sequence

import numpy as np

from sentiment_core.data.cleaning import clean
from sentiment_core.data.splits import Rows
from sentiment_core.explainers.alignment import by_word, owners
from sentiment_core.explainers.methods import MAX_WORDS, explain
from sentiment_core.models.classifier import Classifier, Floats
from sentiment_core.models.kinds.ensemble import Ensemble
from sentiment_core.models.linear import LinearClassifier
from sentiment_core.text import Word, split_words

HOW = {
    "gradient": "one gradient pass",
    "weights": "the model's own weights",
    "gradient and weights": "one gradient pass and the model's own weights",
    "occlusion": "removing one word at a time",
}


def quick_method(model: Classifier) -> str:
    """A key of HOW."""
    if isinstance(model, Ensemble):
        used = {quick_method(member) for member in model.members} - {"occlusion"}
        return "gradient and weights" if len(used) > 1 else next(iter(used), "occlusion")
    if isinstance(model, LinearClassifier):
        return "weights"
    return "gradient" if "gradients" in model.abilities else "occlusion"


def quick_scores(
    model: Classifier, texts: Sequence[str], words: Sequence[list[Word]], labels: Rows
) -> list[Floats]:
    """For each text, how far each of its words pushes towards its label."""
    if quick_method(model) == "occlusion":
        return [_occluded(model, *each) for each in zip(texts, words, labels, strict=True)]
    if isinstance(model, Ensemble):
        parts = [
            [weight * scores for scores in quick_scores(member, texts, words, labels)]
            for member, weight in zip(model.members, model.weights, strict=True)
            if quick_method(member) != "occlusion"
        ]
        return [np.sum(each, axis=0) for each in zip(*parts, strict=True)]
    if isinstance(model, LinearClassifier):
        scores = _by_weights(model, texts, words, labels)
    else:
        from sentiment_core.explainers.gradient_pass import gradient_scores

        scores = gradient_scores(model, texts, words, labels)
    return [each * model.info.calibration.scale for each in scores]


def _by_weights(
    model: LinearClassifier, texts: Sequence[str], words: Sequence[list[Word]], labels: Rows
) -> list[Floats]:
    steps, scores = model.info.cleaning, []
    for text, own, tidy, label in zip(texts, words, clean(texts, steps), labels, strict=True):
        spans, pushes = model.pushes(tidy, label)
        scores.append(by_word(owners(text, own, tidy, steps, spans), pushes, len(own)))
    return scores


def _occluded(model: Classifier, text: str, words: list[Word], label: int) -> Floats:
    scores = np.zeros(len(words))
    if words:
        start = text[: words[:MAX_WORDS][-1].end]
        found = explain(model, start, "occlusion", model.labels[label]).scores
        scores[: len(split_words(start))] = found
    return scores
