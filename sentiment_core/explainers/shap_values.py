"""SHAP: each word's fair share of the change from an empty text to the whole one."""

import threading

import numpy as np
import shap

from sentiment_core.explainers.perturbation import Perturber
from sentiment_core.models.classifier import Floats

_EXACT_UP_TO = 9  # words, whose 510 combinations can all be tried
_global_generator = threading.Lock()


def attribute(perturber: Perturber, samples: int | None, seed: int) -> Floats:
    count = len(perturber.groups)
    samples = samples or (2**count if count <= _EXACT_UP_TO else perturber.affordable(400))
    # shap's text explainer compiles for seconds on first use and drops emoji; this one does not.
    explainer = shap.KernelExplainer(perturber.probabilities, np.zeros((1, count)))
    # It samples from numpy's global generator, which is borrowed and handed back as it was.
    with _global_generator:
        state = np.random.get_state()
        np.random.seed(seed)
        try:
            values = explainer.shap_values(
                np.ones(count), nsamples=samples, l1_reg=False, silent=True
            )
        finally:
            np.random.set_state(state)
    return np.asarray(values)
