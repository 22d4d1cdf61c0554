"""Texts as weighted counts of their words and word pairs."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from sentiment_core.errors import LensError
from sentiment_core.models.store import Parts
from sentiment_core.text import lower_words


def terms(text: str) -> list[str]:
    words = lower_words(text)
    return words + [f"{first} {second}" for first, second in pairwise(words)]


def _new(**options: Any) -> TfidfVectorizer:
    return TfidfVectorizer(analyzer=terms, sublinear_tf=True, **options)


def learn_tfidf(texts: Sequence[str], most_terms: int) -> tuple[TfidfVectorizer, Any]:
    """The fitted vectorizer, and the texts' features."""
    tfidf = _new(min_df=1 if len(texts) < 10_000 else 2, max_features=most_terms)
    try:
        return tfidf, tfidf.fit_transform(texts)
    except ValueError as error:
        raise LensError("No words are left to learn from. Use fewer cleaning steps.") from error


def tfidf_parts(tfidf: TfidfVectorizer, **arrays: Any) -> Parts:
    weights = {"idf": tfidf.idf_.astype(np.float32), **arrays}
    return Parts({}, weights, tfidf.get_feature_names_out().tolist())


def fitted_tfidf(parts: Parts) -> TfidfVectorizer:
    tfidf = _new(vocabulary=parts.vocabulary)
    tfidf.idf_ = parts.weights["idf"].astype(float)
    return tfidf


def folded(features: Any, importance: np.ndarray, size: int = 128) -> np.ndarray:
    """Terms hashed into few columns, each counting by how much it matters to the model."""
    from scipy.sparse import csr_array

    places = np.arange(features.shape[1])
    signed = importance * np.random.default_rng(0).choice([-1, 1], len(places))
    fold = csr_array((signed, (places, places % size)), shape=(len(places), size))
    return np.asarray((features @ fold).toarray())
