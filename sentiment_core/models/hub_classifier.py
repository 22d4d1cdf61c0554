"""Any Hugging Face text classifier, run by our own engine."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from sentiment_core.data.language import languages_of
from sentiment_core.errors import LensError
from sentiment_core.models.classifier import Floats, ModelInfo
from sentiment_core.models.encoder import LONGEST_WINDOW, Transformer, TransformerShape
from sentiment_core.models.hardware import best_hardware
from sentiment_core.models.hub import load_pretrained
from sentiment_core.models.neural import NeuralClassifier


class _ManyLabelsAtOnce(NeuralClassifier):
    """Each label has a probability of its own, so a row need not add up to 1."""

    labels_overlap = True

    def predict_proba(self, texts: Iterable[str]) -> Floats:
        return np.asarray(1 / (1 + np.exp(-self.scores(texts))))


def load_hub_classifier(source: str) -> NeuralClassifier:
    model, tokenizer, missing = load_pretrained(source)
    config = model.config
    if missing:
        raise LensError(
            f"{source} has not been trained to classify text, so its answers would be random. "
            "Choose a model whose task on Hugging Face is Text Classification."
        )
    if config.num_labels < 2 or config.problem_type == "regression":
        raise LensError(f"{source} gives a number, not labels. Choose a classifier.")
    labels = [str(config.id2label[index]) for index in range(config.num_labels)]
    info = ModelInfo(source, "hub", labels, _vocabulary_languages(tokenizer))
    many = config.problem_type == "multi_label_classification"
    kind = _ManyLabelsAtOnce if many else NeuralClassifier
    shape = TransformerShape(source, 0, LONGEST_WINDOW)
    return kind(info, Transformer(model, tokenizer, shape), best_hardware())


def _vocabulary_languages(tokenizer: Any) -> list[str]:
    """A model's files do not say what it reads, but a vocabulary in one language does."""
    step = max(1, len(tokenizer) // 40)
    samples = [
        " ".join(
            tokenizer.decode([token]) for token in range(start, min(start + 200, len(tokenizer)))
        )
        for start in range(step, len(tokenizer), step)
    ]
    languages = languages_of(samples, least_share=0.75)
    return languages if len(tokenizer) > 5000 else []
