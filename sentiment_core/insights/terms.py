"""The words and phrases that are common in texts, and those that set a group of them apart."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
import regex
from sklearn.feature_extraction.text import CountVectorizer

from sentiment_core.data.cleaning import clean, stop_words
from sentiment_core.text import lower_words

_SKIPPED = {
    "http",
    "@user",
    "i'm",
    "i've",
    "it's",
    "i'd",
    "i'll",
    "that's",
    "just",
    "did",
    "does",
    "got",
}
ONLY_IN_PHRASES = {"but", "too", "very", "though", "although", "however", "yet"}
_LOOKED_AT = 3000  # characters of each text
_CLAUSE_END = regex.compile(r"[.,;:!?](?:\s|$)")


def says_something(word: str) -> bool:
    return (
        word not in stop_words()
        and word not in _SKIPPED
        and word[0] not in "!?"
        and not word.isdigit()
    )


def _words_and_phrases(text: str) -> list[str]:
    found = []
    for clause in _CLAUSE_END.split(text):
        words = [word if says_something(word) else "" for word in lower_words(clause)]
        found += [word for word in words if word and word not in ONLY_IN_PHRASES]
        found += [f"{a} {b}" for a, b in pairwise(words) if a and b and b not in ONLY_IN_PHRASES]
    return found


@dataclass(frozen=True, eq=False)
class TermCounts:
    """How many texts of each group hold each term."""

    counts: pd.DataFrame  # one row a term, one column a group
    sizes: pd.Series

    @classmethod
    def of(cls, texts: Sequence[str], groups: Sequence[str]) -> TermCounts:
        codes, names = pd.factorize(pd.Series(groups), sort=True)
        sizes = pd.Series(np.bincount(codes), index=names)
        counter = CountVectorizer(analyzer=_words_and_phrases, binary=True, max_features=30_000)
        try:
            held: Any = counter.fit_transform(
                clean([t[:_LOOKED_AT] for t in texts], ("html", "links"))
            )
        except ValueError:  # no text has a word that says anything
            return cls(pd.DataFrame(columns=names, index=pd.Index([], dtype=str), dtype=int), sizes)
        counts = held.T @ np.eye(len(names), dtype=np.int32)[codes]
        return cls(pd.DataFrame(counts, counter.get_feature_names_out(), names), sizes)

    def commonest(self, phrases: bool, count: int) -> pd.Series:
        totals = self.counts.sum(axis=1)
        return totals[(totals.index.str.contains(" ") == phrases) & (totals > 1)].nlargest(count)

    def distinctive(self, group: str, count: int) -> pd.DataFrame:
        """By the log odds against all other groups, weighed by how much evidence there is."""
        inside = self.counts[group]
        outside = self.counts.sum(axis=1) - inside
        here, there = self.sizes[group], self.sizes.sum() - self.sizes[group]
        odds = np.log(
            (inside + 0.5) / (here - inside + 0.5) * (there - outside + 0.5) / (outside + 0.5)
        )
        strength = odds * np.sqrt(inside + outside)
        table = pd.DataFrame(
            {"here": inside / here, "elsewhere": outside / max(there, 1), "strength": strength}
        )
        return table[(inside > 1) & (table["here"] > table["elsewhere"])].nlargest(
            count, "strength"
        )
