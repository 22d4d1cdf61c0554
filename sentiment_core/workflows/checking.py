"""The user's own labels for a file: a blind check of random rows, and corrections of any row."""

import time
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from sentiment_core.data.splits import Rows
from sentiment_core.data.table import Table
from sentiment_core.files import digest_of, read_record, record_to_change
from sentiment_core.insights.corrected import Estimate, corrected_shares, from_sample
from sentiment_core.models import MODEL_RECORD
from sentiment_core.models.library import STARTERS_FOLDER
from sentiment_core.models.store import seen_by
from sentiment_core.text import fingerprints
from sentiment_core.wording import counted, percent
from sentiment_core.workflows.summary import labels_of
from sentiment_core.workspace import FORMAT, Workspace

FEWEST, MOST = 50, 200
CANNOT_TELL = ""


@dataclass(frozen=True)
class OwnLabels:
    """They belong to a file's texts and a set of labels, so they outlast a change of model."""

    path: Path

    @classmethod
    def of(cls, workspace: Workspace, file_id: str, table: Table, labels: list[str]) -> OwnLabels:
        texts = [table.sheet, table.header_row, table.text_column, sorted(labels)]
        return cls(workspace.folder("labels") / f"{file_id} own {digest_of(texts)}.json")

    def _read(self) -> dict[str, Any]:
        empty: dict[str, Any] = {"checked": {}, "corrected": {}}
        return read_record(self.path, FORMAT) if self.path.exists() else empty

    @property
    def checked(self) -> pd.DataFrame:
        """Each row's `label` and the `time` it was given, in that order."""
        given = {int(row): entry for row, entry in self._read()["checked"].items()}
        return pd.DataFrame(given.values(), pd.Index(given, dtype=int), ["label", "time"])

    @property
    def corrected(self) -> pd.Series:
        given = {int(row): label for row, label in self._read()["corrected"].items()}
        return pd.Series(given.values(), pd.Index(given, dtype=int), dtype=str)

    def check(self, row: int, label: str | None) -> None:
        """None takes the label back."""
        self._put("checked", row, None if label is None else [label, time.time()])

    def correct(self, row: int, label: str | None) -> None:
        self._put("corrected", row, label)

    def _put(self, kind: str, row: int, entry: object) -> None:
        with record_to_change(self.path, FORMAT) as record:
            record |= self._read()
            record[kind].pop(str(row), None)
            record[kind] |= {} if entry is None else {str(row): entry}

    def table(self, texts: pd.Series) -> pd.DataFrame:
        corrected = self.corrected
        labels = corrected.combine_first(self.checked["label"].astype(str))
        labels = labels[labels != CANNOT_TELL]
        how = np.where(labels.index.isin(corrected.index), "corrected", "checked blind")
        return pd.DataFrame(
            {"row": labels.index + 1, "text": texts[labels.index], "label": labels, "how": how}
        )


@dataclass(frozen=True, eq=False)
class Check:
    """Corrections play no part here: they are not a random sample."""

    own: OwnLabels
    texts: pd.Series
    answers: pd.DataFrame
    model_source: str

    @cached_property
    def _queue(self) -> Rows:
        order = np.random.default_rng(0).permutation(len(self.answers))
        return np.asarray(order[(self.answers["prediction"] != "").to_numpy()[order]])

    @cached_property
    def _given(self) -> pd.DataFrame:
        return self.own.checked

    @cached_property
    def spent(self) -> int:
        """How many labels cannot test this model, because it was trained on them."""
        folder = Path(self.model_source)
        if folder.parent == STARTERS_FOLDER or not (folder / MODEL_RECORD).is_file():
            return 0
        earlier = self._given[self._given["time"] < (folder / MODEL_RECORD).stat().st_mtime]
        learnt = np.isin(fingerprints(self.texts[earlier.index]), seen_by(folder))
        return len(earlier) if learnt.any() else 0

    @cached_property
    def truth(self) -> pd.Series:
        labels = self._given["label"].iloc[self.spent :]
        return labels[(labels != CANNOT_TELL) & labels.index.isin(self._queue)]

    @property
    def skipped(self) -> int:
        return int((self._given["label"].iloc[self.spent :] == CANNOT_TELL).sum())

    @property
    def next_row(self) -> int | None:
        waiting = self._queue[~np.isin(self._queue, self._given.index)]
        return int(waiting[0]) if len(waiting) and len(self.truth) < MOST else None

    @property
    def last_row(self) -> int | None:
        return int(self._given.index[-1]) if len(self._given) > self.spent else None

    @property
    def is_enough(self) -> bool:
        return len(self.truth) >= FEWEST or (self.next_row is None and len(self.truth) > 0)

    @property
    def accuracy(self) -> Estimate:
        right = self.truth == self.answers["prediction"][self.truth.index]
        return from_sample(float(right.mean()), len(right), len(right), len(self._queue))

    @property
    def sentence(self) -> str:
        found = self.accuracy
        skipped = f" You could not tell for {self.skipped:,} more." * bool(self.skipped)
        return (
            f"On {counted(len(self.truth), 'random comment')} labelled without seeing its answer, "
            f"the model was right {percent(found.share)} of the time. In the whole file, that is "
            f"likely {percent(found.low)} to {percent(found.high)}.{skipped}"
        )

    def shares(self) -> pd.DataFrame:
        """For each label: the model's count, the corrected share, and the check's own."""
        labels, scored = labels_of(self.answers), self.answers.loc[self._queue]
        truth, count = pd.Index(labels).get_indexer(self.truth), len(self.truth)
        probabilities = scored[[f"p_{label}" for label in labels]].to_numpy()
        corrected = corrected_shares(
            probabilities, scored.index.get_indexer(self.truth.index), truth
        )

        def said(found: Estimate) -> str:
            return f"{found.share:.0%} ({found.low:.0%} to {found.high:.0%})"

        return pd.DataFrame(
            {
                "Answer": label,
                "By the model": f"{(scored['prediction'] == label).mean():.0%}",
                "Corrected (95% range)": said(estimate),
                "By the checked rows alone": said(
                    from_sample(float((self.truth == label).mean()), count, count, len(scored))
                ),
            }
            for label, estimate in zip(labels, corrected, strict=True)
        )
