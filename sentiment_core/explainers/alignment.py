"""Trace a model's tokens back, through its cleaning, to the words of the original text."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from sentiment_core.data.cleaning import clean
from sentiment_core.data.splits import Rows
from sentiment_core.models.classifier import Floats
from sentiment_core.text import Span, Word

NO_WORD = -1
_SLACK = 4  # characters that cleaning may add between two words


@lru_cache(maxsize=100_000)
def _cleaned(word: str, steps: tuple[str, ...]) -> str:
    return clean([word], steps)[0]


def owners(
    text: str, words: Sequence[Word], cleaned: str, steps: Sequence[str], tokens: Sequence[Span]
) -> Rows:
    """The word that each token of `cleaned` came from; NO_WORD for punctuation and the like."""
    owner_of = np.full(len(cleaned) + 1, NO_WORD)
    cursor = reached = 0
    for index, word in enumerate(words):
        start, piece = word.start, word.text
        if cleaned != text:
            piece = _cleaned(word.text, tuple(steps))
            # Only near where the last word ended: cleaning may have dropped this one.
            reach = cursor + word.start - reached + len(piece) + _SLACK
            start = cleaned.find(piece, cursor, reach) if piece else -1
        if start >= 0:
            cursor, reached = start + len(piece), word.end
            owner_of[start:cursor] = index
    return owner_of[[max(end - 1, start) for start, end in tokens]]


def by_word(owner_of: Rows, values: Floats, word_count: int) -> Floats:
    owned = owner_of != NO_WORD
    return np.bincount(owner_of[owned], values[owned], minlength=word_count).astype(float)
