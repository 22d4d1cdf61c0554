"""Whether a file is of a kind that the model knows, and which model would suit it better."""

from dataclasses import dataclass

import pandas as pd
import regex
from wordfreq import get_frequency_dict

from sentiment_core.models.starters import (
    ACCURATE_MODEL,
    EMOTION_MODEL,
    MULTILINGUAL_MODEL,
    SARCASM_MODEL,
    STARTERS,
)
from sentiment_core.text import HANDLE, HTML_TAG, LINK
from sentiment_core.wording import percent
from sentiment_core.workflows.scoring import FOREIGN
from sentiment_core.workflows.summary import Summary

_MARKUP = regex.compile(rf"{LINK}|{HANDLE}|{HTML_TAG}|#\w+|&#?\w+;")
_WORD = regex.compile(r"[\p{L}\d_]*\p{L}[\p{L}\d_]*")
_FEWEST, _LOOKED_AT = 20, 1_000
_EVERYDAY = 5e-6  # a word's frequency in English
# Each is well past what the starters' own validation rows give.
_FOREIGN_SHARE, _UNSURE_SHARE, _NEUTRAL_SHARE, _RARE_SHARE, _LONG = 0.1, 0.5, 0.85, 0.25, 150


@dataclass(frozen=True)
class Advice:
    sentence: str
    model: str = ""  # to offer instead


def advice_for(
    model: str, texts: pd.Series, answers: pd.DataFrame, found: Summary
) -> Advice | None:
    model = model.strip().lower()
    for_sentiment = model in STARTERS and model not in {EMOTION_MODEL, SARCASM_MODEL}
    foreign = found.left_out.get(FOREIGN, 0)
    if foreign and foreign >= _FOREIGN_SHARE * (foreign + found.scored):
        share = percent(foreign / (foreign + found.scored))
        said = f"This model cannot read the language of {share} of the comments."
        is_sentiment = set(found.counts) <= {"negative", "neutral", "positive"}
        return Advice(said, MULTILINGUAL_MODEL if is_sentiment else "")
    if found.scored < _FEWEST:
        return None
    scored = texts[answers["prediction"] != ""]
    sample = scored.iloc[:: len(scored) // _LOOKED_AT + 1]
    signs = _unlike_reviews(model, sample, found) if model in STARTERS else []
    if found.unsure > _UNSURE_SHARE * found.scored and len(found.counts) <= 3:
        signs.append(f"the model is unsure of {percent(found.unsure / found.scored)} of them")
    if not signs:
        return None
    better = for_sentiment and model not in {ACCURATE_MODEL, MULTILINGUAL_MODEL}
    return Advice(
        f"These comments are unlike those that the model learnt from: {'; '.join(signs)}. Check "
        "it on your data before you rely on it.",
        ACCURATE_MODEL if better else "",
    )


def rare_share(texts: pd.Series) -> float:
    """Of the words, those that everyday English seldom uses. No one text counts for much."""
    english = get_frequency_dict("en", "small")
    found = [_WORD.findall(_MARKUP.sub(" ", text[:400]).lower()) for text in texts.unique()]
    rare = sum(english.get(word, 0) < _EVERYDAY for words in found for word in words)
    return rare / max(sum(map(len, found)), 1)


def _unlike_reviews(model: str, texts: pd.Series, found: Summary) -> list[str]:
    """The starters learnt from short reviews and posts, in everyday words."""
    words, rare = texts.str.count(" ").median(), rare_share(texts)
    signs = {
        f"a typical one has about {words:,.0f} words, where it learnt from a sentence or two": (
            words > _LONG
        ),
        f"{percent(rare)} of their words are technical or unknown": (
            rare > _RARE_SHARE and model != MULTILINGUAL_MODEL
        ),
        "hardly any seems to give an opinion": (
            found.counts.get("neutral", 0) > _NEUTRAL_SHARE * found.scored
        ),
    }
    return [sign for sign, holds in signs.items() if holds]
