"""What a method is asked, and what it answers."""

from dataclasses import dataclass, field

from sentiment_core.explainers.explanation import Details
from sentiment_core.explainers.perturbation import Perturber
from sentiment_core.models.classifier import Floats


@dataclass(frozen=True)
class Question:
    perturber: Perturber
    label: int
    samples: int | None
    seed: int


@dataclass(frozen=True, eq=False)
class Attribution:
    scores: Floats  # one a group where the method removes words, and otherwise one a word
    details: Details = field(default_factory=Details)
    base_value: float | None = None  # where the method has a starting point of its own
