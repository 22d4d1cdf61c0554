"""The text that the sentiment starters learn from. No test split is read here."""

import csv
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import regex
from numpy.typing import NDArray

from sentiment_core.data.corpora import read_corpus
from sentiment_core.files import ASSETS
from sentiment_core.text import fingerprints, word_texts

LABELS = ["negative", "neutral", "positive"]
_SENTENCE_END = regex.compile(r"(?<=[.!?])\s+|<br />")
_HELD_OUT = 0.15
_WRITTEN = ASSETS / "training"


@dataclass(frozen=True)
class Material:
    """Frames of `text`, `label` and `source`. Unlabelled rows have a blank label."""

    labelled: pd.DataFrame
    unlabelled: pd.DataFrame
    invented: pd.DataFrame  # our own unlabelled text
    validation: pd.DataFrame


def written(folder: str = "") -> pd.DataFrame:
    """Our own labelled comments."""
    return pd.concat(
        pd.read_csv(path, sep="\t", quoting=csv.QUOTE_NONE, dtype=str, keep_default_na=False)
        for path in sorted((_WRITTEN / folder).glob("*.tsv"))
    ).assign(source="written")


def held_out(rows: pd.DataFrame) -> NDArray[np.bool_]:
    """Chosen by hash, so that a text and its repeats fall on the same side."""
    return np.asarray(np.array(fingerprints(rows["text"])) % 100 < _HELD_OUT * 100)


def gather(corpora: Path) -> Material:
    dynasent = read_corpus(corpora, "dynasent", "train").assign(source="dynasent")
    small = pd.concat([dynasent, written()], ignore_index=True)
    aside = held_out(small)
    validation = pd.concat([_tweets(corpora, "val"), small[aside]], ignore_index=True)
    reserved = set(fingerprints(validation["text"]))

    def unreserved(rows: pd.DataFrame) -> pd.DataFrame:
        kept = rows[[mark not in reserved for mark in fingerprints(rows["text"])]]
        return kept[["text", "label", "source"]].reset_index(drop=True)

    labelled = pd.concat([_tweets(corpora, "train"), small[~aside]])
    unlabelled = pd.concat([_unlabelled(corpora), _topical(corpora)])
    return Material(
        unreserved(labelled), unreserved(unlabelled), unreserved(_invented()), validation
    )


def _invented() -> pd.DataFrame:
    files = sorted((_WRITTEN / "unlabelled").glob("*.txt"))
    texts = [line for path in files for line in path.read_text(encoding="utf-8").splitlines()]
    return pd.DataFrame({"text": texts, "label": "", "source": "invented"})


def _tweets(corpora: Path, split: str) -> pd.DataFrame:
    rows = read_corpus(corpora, "tweets", split)
    # TweetEval's validation split spells some commas and apostrophes as escapes.
    text = rows["text"].str.replace(r"\u002c", ",").str.replace(r"\u2019", "'")
    return rows.assign(text=text, source="tweets")


def _unlabelled(corpora: Path) -> pd.DataFrame:
    """Varied text for the teacher to label: chat, reviews, questions, and short fragments."""
    reviews = read_corpus(corpora, "imdb", "train")["text"]
    chat = read_corpus(corpora, "goemotions", "train")["text"]
    sentences = reviews.map(_SENTENCE_END.split).explode().str.strip()
    counts = Counter(word for text in [*chat, *reviews[::5]] for word in word_texts(text.lower()))
    clauses = sentences.sample(40_000, random_state=1).str.split(", ").explode()
    texts = pd.concat(
        [
            chat,
            sentences[sentences.str.len().between(15, 160)].sample(26_000, random_state=0),
            reviews[reviews.str.len() < 900].sample(1_200, random_state=0),
            clauses[clauses.str.len().between(6, 28)],
            read_corpus(corpora, "banking77", "train")["text"].sample(4_000, random_state=0),
            pd.Series([word for word, _ in counts.most_common(10_000)]),
        ]
    ).drop_duplicates()
    return pd.DataFrame({"text": texts.tolist(), "label": "", "source": "unlabelled"})


def _topical(corpora: Path) -> pd.DataFrame:
    """Headlines and tweets on subjects that the labelled tweets lack."""
    texts = pd.concat(
        [
            read_corpus(corpora, "sarcasm", "train")["text"].sample(9_000, random_state=0),
            read_corpus(corpora, "irony", "train")["text"],
            read_corpus(corpora, "disaster", "train")["text"].sample(3_000, random_state=0),
        ]
    )
    return pd.DataFrame({"text": texts.tolist(), "label": "", "source": "topical"})
