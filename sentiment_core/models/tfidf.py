"""Texts as weighted counts of their words and word pairs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, pairwise
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from sentiment_core.errors import LensError
from sentiment_core.models.settings import Settings, setting
from sentiment_core.models.store import Parts
from sentiment_core.text import Span, lower_tokens, lower_words, token_places

_PIECE = 4
_WORDS_IN_PIECES = 60  # a long text has whole words enough, and its pieces would triple the time


@dataclass(frozen=True)
class TermOptions(Settings):
    fine_terms: bool = setting(
        True,
        "Punctuation and parts of words",
        "Count these as well as words and pairs. Slower, and usually more accurate.",
    )


@lru_cache(maxsize=100_000)
def _pieces(word: str) -> list[str]:
    framed = f"<{word}>"
    return [f"~{framed[start : start + _PIECE]}" for start in range(len(framed) - _PIECE + 1)]


def _plain_terms(text: str) -> list[str]:
    words = lower_words(text)
    return words + [f"{first} {second}" for first, second in pairwise(words)]


def _fine_terms(text: str) -> list[str]:
    tokens = lower_tokens(text)
    pairs = [f"{first} {second}" for first, second in pairwise(["<start>", *tokens, "<end>"])]
    pieces = chain.from_iterable(map(_pieces, tokens[:_WORDS_IN_PIECES]))
    return [*tokens, *pairs, *pieces] if tokens else []


def shared_out(
    tfidf: TfidfVectorizer, text: str, values: np.ndarray
) -> tuple[list[Span], np.ndarray]:
    """From a value for each of a text's terms, in their order, to one for each of its tokens."""
    fine = tfidf.analyzer is _fine_terms
    spans = token_places(text, punctuation=fine)
    if not spans:
        return spans, values
    own, pairs, pieces = np.split(values, [len(spans), 2 * len(spans) + (1 if fine else -1)])
    halves = (pairs if fine else np.pad(pairs, 1)) / 2
    halves[[0, -1]] *= 2  # a pair with the start or the end has only one token
    counts = (
        [len(_pieces(token)) for token in lower_tokens(text)[:_WORDS_IN_PIECES]] if fine else []
    )
    of_pieces = np.bincount(np.repeat(np.arange(len(counts)), counts), pieces, len(spans))
    return spans, own + halves[:-1] + halves[1:] + of_pieces


def _new(fine: bool, **options: Any) -> TfidfVectorizer:
    analyzer = _fine_terms if fine else _plain_terms
    return TfidfVectorizer(analyzer=analyzer, sublinear_tf=True, **options)


def learn_tfidf(
    texts: Sequence[str], most_terms: int, fine: bool = False
) -> tuple[TfidfVectorizer, Any]:
    """The fitted vectorizer, and the texts' features."""
    tfidf = _new(fine, min_df=1 if len(texts) < 10_000 else 2, max_features=most_terms)
    try:
        return tfidf, tfidf.fit_transform(texts)
    except ValueError as error:
        raise LensError("No words are left to learn from. Use fewer cleaning steps.") from error


def tfidf_parts(tfidf: TfidfVectorizer, **arrays: Any) -> Parts:
    weights = {"idf": tfidf.idf_.astype(np.float32), **arrays}
    shape = {"fine_terms": tfidf.analyzer is _fine_terms}
    return Parts(shape, weights, tfidf.get_feature_names_out().tolist())


def fitted_tfidf(parts: Parts) -> TfidfVectorizer:
    tfidf = _new(bool(parts.shape.get("fine_terms")), vocabulary=parts.vocabulary)
    tfidf.idf_ = parts.weights["idf"].astype(float)
    return tfidf


def folded(features: Any, importance: np.ndarray, size: int = 128) -> np.ndarray:
    """Terms hashed into few columns, each counting by how much it matters to the model."""
    from scipy.sparse import csr_array

    places = np.arange(features.shape[1])
    signed = importance * np.random.default_rng(0).choice([-1, 1], len(places))
    fold = csr_array((signed, (places, places % size)), shape=(len(places), size))
    return np.asarray((features @ fold).toarray())
