"""Bring many-numbered vectors down to a few numbers each, keeping neighbours together."""

import threading
import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sentiment_core.errors import LensError

PROJECTIONS = {"umap": "UMAP", "tsne": "t-SNE", "pca": "PCA"}
Points = NDArray[np.float32]
_MOST_FITTED, _FEWEST_FITTED = 20_000, 12
_NEIGHBOURS, _PERPLEXITY = 15, 30
_numba = threading.Lock()  # its default thread pool aborts the process if two callers share it


def project(vectors: ArrayLike, method: str = "umap", *, seed: int = 0) -> Points:
    """Two numbers for each row of `vectors`. Equal rows get the same point."""
    name = str(method).lower().replace("-", "").strip()
    if name not in PROJECTIONS:
        raise LensError(f'There is no method "{method}". Choose from: {", ".join(PROJECTIONS)}.')
    given = _checked(vectors)
    if name == "pca" or not len(given):
        return principal(given, 2)
    whole_rows = given.view(np.dtype((np.void, given.strides[0]))).ravel()
    _, firsts, places = np.unique(whole_rows, return_index=True, return_inverse=True)
    order = np.random.default_rng(seed).permutation(len(firsts))
    fitted, rest = given[firsts[order[:_MOST_FITTED]]], given[firsts[order[_MOST_FITTED:]]]
    points = lay_out(fitted, 2, seed) if name == "umap" else _tsne(fitted, seed)
    if len(rest):
        points = np.vstack([points, place(rest, fitted, points)[0]])
    return np.asarray(points[np.argsort(order)][places])


def _checked(vectors: ArrayLike) -> Points:
    try:
        given = np.ascontiguousarray(vectors, dtype=np.float32)
    except TypeError, ValueError:
        given = np.zeros(0, np.float32)
    if given.ndim != 2 or not given.shape[1] or not np.isfinite(given).all():
        raise LensError("Give a table of finite numbers with one row a text, as model.embed does.")
    return given


def principal(vectors: Points, count: int) -> Points:
    """With too few rows or numbers for `count` directions, the others are zero."""
    from sklearn.decomposition import PCA

    points = np.zeros((len(vectors), count), np.float32)
    if len(vectors) and (vectors != vectors[0]).any():
        found = min(count, *vectors.shape)
        points[:, :found] = PCA(found, random_state=0).fit_transform(vectors)
    return points


def _neighbours(vectors: Points, count: int) -> Any:
    """Exact: at these sizes a matrix product is quicker than building an approximate index."""
    from sklearn.neighbors import NearestNeighbors

    return NearestNeighbors(n_neighbors=min(count, len(vectors)), algorithm="brute").fit(vectors)


def _start(vectors: Points, count: int, seed: int) -> Points:
    """The main directions, at a spread of 1, shaken so that none is flat."""
    points = principal(vectors, count)
    noise = np.random.default_rng(seed).normal(0, 1e-3, points.shape)
    return np.asarray(points / (points[:, 0].std() or 1) + noise, dtype=np.float32)


def lay_out(vectors: Points, count: int, seed: int, spacing: float = 0.1) -> Points:
    """UMAP, in `count` dimensions. A handful of rows has no neighbourhoods, and gets PCA."""
    if len(vectors) < _FEWEST_FITTED:
        return principal(vectors, count)
    from umap import UMAP

    distances, rows = _neighbours(vectors, min(_NEIGHBOURS, len(vectors) // 2)).kneighbors(vectors)
    mapper = UMAP(
        rows.shape[1],
        count,
        min_dist=spacing,
        n_epochs=200,
        init=_start(vectors, count, seed),
        optimizer="momentum",  # repeatable with a seed, and still parallel
        precomputed_knn=(rows, distances.astype(np.float32)),
        random_state=seed,
    )
    with _numba, warnings.catch_warnings(action="ignore", category=UserWarning):
        return np.asarray(mapper.fit_transform(vectors))  # it warns that it cannot place new rows


def _tsne(vectors: Points, seed: int) -> Points:
    if len(vectors) < _FEWEST_FITTED:
        return principal(vectors, 2)
    from sklearn.manifold import TSNE

    mapper = TSNE(
        perplexity=min(_PERPLEXITY, len(vectors) / 4),
        max_iter=500,
        angle=0.8,
        init=_start(vectors, 2, seed) * 1e-4,
        random_state=seed,
    )
    return np.asarray(mapper.fit_transform(vectors))


def place(new: Points, known: Points, points: Points) -> tuple[Points, NDArray[np.intp]]:
    """Where new vectors belong on a finished map, and their nearest neighbours there.

    Each goes beside the most central of its neighbours: their mean could fall in empty space.
    """
    rows = _neighbours(known, 5).kneighbors(new, return_distance=False)
    near, weights = points[rows], 1 / np.arange(1, rows.shape[1] + 1)
    gaps = np.linalg.norm(near[:, :, None] - near[:, None], axis=3)
    from_centre = gaps[np.arange(len(new)), (gaps @ weights).argmin(axis=1)]
    close = from_centre <= np.median(from_centre, axis=1, keepdims=True)
    spots = (near * close[..., None]).sum(axis=1) / close.sum(axis=1, keepdims=True)
    return spots.astype(np.float32), rows
