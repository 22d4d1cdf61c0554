"""What the multilingual, emotion and sarcasm starters learn from. No test split is read here."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from sentiment_core.data.corpora import read_corpus
from sentiment_core.models import BASE_ENCODER, MANY_LANGUAGES_ENCODER
from sentiment_core.models.encoder import TransformerShape
from sentiment_core.models.settings import LoopSettings
from sentiment_core.models.starters import EMOTION_MODEL, MULTILINGUAL_MODEL, SARCASM_MODEL
from sentiment_core.starters.adapters import at_most, repeated
from sentiment_core.starters.material import LABELS, gather, held_out, written

_ENGLISH = TransformerShape(BASE_ENCODER, 8, pooling="mean", plain_layers=2)
_MANY_LANGUAGES = TransformerShape(MANY_LANGUAGES_ENCODER, 8, pooling="mean")
# The grouping that GoEmotions publishes.
_EKMAN = {
    "anger": "anger annoyance disapproval",
    "disgust": "disgust",
    "fear": "fear nervousness",
    "joy": "joy amusement approval excitement gratitude love optimism relief pride admiration "
    "desire caring",
    "neutral": "neutral",
    "sadness": "sadness disappointment embarrassment grief remorse",
    "surprise": "surprise realization confusion curiosity",
}
SINCERE, SARCASTIC = "not sarcastic", "sarcastic"


@dataclass(frozen=True)
class Course:
    """`rows` and `validation` are frames of `text`, `label` and `source`."""

    labels: list[str]
    languages: list[str]
    shape: TransformerShape
    settings: LoopSettings
    rows: pd.DataFrame
    validation: pd.DataFrame
    usual_counts: pd.Series | None = None  # of each label, where `rows` has other shares


def ekman_rows(corpora: Path, split: str) -> pd.DataFrame:
    """The rows whose emotions all fall in one of Ekman's groups."""
    rows = read_corpus(corpora, "goemotions", split)
    group_of = {emotion: group for group, names in _EKMAN.items() for emotion in names.split()}
    groups = rows["label"].map(lambda names: {group_of[name] for name in names.split("|")})
    return rows.assign(label=groups.map(min), source="goemotions")[groups.map(len) == 1]


def irony_rows(corpora: Path, split: str) -> pd.DataFrame:
    """Without the hashtags that give the label away."""
    rows = read_corpus(corpora, "irony", split)
    text = rows["text"].str.replace(r"(?i)#(?:iron(?:y|ic)|sarcas(?:m|tic)|not)\b", "", regex=True)
    label = rows["label"].map({"irony": SARCASTIC, "non_irony": SINCERE})
    return rows.assign(text=text, label=label, source="irony")


def _multilingual(corpora: Path) -> Course:
    tweets, validation = (
        read_corpus(corpora, "tweets_multilingual", split).assign(source="tweets")
        for split in ("train", "val")
    )
    # The encoder puts translations side by side, so English reviews teach it reviews at large.
    reviews = gather(corpora).labelled.query("source != 'tweets'")
    settings = LoopSettings(epochs=1, learning_rate=1e-3)
    rows = repeated(pd.concat([tweets, reviews]), {"tweets": 2})
    return Course(LABELS, [], _MANY_LANGUAGES, settings, rows, validation)


def _emotion(corpora: Path) -> Course:
    rows, validation = (ekman_rows(corpora, split) for split in ("train", "val"))
    settings = LoopSettings(epochs=2, learning_rate=8e-4)
    counts = rows["label"].value_counts()
    return Course(
        list(_EKMAN), ["en"], _ENGLISH, settings, at_most(rows, 8_000), validation, counts
    )


def _sarcasm(corpora: Path) -> Course:
    headlines = read_corpus(corpora, "sarcasm", "train").assign(source="headlines")
    # Without plain reviews, any strong opinion looks like the sarcasm of a tweet.
    plain = gather(corpora).labelled.query("source != 'tweets'").sample(4_000, random_state=0)
    own = written("sarcasm")
    pool = pd.concat([headlines, own, plain.assign(label=SINCERE, source="plain")])
    aside = held_out(pool)
    rows = pd.concat([at_most(pool[~aside], 7_000), irony_rows(corpora, "train")])
    validation = pd.concat([at_most(pool[aside], 500), irony_rows(corpora, "val")])
    settings = LoopSettings(epochs=1, learning_rate=8e-4)
    rows = repeated(rows, {"irony": 3, "written": 2})
    return Course([SINCERE, SARCASTIC], ["en"], _ENGLISH, settings, rows, validation)


COURSES: dict[str, Callable[[Path], Course]] = {
    MULTILINGUAL_MODEL: _multilingual,
    EMOTION_MODEL: _emotion,
    SARCASM_MODEL: _sarcasm,
}
