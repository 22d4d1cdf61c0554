"""Texts as weighted counts of their words and word pairs."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from sklearn.feature_extraction.text import TfidfVectorizer

from sentiment_core.models.classifier import Weights
from sentiment_core.text import word_texts


def terms(text: str) -> list[str]:
    words = word_texts(text.lower().replace("\u2019", "'"))
    return words + [f"{first} {second}" for first, second in pairwise(words)]


def new_tfidf(**options: Any) -> TfidfVectorizer:
    return TfidfVectorizer(analyzer=terms, sublinear_tf=True, **options)


def fitted_tfidf(vocabulary: Sequence[str], weights: Weights) -> TfidfVectorizer:
    tfidf = new_tfidf(vocabulary=vocabulary)
    tfidf.idf_ = weights["idf"].astype(float)
    return tfidf
