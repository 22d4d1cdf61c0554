"""A random forest on TF-IDF. Its trees are kept as plain arrays, so loading one runs no code."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestClassifier

from sentiment_core.data.splits import Rows
from sentiment_core.models.classifier import Classifier, Floats, Weights
from sentiment_core.models.learner import Learner, Lesson, Scorer
from sentiment_core.models.settings import Settings, setting
from sentiment_core.models.store import Parts, SavedModel
from sentiment_core.models.tfidf import fitted_tfidf, folded, learn_tfidf, tfidf_parts

_MOST_TERMS, _ROWS_AT_ONCE = 10_000, 500


@dataclass(frozen=True)
class Options(Settings):
    trees: int = setting(200, "Trees", between=(1, 2000))


def _as_arrays(forest: Any) -> Weights:
    """All the trees' nodes in one list. A leaf has no children, and names its label."""
    trees = [estimator.tree_ for estimator in forest.estimators_]
    roots = np.cumsum([0, *(tree.node_count for tree in trees[:-1])])
    children = [np.stack([tree.children_left, tree.children_right], axis=1) for tree in trees]
    moved = [
        np.where(pair < 0, -1, pair + root) for pair, root in zip(children, roots, strict=True)
    ]
    winners = [forest.classes_[tree.value[:, 0].argmax(axis=1)] for tree in trees]
    return {
        "roots": roots,
        "children": np.concatenate(moved).astype(np.int32),
        "term": np.concatenate([tree.feature for tree in trees]).astype(np.int32),
        "threshold": np.concatenate([tree.threshold for tree in trees]).astype(np.float32),
        "label": np.concatenate(winners).astype(np.uint8),
        "importance": forest.feature_importances_,
    }


def _votes(nodes: Any, features: Any, label_count: int) -> Floats:
    """The log of each label's share of the trees."""
    shares, trees = [], len(nodes["roots"])
    for start in range(0, features.shape[0], _ROWS_AT_ONCE):
        dense = features[start : start + _ROWS_AT_ONCE].astype(np.float32).toarray()
        place = np.tile(nodes["roots"], len(dense))
        walking = np.arange(len(place))
        while len(walking := walking[nodes["children"][place[walking], 0] >= 0]):
            here = place[walking]
            goes_right = dense[walking // trees, nodes["term"][here]] > nodes["threshold"][here]
            place[walking] = nodes["children"][here, goes_right.astype(np.intp)]
        ballots = np.arange(len(place)) // trees * label_count + nodes["label"][place]
        shares.append(np.bincount(ballots, minlength=len(dense) * label_count) / trees)
    return np.asarray(np.log(np.concatenate(shares).reshape(-1, label_count) + 0.02 / label_count))


@dataclass(frozen=True)
class ForestLearner(Learner):
    options: Options
    lesson: Lesson

    def fit(self, rows: Rows, truth: Rows, weights: Floats) -> tuple[Parts, Scorer]:
        lesson = self.lesson
        tfidf, features = learn_tfidf(lesson.texts_of(rows), _MOST_TERMS)
        forest = RandomForestClassifier(self.options.trees, n_jobs=-1, random_state=lesson.seed)
        nodes = _as_arrays(forest.fit(features, truth, weights))

        def scorer(others: Rows) -> Floats:
            return _votes(nodes, tfidf.transform(lesson.texts_of(others)), len(lesson.labels))

        return tfidf_parts(tfidf, **nodes), scorer


class ForestClassifier(Classifier):
    def __init__(self, saved: SavedModel) -> None:
        super().__init__(saved.info)
        self._tfidf, self._nodes = fitted_tfidf(saved.parts), saved.parts.weights
        children: Any = self._nodes["children"]
        if (children <= np.arange(len(children))[:, None])[children[:, 0] >= 0].any():
            raise ValueError("a tree leads back to an earlier node, and would never end")

    def _scores(self, cleaned: list[str]) -> Floats:
        return _votes(self._nodes, self._tfidf.transform(cleaned), len(self.labels))

    def _embed(self, cleaned: list[str]) -> Floats:
        importance = np.sqrt(self._nodes["importance"].astype(float))
        return folded(self._tfidf.transform(cleaned), importance)


prepare, restore = ForestLearner, ForestClassifier
