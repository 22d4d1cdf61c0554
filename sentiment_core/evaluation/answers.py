"""A model's probabilities for some texts, and how long it took to give them."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sentiment_core.files import written_whole
from sentiment_core.models.classifier import Classifier, Floats

_CHUNK_CHARACTERS = 200_000


@dataclass(frozen=True, eq=False)
class Answers:
    probabilities: Floats
    seconds: float

    @property
    def rows_a_second(self) -> float:
        return len(self.probabilities) / max(self.seconds, 1e-6)

    @classmethod
    def read(cls, path: Path) -> Answers:
        with np.load(path) as stored:
            return cls(stored["probabilities"], float(stored["seconds"]))


def timed_answers(
    load: Callable[[], Classifier],
    texts: Sequence[str],
    kept: Path,
    on_progress: Callable[[float], None],
) -> Answers:
    """Worked out once, and read from `kept` after that. Loading the model is not timed."""
    if kept.exists():
        return Answers.read(kept)
    model = load()
    step = max(1, _CHUNK_CHARACTERS * len(texts) // (sum(map(len, texts)) + 1))
    began, parts = time.perf_counter(), []
    for start in range(0, len(texts), step):
        on_progress(start / len(texts))
        parts.append(model.predict_proba(texts[start : start + step]))
    answers = Answers(np.concatenate(parts), time.perf_counter() - began)
    with written_whole(kept) as draft, draft.open("wb") as file:
        np.savez(file, probabilities=answers.probabilities, seconds=answers.seconds)
    return answers
