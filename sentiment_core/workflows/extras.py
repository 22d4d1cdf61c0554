"""Columns that other starters add beside a file's answers. They never change an answer."""

import numpy as np
import pandas as pd

from sentiment_core.models.starters import EMOTION_MODEL, SARCASM_MODEL

EXTRAS = (EMOTION_MODEL, SARCASM_MODEL)
MAYBE_SARCASTIC = "possibly"


def extra_column(model: str, answers: pd.DataFrame) -> pd.Series:
    said = answers["prediction"]
    if model == SARCASM_MODEL:
        said = pd.Series(np.where(said == "sarcastic", MAYBE_SARCASTIC, ""), dtype=str)
    return said.rename(model)
