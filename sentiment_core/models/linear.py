"""A weight for each term and label."""

import numpy as np

from sentiment_core.models.classifier import Classifier, Floats
from sentiment_core.models.store import SavedModel
from sentiment_core.models.tfidf import fitted_tfidf

_EMBEDDING_SIZE = 128


class LinearClassifier(Classifier):
    def __init__(self, saved: SavedModel) -> None:
        super().__init__(saved.info)
        self._tfidf = fitted_tfidf(saved.vocabulary, saved.weights)
        self._coefficients = saved.weights["coefficients"].astype(float)
        self._intercepts = saved.weights["intercepts"].astype(float)

    def _scores(self, cleaned: list[str]) -> Floats:
        return np.asarray(self._tfidf.transform(cleaned) @ self._coefficients + self._intercepts)

    def _embed(self, cleaned: list[str]) -> Floats:
        """The label scores, then the terms folded into few columns by how much each matters."""
        from scipy.sparse import csr_array

        features = self._tfidf.transform(cleaned)
        places = np.arange(features.shape[1])
        signs = np.random.default_rng(0).choice([-1, 1], len(places))
        importance = np.linalg.norm(self._coefficients, axis=1) * signs
        folded = features @ csr_array((importance, (places, places % _EMBEDDING_SIZE)))
        return np.hstack([features @ self._coefficients, folded.toarray()])
