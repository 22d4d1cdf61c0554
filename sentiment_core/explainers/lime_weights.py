"""LIME: the weights of a simple model fitted to the answers near this text."""

import numpy as np
from lime.lime_text import LimeTextExplainer

from sentiment_core.explainers.perturbation import Perturber
from sentiment_core.models.classifier import Floats


def attribute(perturber: Perturber, samples: int | None, seed: int) -> Floats:
    count, labels = len(perturber.groups), range(len(perturber.model.labels))

    # LIME gets a stand-in text, "0 1 2 …": it would merge repeated words and drop emoji.
    def answer(stand_ins: list[str]) -> Floats:
        kept = np.zeros((len(stand_ins), count), dtype=bool)
        for row, stand_in in zip(kept, stand_ins, strict=True):
            row[[int(index) for index in stand_in.split()]] = True
        return perturber.probabilities(kept)

    result = LimeTextExplainer(feature_selection="none", random_state=seed).explain_instance(
        " ".join(map(str, range(count))),
        answer,
        labels=labels,
        num_samples=samples or perturber.affordable(600),
    )
    return np.array([[weight for _, weight in sorted(result.local_exp[i])] for i in labels]).T
