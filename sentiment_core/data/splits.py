"""Share rows out between training, validation and test, keeping repeats on one side."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sentiment_core.errors import LensError

Rows = NDArray[np.intp]
PARTS = 7  # one for the test, one for validation, five to learn from
MOST_SEED = 2**31 - 1
_SPLIT_NAMES = {
    **dict.fromkeys(["train", "training"], "train"),
    **dict.fromkeys(["validation", "val", "valid", "dev"], "validation"),
    **dict.fromkeys(["test", "testing"], "test"),
}


def check_seed(seed: int) -> None:
    if not 0 <= seed <= MOST_SEED:
        raise LensError(f"The seed must be a whole number from 0 to {MOST_SEED:,}.")


def given_split(frame: pd.DataFrame) -> pd.Series | None:
    """Each row's side, from a column named `split`; blank where its cell is."""
    name = next((name for name in frame.columns if name.casefold() == "split"), None)
    if name is None:
        return None
    cells = frame[name].str.strip().str.casefold()
    sides = cells.map(_SPLIT_NAMES)
    if not (sides == "train").any():
        return None
    if len(unknown := frame[name][sides.isna() & (cells != "")]):
        raise LensError(
            f'The column "{name}" holds "{unknown.iloc[0][:40]}". '
            "Use only train, validation and test there, or rename the column."
        )
    return sides.fillna("")


def linked_rows(*keys: Sequence[object]) -> Rows:
    """One number for all the rows that are joined by a chain of equal keys."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    count = len(keys[0])
    firsts = []
    for key in keys:
        codes, _ = pd.factorize(pd.Series(key))
        firsts.append(np.unique(codes, return_index=True)[1][codes])
    rows = np.tile(np.arange(count), len(keys))
    links = coo_array((np.ones(len(rows)), (rows, np.concatenate(firsts))), shape=(count, count))
    return np.asarray(connected_components(links, directed=False)[1], dtype=np.intp)


def deal(truth: Rows, groups: Rows, parts: int, seed: int) -> Rows:
    """A part for each row: a group is never divided, and each label is spread evenly.

    scikit-learn's StratifiedGroupKFold does this too, but takes minutes where nearly every row
    is a group of its own.
    """
    from scipy.sparse import csr_array

    _, group_of = np.unique(groups, return_inverse=True)
    members = csr_array((np.ones(len(truth)), (group_of, truth)))
    order = np.random.default_rng(seed).permutation(members.shape[0])
    order = order[np.argsort(-members.sum(axis=1)[order], kind="stable")]
    held, totals = np.zeros((parts, members.shape[1])), np.bincount(truth)
    sizes, part_of = np.zeros(parts), np.zeros(len(order), dtype=np.intp)
    for group in order:
        span = slice(members.indptr[group], members.indptr[group + 1])
        labels, counts = members.indices[span], members.data[span]
        crowding = held[:, labels] @ (counts / totals[labels]) + sizes * 1e-12
        part = part_of[group] = parts - 1 - crowding[::-1].argmin()  # ties go to training
        held[part, labels] += counts
        sizes[part] += counts.sum()
    return np.asarray(part_of[group_of])
