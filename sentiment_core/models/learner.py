"""What training needs from a model that is fitted in one go, and not in the torch loop."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sentiment_core.data.splits import Rows
from sentiment_core.models.classifier import Floats
from sentiment_core.models.store import Parts

Scorer = Callable[[Rows], Floats]


@dataclass(frozen=True)
class Lesson:
    """All that a model is shown. There is no test row in it."""

    texts: Sequence[str]  # cleaned
    train: Rows  # the rows that a network's vocabulary may come from
    labels: Sequence[str]
    seed: int

    def texts_of(self, rows: Rows) -> list[str]:
        return [self.texts[row] for row in rows]


class Learner(ABC):
    @abstractmethod
    def fit(self, rows: Rows, truth: Rows, weights: Floats) -> tuple[Parts, Scorer]:
        """Learn from `rows` of the lesson. The scorer gives raw scores for other rows."""
