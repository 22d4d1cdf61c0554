import numpy as np
import pytest
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score
from sklearn.neighbors import KNeighborsClassifier

from sentiment_core import LensError, project
from sentiment_core.maps import projection
from sentiment_core.maps.clustering import cluster
from sentiment_core.maps.grouping import CLUSTERINGS, Grouping

each_method = pytest.mark.parametrize("method", projection.PROJECTIONS)
VECTORS, BLOB = make_blobs(300, 20, centers=5, random_state=0)


def keeps_the_blobs(points):
    return (
        KNeighborsClassifier(3).fit(points[::2], BLOB[::2]).score(points[1::2], BLOB[1::2]) > 0.97
    )


@each_method
def test_neighbours_stay_together_and_runs_repeat(method):
    points = project(VECTORS, method)
    assert points.shape == (300, 2) and keeps_the_blobs(points)
    np.testing.assert_array_equal(points, project(VECTORS.tolist(), method.upper()))


@each_method
@pytest.mark.parametrize(
    "vectors",
    [np.zeros((0, 4)), VECTORS[:1], VECTORS[:3], VECTORS[:13], np.ones((50, 4)), VECTORS[:40, :1]],
    ids=lambda vectors: str(vectors.shape),
)
def test_few_or_equal_rows_get_finite_points(method, vectors):
    points = project(np.vstack([vectors, vectors]), method)
    assert points.shape == (2 * len(vectors), 2) and np.isfinite(points).all()
    np.testing.assert_allclose(*np.split(points, 2), atol=1e-4)


def test_rows_past_the_fitted_sample_are_placed_among_their_own(monkeypatch):
    monkeypatch.setattr(projection, "_MOST_FITTED", 100)
    assert keeps_the_blobs(project(VECTORS))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((VECTORS, "x"), "umap, tsne, pca"),
        ((["a"],), "numbers"),
        (([[np.nan]],), "finite"),
        (([1, 2],), "table"),
    ],
)
def test_mistakes_name_their_cause(arguments, cause):
    with pytest.raises(LensError, match=cause):
        project(*arguments)


@pytest.mark.parametrize("method", CLUSTERINGS)
def test_each_clustering_follows_the_wanted_count(method):
    centres = [(10 * (n % 4), 10 * (n // 4)) for n in range(12)]
    points, truth = make_blobs(600, centers=centres, cluster_std=0.5, random_state=0)
    assert adjusted_rand_score(truth, cluster(points, Grouping(method, 12))) > 0.9
    assert set(cluster(np.ones((40, 2)), Grouping(method))) == {0}
