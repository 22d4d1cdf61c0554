"""Group points into about as many clusters as are wanted."""

import numpy as np

from sentiment_core.data.splits import Rows
from sentiment_core.maps.grouping import Grouping
from sentiment_core.maps.projection import Points

_SMALLEST, _USUAL_LEAST = 4, 18  # points in a cluster; a smaller average gives names by chance


def cluster(points: Points, grouping: Grouping) -> Rows:
    """A cluster for every point, numbered from the largest. Stray points join the nearest."""
    from sklearn.cluster import DBSCAN, KMeans
    from sklearn.neighbors import KNeighborsClassifier

    distinct = len(np.unique(points, axis=0))
    count = min(grouping.count, max(distinct // _USUAL_LEAST, min(3, distinct // (2 * _SMALLEST))))
    if count < 2:
        return np.zeros(len(points), np.intp)
    if grouping.method == "k-means":
        found = KMeans(count, n_init=3, random_state=0).fit_predict(points)
    elif grouping.method == "dbscan":
        radius = grouping.radius or suggested_radius(points, count)
        found = DBSCAN(radius, min_samples=_core(points, count)).fit_predict(points)
    else:
        found = _hdbscan(points, count)
    if (found < 0).all():
        return np.zeros(len(points), np.intp)
    filled = KNeighborsClassifier(1).fit(points[found >= 0], found[found >= 0]).predict(points)
    return np.asarray(np.argsort(np.argsort(-np.bincount(filled), kind="stable"))[filled])


def _hdbscan(points: Points, count: int) -> Rows:
    """The smallest size of a cluster is searched for. Leaves, or one cluster swallows the rest."""
    from sklearn.cluster import HDBSCAN

    size, tried = len(points) / count / 2.3, dict[int, Rows]()
    while len(tried) < 6 and (smallest := max(_SMALLEST, round(size))) not in tried:
        clusterer = HDBSCAN(smallest, min(5, smallest), cluster_selection_method="leaf", copy=True)
        tried[smallest] = clusterer.fit_predict(points)
        found = max(1, int(tried[smallest].max()) + 1)
        if abs(found - count) <= count / 15:
            break
        size *= (found / count) ** 0.8
    return min(tried.values(), key=lambda labels: abs(labels.max() + 1 - count))


def _core(points: Points, count: int) -> int:
    return max(_SMALLEST, min(50, len(points) // count // 4))


def suggested_radius(points: Points, count: int) -> float:
    """Of the usual distances to a point's near neighbours, the one that comes nearest `count`."""
    from sklearn.cluster import DBSCAN
    from sklearn.neighbors import NearestNeighbors

    core = _core(points, count)
    reach = NearestNeighbors(n_neighbors=core).fit(points).kneighbors(points)[0][:, -1]
    radii = [
        float(f"{max(r, 1e-4):.2g}") for r in np.quantile(reach, [0.97, 0.9, 0.8, 0.65, 0.5, 0.35])
    ]
    found = [DBSCAN(radius, min_samples=core).fit_predict(points).max() + 1 for radius in radii]
    return radii[int(np.argmin(np.abs(np.array(found) - count)))]
