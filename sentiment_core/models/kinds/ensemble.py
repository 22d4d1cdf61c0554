"""Several models as one: a weighted sum of their log probabilities."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sentiment_core.models.catalog import restore as restore_member
from sentiment_core.models.classifier import Classifier, Floats
from sentiment_core.models.settings import Settings, setting
from sentiment_core.models.store import SavedModel


@dataclass(frozen=True)
class Options(Settings):
    members: str = setting(
        "",
        "Models to combine",
        "Saved models with the same labels. With none, three quick ones are trained.",
        names_models=True,
    )


def log_probabilities(probabilities: Floats) -> Floats:
    """Floored, so that no one member can veto a label."""
    return np.log(np.maximum(probabilities, 1e-6))


def _pooled(weights: Floats, answers: Sequence[Floats]) -> Floats:
    return np.asarray(np.tensordot(weights, [log_probabilities(a) for a in answers], axes=1))


def joint_answers(saved: SavedModel, answers: Sequence[Floats]) -> Floats:
    """What the ensemble would say, where its members' probabilities are already known."""
    return saved.info.calibration(_pooled(saved.parts.weights["weights"].astype(float), answers))


class Ensemble(Classifier):
    def __init__(self, saved: SavedModel) -> None:
        super().__init__(saved.info)
        self.members = [restore_member(member) for member in saved.parts.members]
        self.weights = saved.parts.weights["weights"].astype(float)

    def _scores(self, cleaned: list[str]) -> Floats:
        return _pooled(self.weights, [member.predict_proba(cleaned) for member in self.members])

    def _embed(self, cleaned: list[str]) -> Floats:
        vectors = [member.embed(cleaned) for member in self.members]
        return np.hstack([v / (np.linalg.norm(v, axis=1, keepdims=True) + 1e-9) for v in vectors])


restore = Ensemble
