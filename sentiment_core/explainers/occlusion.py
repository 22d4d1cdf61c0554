"""Occlusion: how far the probability falls when one word alone is removed."""

import numpy as np

from sentiment_core.explainers.question import Attribution, Question


def attribute(question: Question) -> Attribution:
    count = len(question.perturber.groups)
    kept = np.vstack([np.ones(count), 1 - np.eye(count)])
    whole, *rest = question.perturber.probabilities(kept)[:, question.label]
    return Attribution(whole - np.array(rest))
