"""Roughly how long training takes, from the words to read and the hardware to read them."""

from dataclasses import dataclass

from sentiment_core.data.dataset import Dataset
from sentiment_core.models import DEFAULT_ENCODER
from sentiment_core.models.catalog import architecture
from sentiment_core.models.hardware import best_hardware
from sentiment_core.models.kinds import transformer
from sentiment_core.models.settings import LoopSettings, Settings
from sentiment_core.models.starters import STARTERS
from sentiment_core.training.loop import planned_epochs

_BASE_SIZE = 6  # a 12-layer encoder of width 768, against MiniLM
_READING_ONCE = 0.3  # of a training epoch


@dataclass(frozen=True)
class Size:
    rows: int  # to learn from
    words: float  # in a row, on average
    test_rows: int
    fits: int

    @classmethod
    def of(cls, data: Dataset) -> Size:
        sample = data.texts[:: len(data.texts) // 2000 + 1]
        words = sum(max(len(text.split()), len(text) / 7) + 2 for text in sample) / len(sample)
        return cls(len(data.final), words, len(data.test), len(data.folds) + 1)


def training_seconds(kind: str, options: Settings, size: Size) -> float:
    """Including the test at the end."""
    cost = architecture(kind).cost * size.words / 100_000  # of one pass over one row
    if not isinstance(options, LoopSettings):
        return 2 + cost * size.rows * size.fits
    speed = best_hardware().speed(large=isinstance(options, transformer.Options))
    if not isinstance(options, transformer.Options):
        return 10 + cost * size.rows * 0.7 * planned_epochs(options, size.rows, 10) / speed
    if starter := STARTERS.get(options.encoder.lower()):
        cost *= starter.cost
    elif options.encoder != DEFAULT_ENCODER:
        cost *= _BASE_SIZE * (options.layers or 12) / 12
    epochs = _READING_ONCE if options.tuning == "frozen" else planned_epochs(options, size.rows, 3)
    return 4 + cost * (size.rows * epochs + size.test_rows * _READING_ONCE) / speed
