"""Run a network over texts of any length, in batches that waste nothing on padding."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from sentiment_core.errors import LensError, in_plain_words, is_lack_of_memory
from sentiment_core.models.classifier import Floats
from sentiment_core.models.network import Network


@dataclass(frozen=True)
class Windows:
    """Texts cut into pieces that fit a network; `owners` gives each piece's text."""

    ids: list[list[int]]
    owners: NDArray[np.intp]
    lengths: NDArray[np.intp]
    pad_id: int

    def padded(self, rows: NDArray[np.intp], device: torch.device) -> tuple[Tensor, Tensor]:
        lengths = self.lengths[rows]
        mask = np.arange(lengths.max()) < lengths[:, None]
        ids = np.full(mask.shape, self.pad_id, dtype=np.int64)
        ids[mask] = [token for row in rows for token in self.ids[row]]
        return torch.from_numpy(ids).to(device), torch.from_numpy(mask).to(device)


def cut_windows(network: Network, texts: Sequence[str]) -> Windows:
    """Cut into equal windows, so that no text ends in a scrap without context."""
    pieces, owners = [], []
    for owner, tokens in enumerate(network.tokenize(texts)):
        count = max(1, math.ceil(len(tokens) / network.window))
        for index in range(count):
            piece = tokens[len(tokens) * index // count : len(tokens) * (index + 1) // count]
            pieces.append([*network.opening, *piece, *network.closing] or [network.pad_id])
            owners.append(owner)
    lengths = np.array([len(piece) for piece in pieces], dtype=np.intp)
    return Windows(pieces, np.array(owners, dtype=np.intp), lengths, network.pad_id)


def batches(lengths: NDArray[np.intp], tokens: int) -> Iterator[NDArray[np.intp]]:
    order = np.argsort(-lengths, kind="stable")
    start = 0
    while start < len(order):
        size = max(1, tokens // lengths[order[start]])
        yield order[start : start + size]
        start += size


def run_windows(
    step: Callable[[Tensor, Tensor], Tensor], windows: Windows, device: torch.device, tokens: int
) -> Floats:
    """Apply `step` to every window, and average each text's windows."""
    groups = list(batches(windows.lengths, tokens))

    def outputs_of(rows: NDArray[np.intp]) -> Tensor:
        try:
            return step(*windows.padded(rows, device)).float()
        except RuntimeError as error:
            if not is_lack_of_memory(error):
                raise
            if len(rows) == 1:
                raise LensError(in_plain_words(error)) from error
        # Halved outside the handler, as the error holds on to the memory of the failed batch.
        return torch.cat([outputs_of(half) for half in np.array_split(rows, 2)])

    with torch.inference_mode():
        outputs = torch.cat([outputs_of(rows) for rows in groups])
    totals = np.zeros((windows.owners[-1] + 1, outputs.shape[1]))
    np.add.at(totals, windows.owners[np.concatenate(groups)], outputs.cpu().numpy())
    return totals / np.bincount(windows.owners)[:, None]
