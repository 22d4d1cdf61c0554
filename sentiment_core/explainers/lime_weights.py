"""LIME: the weights of a simple model fitted to the answers near this text."""

import numpy as np
from lime.lime_text import LimeTextExplainer

from sentiment_core.explainers.question import Attribution, Question
from sentiment_core.models.classifier import Floats


def attribute(question: Question) -> Attribution:
    perturber, count = question.perturber, len(question.perturber.groups)

    # LIME gets a stand-in text, "0 1 2 …": it would merge repeated words and drop emoji.
    def answer(stand_ins: list[str]) -> Floats:
        kept = np.zeros((len(stand_ins), count), dtype=bool)
        for row, stand_in in zip(kept, stand_ins, strict=True):
            row[[int(index) for index in stand_in.split()]] = True
        return perturber.probabilities(kept)

    result = LimeTextExplainer(
        feature_selection="none", random_state=question.seed
    ).explain_instance(
        " ".join(map(str, range(count))),
        answer,
        labels=[question.label],
        num_samples=question.samples or perturber.affordable(600),
    )
    return Attribution(np.array([weight for _, weight in sorted(result.local_exp[question.label])]))
