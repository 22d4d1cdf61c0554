"""The training rows that a model sees as most like a text."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics.pairwise import cosine_similarity

from sentiment_core.models.classifier import Classifier, Floats
from sentiment_core.models.tfidf import learn_tfidf
from sentiment_core.text import lower_words

_SHORTLIST = 500


@dataclass(frozen=True, eq=False)
class TrainingRows:
    model: Classifier
    rows: pd.DataFrame  # text and label

    @cached_property
    def _by_words(self) -> tuple[Any, Any]:
        return learn_tfidf(self.rows["text"].tolist(), 100_000)

    @cached_property
    def _vectors(self) -> Floats:
        return self.model.embed(self.rows["text"])

    def most_like(self, text: str, count: int = 8) -> pd.DataFrame:
        """Of many rows, only those that share most words with the text are put to the model."""
        rows = self.rows
        if len(rows) <= 4 * _SHORTLIST:
            vectors = self._vectors
        else:
            tfidf, features = self._by_words
            overlap = cosine_similarity(features, tfidf.transform([text]))[:, 0]
            rows = rows.iloc[np.argsort(-overlap, kind="stable")[:_SHORTLIST]]
            vectors = self.model.embed(rows["text"])
        likeness = cosine_similarity(vectors, self.model.embed([text]))[:, 0]
        found = pd.DataFrame({"Comment": rows["text"], "Its label": rows["label"]})
        return found.iloc[np.argsort(-likeness, kind="stable")[:count]]

    def unknown_words(self, text: str) -> list[str]:
        known = self._by_words[0].vocabulary_
        return [word for word in dict.fromkeys(lower_words(text)) if word not in known]
