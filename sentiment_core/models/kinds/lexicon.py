"""VADER's opinion words and rules, with a logistic fit from its four scores to the labels."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from sentiment_core.models.classifier import Classifier, Floats
from sentiment_core.models.learner import Lesson
from sentiment_core.models.linear_head import LinearHead
from sentiment_core.models.settings import Settings
from sentiment_core.models.store import Parts, SavedModel

Options = Settings
_PASSAGE_WORDS = 60  # VADER's time grows with the square of a text's length
_analyzer = cache(SentimentIntensityAnalyzer)


def _valences(texts: Sequence[str]) -> Floats:
    def valence(words: list[str]) -> Floats:
        starts = range(0, max(len(words), 1), _PASSAGE_WORDS)
        passages = [words[start : start + _PASSAGE_WORDS] for start in starts]
        scores = [_analyzer().polarity_scores(" ".join(passage)) for passage in passages]
        rows = [[score[part] for part in ("neg", "neu", "pos", "compound")] for score in scores]
        return np.asarray(np.average(rows, axis=0, weights=[len(p) or 1 for p in passages]))

    return np.array([valence(text.split()) for text in texts])


class LexiconClassifier(Classifier):
    def __init__(self, saved: SavedModel) -> None:
        super().__init__(saved.info)
        self._slopes = saved.parts.weights["coefficients"].astype(float)
        self._offsets = saved.parts.weights["intercepts"].astype(float)

    def _scores(self, cleaned: list[str]) -> Floats:
        return np.asarray(_valences(cleaned) @ self._slopes + self._offsets)

    def _embed(self, cleaned: list[str]) -> Floats:
        return _valences(cleaned)


def prepare(options: Options, lesson: Lesson) -> LinearHead:
    def as_parts(slopes: Floats, offsets: Floats) -> Parts:
        return Parts({}, {"coefficients": slopes, "intercepts": offsets})

    return LinearHead(_valences(lesson.texts), len(lesson.labels), as_parts)


restore = LexiconClassifier
