"""Ask a model about a text with some of its words removed.

SHAP and LIME both work through this, so they agree on what a word is.
"""

import math
from itertools import pairwise

import numpy as np
import regex
from numpy.typing import NDArray

from sentiment_core.models.classifier import Classifier, Floats
from sentiment_core.text import split_words

_ALL_WORDS_UP_TO, _LONG_WORDS = 100, 500
_SINGLE_WORDS, _PASSAGES, _SENTENCE_WORDS = 32, 16, 16
_SENTENCE_END = regex.compile(r"[.!?\n\u3002\u061f\u0964]")


class Perturber:
    """`groups` are the runs of words that are removed as one: single words, in a short text."""

    def __init__(self, model: Classifier, text: str) -> None:
        self.model, self.text, self.words = model, text, split_words(text)
        count = len(self.words)
        edges = range(count + 1) if count <= _ALL_WORDS_UP_TO else self._edges_of_long_text()
        self.groups = [range(start, stop) for start, stop in pairwise(edges)]

    def affordable(self, samples: int) -> int:
        """Fewer samples for a long text, where each one is slow, but enough for every group."""
        return max(5 * len(self.groups), samples * _LONG_WORDS // max(len(self.words), _LONG_WORDS))

    def probabilities(self, kept: NDArray[np.generic]) -> Floats:
        """One row of `kept` a question, one column a group."""
        return self.model.predict_proba([self._only(row) for row in kept])

    def _only(self, kept: NDArray[np.generic]) -> str:
        pieces, position = [], 0
        for index in np.flatnonzero(kept == 0):
            group = self.groups[index]
            pieces.append(self.text[position : self.words[group[0]].start])
            position = self.words[group[-1]].end
        pieces.append(self.text[position:])
        return " ".join("".join(pieces).split())

    def _edges_of_long_text(self) -> list[int]:
        """To bound the time, only the sentences that say most go word by word."""
        sentences = self._sentences()
        texts = [self.text[self.words[s[0]].start : self.words[s[-1]].end] for s in sentences]
        answers = self.model.predict_proba(["", *texts])
        strength = np.abs(answers[1:] - answers[0]).sum(axis=1)
        # Each label's strongest sentence comes first, so that a lone complaint is not passed over.
        winners = answers[1:].argmax(axis=1)
        for label in set(winners):
            strength[np.where(winners == label, strength, -1).argmax()] *= 10
        stride = math.ceil(len(sentences) / _PASSAGES)
        edges = {len(self.words), *(sentence.start for sentence in sentences[::stride])}
        room = _SINGLE_WORDS
        for sentence in (sentences[index] for index in np.argsort(-strength, kind="stable")):
            if (room := room - len(sentence)) < 0:
                break
            edges.update(range(sentence.start, sentence.stop + 1))
        return sorted(edges)

    def _sentences(self) -> list[range]:
        starts = [0]
        for index, (before, word) in enumerate(pairwise(self.words), 1):
            ended = _SENTENCE_END.search(self.text, before.end - 1, word.start)
            if ended or index - starts[-1] >= _SENTENCE_WORDS:
                starts.append(index)
        return [range(start, stop) for start, stop in pairwise([*starts, len(self.words)])]
