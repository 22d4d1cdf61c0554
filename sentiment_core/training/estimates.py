"""Roughly how long training takes, from the words to read and the hardware to read them."""

import os
from dataclasses import dataclass

from sentiment_core.data.dataset import Dataset
from sentiment_core.models import DEFAULT_ENCODER
from sentiment_core.models.catalog import architecture
from sentiment_core.models.hardware import best_hardware
from sentiment_core.models.kinds import transformer
from sentiment_core.models.library import DEFAULT_MODEL
from sentiment_core.models.settings import LoopSettings, Settings
from sentiment_core.training.loop import planned_epochs

_GPU_GAIN, _BF16_GAIN = 15, 2.5
_BASE_SIZE = 6  # a 12-layer encoder of width 768, against MiniLM
_READING_ONCE = 0.3  # of a training epoch


@dataclass(frozen=True)
class Size:
    rows: int  # to learn from
    words: float  # in a row, on average
    test_rows: int
    fits: int

    @classmethod
    def of(cls, data: Dataset) -> "Size":
        sample = data.texts[:: len(data.texts) // 2000 + 1]
        words = sum(max(len(text.split()), len(text) / 7) + 2 for text in sample) / len(sample)
        return cls(len(data.final), words, len(data.test), len(data.folds) + 1)


def training_seconds(kind: str, options: Settings, size: Size) -> float:
    """Including the test at the end."""
    cost = architecture(kind).cost * size.words / 100_000  # of one pass over one row
    if not isinstance(options, LoopSettings):
        return 2 + cost * size.rows * size.fits
    hardware = best_hardware()
    cores = min(os.cpu_count() or 2, 8) / 2
    speed = cores**0.7 if hardware.device.type == "cpu" else _GPU_GAIN
    if not isinstance(options, transformer.Options):
        return 10 + cost * size.rows * 0.7 * planned_epochs(options, size.rows, 10) / speed
    small = options.encoder in {DEFAULT_ENCODER, DEFAULT_MODEL}
    cost *= 1 if small else _BASE_SIZE * (options.layers or 12) / 12
    cost *= 1 if hardware.bf16 else _BF16_GAIN
    epochs = _READING_ONCE if options.tuning == "frozen" else planned_epochs(options, size.rows, 3)
    return 4 + cost * (size.rows * epochs + size.test_rows * _READING_ONCE) / speed
