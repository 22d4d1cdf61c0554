"""The one interface that scoring, explaining and evaluating use."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sentiment_core.data.cleaning import clean
from sentiment_core.errors import LensError

Floats = NDArray[np.float64]
Weights = dict[str, NDArray[np.generic]]
UNSURE_BELOW = 0.6
_TEXTS_AT_ONCE = 20_000  # bounds the memory that tokens take


def softmax(scores: Floats) -> Floats:
    raised = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=1, keepdims=True))


@dataclass(frozen=True)
class Calibration:
    """Turns a model's raw scores into probabilities that mean what they say."""

    scale: float = 1.0
    shifts: Sequence[float] = (0.0,)

    def __call__(self, scores: Floats) -> Floats:
        return softmax(scores * self.scale + np.array(self.shifts))


@dataclass(frozen=True)
class ModelInfo:
    name: str
    kind: str
    labels: Sequence[str]
    languages: Sequence[str] = ()  # ISO 639 codes; none means any language
    cleaning: Sequence[str] = ()
    calibration: Calibration = Calibration()


class Classifier(ABC):
    abilities: Collection[str] = ()  # what explanations may use: gradients, inside, graph

    def __init__(self, info: ModelInfo) -> None:
        self.info = info

    @property
    def labels(self) -> list[str]:
        return list(self.info.labels)

    def predict_proba(self, texts: Iterable[str]) -> Floats:
        """One row a text, one column a label."""
        return self.info.calibration(self.scores(texts))

    def scores(self, texts: Iterable[str]) -> Floats:
        """The model's output before calibration."""
        return self._once_each(self._scores, texts)

    def embed(self, texts: Iterable[str]) -> Floats:
        """One row a text: the text as this model sees it."""
        return self._once_each(self._embed, texts)

    @abstractmethod
    def _scores(self, cleaned: list[str]) -> Floats: ...

    @abstractmethod
    def _embed(self, cleaned: list[str]) -> Floats: ...

    def _once_each(self, compute: Callable[[list[str]], Floats], texts: Iterable[str]) -> Floats:
        given = list(texts)
        if isinstance(texts, str) or not all(isinstance(text, str) for text in given):
            raise LensError('Give the model a list of texts, such as ["Great service"].')
        if not given:
            return compute([""])[:0]
        places: dict[str, int] = {}
        rows = [places.setdefault(text, len(places)) for text in given]
        distinct = list(places)
        parts = [
            compute(clean(distinct[start : start + _TEXTS_AT_ONCE], self.info.cleaning))
            for start in range(0, len(distinct), _TEXTS_AT_ONCE)
        ]
        return np.concatenate(parts)[rows]
