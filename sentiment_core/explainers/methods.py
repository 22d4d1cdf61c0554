"""Explain one text by any method."""

from __future__ import annotations  # or `inspect.signature` fails on a name imported for typing

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

from sentiment_core.errors import LensError
from sentiment_core.explainers.explanation import Details, Explanation
from sentiment_core.text import MAX_TEXT_CHARACTERS, split_words

if TYPE_CHECKING:
    from sentiment_core.models.classifier import Classifier

MAX_WORDS = 5_000


@dataclass(frozen=True)
class Method:
    title: str
    description: str
    module: str  # has attribute(Question) -> Attribution
    needs: str = ""  # one of a Classifier's `abilities`; with none, it only removes words
    signed: bool = True


# The most faithful come first, as benchmarks/faithfulness.py measures them.
METHODS = {
    "shap": Method("SHAP", "Shares out the answer fairly among the words.", "shap_values"),
    "lime": Method("LIME", "Removes words at random, many times.", "lime_weights"),
    "occlusion": Method("Occlusion", "Removes one word at a time.", "occlusion"),
    "integrated-gradients": Method(
        "Integrated Gradients",
        "Fades the words in, and adds up the effect of each.",
        "integrated_gradients",
        "gradients",
    ),
    "gnn-explainer": Method(
        "GNNExplainer",
        "Finds the words and links that the graph network needs to keep this answer.",
        "gnn_explainer",
        "graph",
        signed=False,
    ),
    "attention": Method(
        "Attention",
        "Where the model looks. This is a view inside it, and not proof of what decided.",
        "attention",
        "inside",
        signed=False,
    ),
}


def methods_for(model: Classifier) -> list[str]:
    return [name for name, method in METHODS.items() if method.needs in {"", *model.abilities}]


def _checked_method(model: Classifier, method: str) -> str:
    name, suited = "-".join(method.lower().replace("_", " ").split()), methods_for(model)
    if name not in suited:
        problem = f'There is no method "{method}".'
        if name in METHODS:
            problem = f"{METHODS[name].title} does not suit this kind of model."
        raise LensError(f"{problem} Choose from: {', '.join(suited)}.")
    return name


def _place_of(label: str, labels: list[str]) -> int:
    matches = [known for known in labels if known.casefold() == str(label).casefold()]
    if not matches:
        raise LensError(f'The model has no label "{label}". Choose from: {", ".join(labels)}.')
    return labels.index(label if label in labels else matches[0])


def explain(
    model: Classifier,
    text: str,
    method: str = "shap",
    label: str | None = None,
    *,
    by_sentence: bool = False,
    samples: int | None = None,
    seed: int = 0,
) -> Explanation:
    """How much each word pushed towards `label`, which by default is the model's answer."""
    import numpy as np

    from sentiment_core.explainers.perturbation import Perturber, single_words
    from sentiment_core.explainers.question import Attribution, Question

    name = _checked_method(model, method)
    about = METHODS[name]
    check_explainable(text)
    whole = model.predict_proba([text])[0]
    place = int(whole.argmax()) if label is None else _place_of(label, model.labels)
    perturber = Perturber.of(model, text, by_sentence, every_word=bool(about.needs))
    groups, found = perturber.groups, Attribution(np.zeros(0))
    if groups:
        attribute = import_module(f"{__package__}.{about.module}").attribute
        found = attribute(Question(perturber, place, samples, seed))
    totals, sizes = found.scores, np.array([len(group) for group in groups], dtype=int)
    if about.needs and groups:
        totals = np.add.reduceat(totals, [group.start for group in groups])
    empty = perturber.probabilities(np.zeros((1, len(groups))))[0, place]
    by_word = groups == single_words(len(perturber.words))
    return Explanation(
        text=text,
        method=name,
        label=model.labels[place],
        probability=float(whole[place]),
        base_value=float(empty) if found.base_value is None else found.base_value,
        spans=perturber.words,
        scores=np.repeat(totals / sizes, sizes).tolist(),
        groups=groups,
        signed=about.signed,
        details=found.details
        if by_word
        else Details(completeness_error=found.details.completeness_error),
    )


def check_explainable(text: str) -> None:
    if not isinstance(text, str) or not text.strip():
        raise LensError("There is no text to explain. Give a word or a sentence.")
    if len(text) > MAX_TEXT_CHARACTERS or len(split_words(text)) > MAX_WORDS:
        raise LensError(
            f"The text is too long to explain: the limit is {MAX_WORDS:,} words. "
            "Explain the part that you care about."
        )
