"""Probabilities that are appended as they are worked out, so that stopped work can carry on."""

from pathlib import Path

import numpy as np

from sentiment_core.models.classifier import Floats


class Ledger:
    """It names no text: the same work must ask for the same rows, in the same order."""

    def __init__(self, path: Path | None, label_count: int) -> None:
        self._path, self._width, self._read = path, label_count, 0
        self._spent = path is None or not path.exists()

    def take(self, rows: int) -> Floats | None:
        """The next rows, where an earlier run got that far."""
        if self._spent or self._path is None:
            return None
        found = np.fromfile(self._path, count=rows * self._width, offset=self._read)
        if found.size == rows * self._width:
            self._read += found.nbytes
            return found.reshape(rows, self._width)
        self._spent = True
        with self._path.open("r+b") as file:  # a killed run may have left part of a batch
            file.truncate(self._read)
        return None

    def add(self, probabilities: Floats) -> None:
        if self._path:
            with self._path.open("ab") as file:
                file.write(probabilities.astype(float).tobytes())
