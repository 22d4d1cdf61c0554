"""SHAP: each word's fair share of the change from an empty text to the whole one."""

import threading

import numpy as np
import shap

from sentiment_core.explainers.question import Attribution, Question
from sentiment_core.models.classifier import Floats

_EXACT_UP_TO = 9  # words, whose 510 combinations can all be tried
_global_generator = threading.Lock()


def attribute(question: Question) -> Attribution:
    perturber, count = question.perturber, len(question.perturber.groups)
    exact = count <= _EXACT_UP_TO and perturber.affordable(2**count) >= 2**count
    samples = question.samples or (2**count if exact else perturber.affordable(400))

    def probability(kept: Floats) -> Floats:
        return perturber.probabilities(kept)[:, question.label]

    # shap's text explainer compiles for seconds on first use and drops emoji; this one does not.
    explainer = shap.KernelExplainer(probability, np.zeros((1, count)))
    # It samples from numpy's global generator, which is borrowed and handed back as it was.
    with _global_generator:
        state = np.random.get_state()
        np.random.seed(question.seed)
        try:
            values = explainer.shap_values(
                np.ones(count), nsamples=samples, l1_reg=False, silent=True
            )
        finally:
            np.random.set_state(state)
    return Attribution(np.asarray(values))
