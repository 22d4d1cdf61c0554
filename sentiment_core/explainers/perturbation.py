"""Ask a model about a text with some of its words removed.

Every method that removes words works through this, so they agree on what a word is.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import regex
from numpy.typing import NDArray

from sentiment_core.models.classifier import Classifier, Floats
from sentiment_core.text import Word, split_words

LONG_TEXT = 100  # words
_WORDS_TO_READ = 100_000  # over all of one explanation's samples
_SINGLE_WORDS, _PASSAGES, _CLAUSE_WORDS, _SENTENCE_WORDS = 32, 16, 16, 50
_SENTENCE_END = regex.compile(r"[.!?\u3002\u061f\u0964](?!\p{Latin})|\n|<br")


def single_words(count: int) -> list[range]:
    return _between(range(count + 1))


def _between(edges: Iterable[int]) -> list[range]:
    return [range(start, stop) for start, stop in pairwise(edges)]


def sentences(text: str, words: Sequence[Word], longest: int = _SENTENCE_WORDS) -> list[range]:
    starts = [0]
    for index, (before, word) in enumerate(pairwise(words), 1):
        ended = _SENTENCE_END.search(text, before.end - 1, word.start + 1)
        # A run of ! or ? is a word, and belongs to the sentence that it ends.
        if (ended and word.text[0] not in "!?") or index - starts[-1] >= longest:
            starts.append(index)
    return _between([*starts, len(words)]) if words else []


def _passage_edges(parts: list[range]) -> set[int]:
    stride = math.ceil(len(parts) / _PASSAGES)
    return {parts[-1].stop, *(part.start for part in parts[::stride])}


def without(text: str, gone: Iterable[tuple[int, int]]) -> str:
    """`gone` are spans of characters, in order."""
    edges = [0, *(edge for span in gone for edge in span), len(text)]
    kept = (text[start:stop] for start, stop in zip(edges[::2], edges[1::2], strict=True))
    return " ".join("".join(kept).split())


@dataclass(frozen=True)
class Perturber:
    model: Classifier
    text: str
    words: list[Word]
    groups: list[range]  # runs of words that are removed as one: single words, in a short text

    @classmethod
    def of(
        cls, model: Classifier, text: str, by_sentence: bool = False, every_word: bool = False
    ) -> Perturber:
        words = split_words(text)
        if by_sentence and words:
            groups = _between(sorted(_passage_edges(sentences(text, words))))
        elif every_word or len(words) <= LONG_TEXT:
            groups = single_words(len(words))
        else:
            groups = _between(_edges_of_long_text(model, text, words))
        return cls(model, text, words, groups)

    def affordable(self, samples: int) -> int:
        """Fewer samples for a long text, where each one is slow, but enough for every group."""
        return max(4 * len(self.groups), min(samples, _WORDS_TO_READ // len(self.words)))

    def probabilities(self, kept: NDArray[np.generic]) -> Floats:
        """One row of `kept` a question, one column a group."""
        spans = [(self.words[g[0]].start, self.words[g[-1]].end) for g in self.groups]
        texts = [without(self.text, (spans[i] for i in np.flatnonzero(row == 0))) for row in kept]
        return self.model.predict_proba(texts)


def _edges_of_long_text(model: Classifier, text: str, words: list[Word]) -> list[int]:
    """To bound the time, only the sentences that say most go word by word."""
    parts = sentences(text, words, _CLAUSE_WORDS)
    answers = model.predict_proba(
        ["", *(text[words[p[0]].start : words[p[-1]].end] for p in parts)]
    )
    strength = np.abs(answers[1:] - answers[0]).sum(axis=1)
    # Each label's strongest sentence comes first, so that a lone complaint is not passed over.
    winners = answers[1:].argmax(axis=1)
    for label in set(winners):
        strength[np.where(winners == label, strength, -1).argmax()] *= 10
    edges, room = _passage_edges(parts), _SINGLE_WORDS
    for sentence in (parts[index] for index in np.argsort(-strength, kind="stable")):
        if (room := room - len(sentence)) < 0:
            break
        edges.update(range(sentence.start, sentence.stop + 1))
    return sorted(edges)
