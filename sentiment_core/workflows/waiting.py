"""Roughly how long a starter will take over a file, on this computer."""

import math
from dataclasses import dataclass

import pandas as pd

from sentiment_core.models.starters import STARTERS
from sentiment_core.wording import duration

_CHARACTERS_A_SECOND = 90_000  # for the default model, on two cores with bf16
_CHARACTERS_A_TEXT = 15  # what a text costs besides its words


@dataclass(frozen=True)
class Workload:
    characters: int

    @classmethod
    def of(cls, texts: pd.Series) -> Workload:
        return cls(int((texts.drop_duplicates().str.len() + _CHARACTERS_A_TEXT).sum()))

    def seconds(self, model: str) -> float:
        from sentiment_core.models.hardware import best_hardware

        starter = STARTERS[model]
        speed = best_hardware().speed(large=bool(starter.encoder))
        return (
            math.sqrt(starter.cost) + starter.cost * self.characters / _CHARACTERS_A_SECOND / speed
        )

    def estimate(self, model: str) -> str:
        return f"about {duration(self.seconds(model))}"

    def download_note(self, model: str) -> str:
        from huggingface_hub import try_to_load_from_cache

        starter = STARTERS[model]
        if not starter.encoder or try_to_load_from_cache(starter.encoder, "model.safetensors"):
            return ""
        return f", after a download of {starter.download}"

    def in_full(self, model: str) -> str:
        return self.estimate(model) + self.download_note(model)
