"""Train large models on the labelled rows, then a small student on their answers.

The teacher is `sentiment-accurate`. It is too slow to label all the text, so the student first
learns from a quicker assistant.
"""

import logging
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from sentiment_core.data.cleaning import DEFAULT_STEPS
from sentiment_core.files import save_array
from sentiment_core.models import BASE_ENCODER, LARGE_ENCODER
from sentiment_core.models.catalog import restore
from sentiment_core.models.classifier import ModelInfo
from sentiment_core.models.encoder import TransformerShape
from sentiment_core.models.settings import LoopSettings
from sentiment_core.models.store import Parts, SavedModel
from sentiment_core.starters.adapters import (
    at_most,
    balancing_weights,
    one_hot,
    repeated,
    train_adapter,
)
from sentiment_core.starters.material import LABELS, Material
from sentiment_core.training.loop import Examples

log = logging.getLogger(__name__)

STUDENT = TransformerShape(lora_rank=64)
# By source. Tweets outnumber the other labelled rows six to one, and users bring reviews.
_BROAD_REPEATS = {"dynasent": 3, "written": 3, "topical": 0}
_CLOSING_REPEATS = {"dynasent": 2, "written": 2, "invented": 2}
# How much of the student's target is the row's own label rather than the large model's answer.
_TRUST_AT_FIRST = {"tweets": 0.2, "dynasent": 0.3, "written": 0.6}
_TRUST_AT_LAST = {"tweets": 0.3, "dynasent": 0.3, "written": 0.7}
_CLOSING_TWEETS_PER_LABEL, _CLOSING_UNLABELLED, _TEXTS_AT_ONCE = 6_000, 10_000, 2_000


@dataclass(frozen=True)
class Tutor:
    name: str
    shape: TransformerShape
    rows_per_label: int  # of each source
    repeats: dict[str, int]

    def trained(self, material: Material, work: Path) -> Parts:
        rows = repeated(at_most(material.labelled, self.rows_per_label), self.repeats)
        examples = Examples(rows["text"].tolist(), one_hot(rows, LABELS), balancing_weights(rows))
        settings = LoopSettings(epochs=1, learning_rate=5e-4)
        return train_adapter(self.shape, examples, settings, work / f"{self.name}.pt")

    def answered(self, rows: pd.DataFrame, material: Material, work: Path) -> pd.DataFrame:
        """The rows, with a column for each label's probability. Each lot is kept as it is done."""
        starts = range(0, len(rows), _TEXTS_AT_ONCE)
        lots = {start: work / f"{self.name} answers {start}.npy" for start in starts}
        if not all(path.exists() for path in lots.values()):
            model = restore(as_starter(self.name, "transformer", self.trained(material, work)))
            for start, path in lots.items():
                if not path.exists():
                    log.info("The %s is labelling: %.0f%%", self.name, 100 * start / len(rows))
                    texts = rows["text"].iloc[start : start + _TEXTS_AT_ONCE]
                    save_array(model.predict_proba(texts), path)
        answers = np.concatenate([np.load(path) for path in lots.values()])
        return rows.reset_index(drop=True).join(pd.DataFrame(answers, columns=LABELS))


ASSISTANT = Tutor(
    "assistant", TransformerShape(BASE_ENCODER), 12_000, {"dynasent": 2, "written": 2}
)
TEACHER = Tutor(
    "teacher", TransformerShape(LARGE_ENCODER, 8, layers=20, plain_layers=6), 9_000, {"dynasent": 3}
)


def as_starter(name: str, kind: str, parts: Parts) -> SavedModel:
    return SavedModel(ModelInfo(name, kind, LABELS, ["en"], DEFAULT_STEPS), parts)


def broad_lessons(material: Material, work: Path) -> Examples:
    """All the public text, mostly as the assistant reads it."""
    rows = ASSISTANT.answered(pd.concat([material.labelled, material.unlabelled]), material, work)
    return _blended(repeated(rows, _BROAD_REPEATS), _TRUST_AT_FIRST)


def closing_rows(material: Material) -> pd.DataFrame:
    """Fewer, with the tweets' labels equally common, and with our own unlabelled text."""
    labelled = at_most(material.labelled, _CLOSING_TWEETS_PER_LABEL)
    return pd.concat(
        [labelled, material.invented, at_most(material.unlabelled, _CLOSING_UNLABELLED)]
    )


def _blended(rows: pd.DataFrame, trust_in_label: dict[str, float]) -> Examples:
    trust = rows["source"].map(trust_in_label).fillna(0).to_numpy(float)[:, None]
    targets = trust * one_hot(rows, LABELS) + (1 - trust) * rows[LABELS].to_numpy()
    return Examples(rows["text"].tolist(), targets, np.ones(len(rows)))


def train_student(material: Material, work: Path) -> Parts:
    broad = LoopSettings(epochs=2, learning_rate=1.5e-3, batch_size=64)
    start = train_adapter(STUDENT, broad_lessons(material, work), broad, work / "student.pt")
    rows = TEACHER.answered(closing_rows(material), material, work)
    lessons = _blended(repeated(rows, _CLOSING_REPEATS), _TRUST_AT_LAST)
    closing = LoopSettings(epochs=2, learning_rate=8e-4, batch_size=64)
    return train_adapter(STUDENT, lessons, closing, work / "finished student.pt", start)
