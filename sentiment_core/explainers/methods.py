"""Explain one text by any method."""

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

from sentiment_core.errors import LensError
from sentiment_core.explainers.explanation import Explanation
from sentiment_core.text import MAX_TEXT_CHARACTERS, split_words

if TYPE_CHECKING:
    from sentiment_core.models.classifier import Classifier

MAX_WORDS = 5_000


@dataclass(frozen=True)
class Method:
    title: str
    description: str
    module: str  # has attribute(perturber, samples, seed): one row a group, one column a label


METHODS = {
    "shap": Method("SHAP", "Shares out the answer fairly among the words.", "shap_values"),
    "lime": Method("LIME", "Removes words at random and sees which ones matter.", "lime_weights"),
}


def explain(
    model: "Classifier",
    text: str,
    method: str = "shap",
    label: str | None = None,
    *,
    samples: int | None = None,
    seed: int = 0,
) -> Explanation:
    """How much each word pushed towards `label`, which by default is the model's answer."""
    matches = [known for known in model.labels if known.casefold() == str(label).casefold()]
    if label is not None and not matches:
        raise LensError(
            f'The model has no label "{label}". Choose from: {", ".join(model.labels)}.'
        )
    by_label = explain_every_label(model, text, method, samples=samples, seed=seed)
    if label is None:
        return max(by_label.values(), key=lambda why: why.probability)
    return by_label[label if label in by_label else matches[0]]


def explain_every_label(
    model: "Classifier", text: str, method: str, *, samples: int | None = None, seed: int = 0
) -> dict[str, Explanation]:
    import numpy as np

    from sentiment_core.explainers.perturbation import Perturber

    method = method.strip().lower()
    if method not in METHODS:
        raise LensError(f'There is no method "{method}". Choose from: {", ".join(METHODS)}.')
    check_explainable(text)
    perturber = Perturber(model, text)
    sizes = np.array([len(group) for group in perturber.groups], dtype=int)
    scores = np.zeros((0, len(model.labels)))
    if perturber.groups:
        attribute = import_module(f"{__package__}.{METHODS[method].module}").attribute
        scores = np.repeat(attribute(perturber, samples, seed) / sizes[:, None], sizes, axis=0)
    whole = model.predict_proba([text])[0]
    empty = perturber.probabilities(np.zeros((1, len(sizes))))[0]
    return {
        label: Explanation(
            text=text,
            method=method,
            label=label,
            probability=float(whole[index]),
            base_value=float(empty[index]),
            spans=perturber.words,
            scores=scores[:, index].tolist(),
            groups=perturber.groups,
        )
        for index, label in enumerate(model.labels)
    }


def check_explainable(text: str) -> None:
    if not isinstance(text, str) or not text.strip():
        raise LensError("There is no text to explain. Give a word or a sentence.")
    if len(text) > MAX_TEXT_CHARACTERS or len(split_words(text)) > MAX_WORDS:
        raise LensError(
            f"The text is too long to explain: the limit is {MAX_WORDS:,} words. "
            "Explain the part that you care about."
        )
