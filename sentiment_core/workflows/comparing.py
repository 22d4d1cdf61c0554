"""Ask several models about the same labelled rows, none of which any of them has met."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from sentiment_core.data.dataset import Labelled
from sentiment_core.data.splits import Rows
from sentiment_core.errors import LensError
from sentiment_core.evaluation.answers import Answers, timed_answers
from sentiment_core.files import digest_of, read_record, write_record
from sentiment_core.models import MODEL_FORMAT, MODEL_RECORD
from sentiment_core.models.library import load_model, locate
from sentiment_core.models.sizes import bytes_on_disk
from sentiment_core.models.store import seen_by
from sentiment_core.training.history import Share, Watcher
from sentiment_core.wording import counted, listed
from sentiment_core.workspace import FORMAT, Workspace

MOST_ROWS, MOST_TRAINING_ROWS = 25_000, 2_000


@dataclass(frozen=True)
class Contender:
    name: str
    source: str
    version: str

    @classmethod
    def named(cls, name: str, workspace: Workspace) -> Contender:
        return cls(name, *locate(name, workspace))

    def record(self) -> dict[str, Any]:
        """How it was made; empty for a model from elsewhere."""
        path = Path(self.source) / MODEL_RECORD
        return read_record(path, MODEL_FORMAT) if path.is_file() else {}


@dataclass(frozen=True, eq=False)
class Entrant:
    """One model's answers, in its own labels."""

    name: str
    labels: list[str]
    answers: Answers
    learnt_rows: Rows  # some of the rows that it was trained on
    learnt_answers: Answers | None
    size: int  # in bytes
    record: dict[str, Any]


@dataclass(frozen=True, eq=False)
class Contest:
    data: Labelled
    rows: Rows
    entrants: list[Entrant]
    notes: list[str]


def _sampled(rows: Rows, most: int) -> Rows:
    return np.sort(np.random.default_rng(0).permutation(rows)[:most])


def fair_rows(data: Labelled, contenders: Sequence[Contender]) -> tuple[Rows, list[str]]:
    """The rows that are new to every model, and what was left out."""
    notes, offered = list(data.notes), np.ones(len(data.texts), dtype=bool)
    if data.sides is not None and (data.sides == "test").any():
        offered = data.sides == "test"
        notes.append('Only the rows marked "test" in the split column are used.')
    met = {each.name: np.isin(data.marks, seen_by(Path(each.source))) for each in contenders}
    taught = np.any(list(met.values()), axis=0) & offered
    counts = {name: int((rows & offered).sum()) for name, rows in met.items()}
    learners = listed([f"“{name}”" for name, count in counts.items() if count])
    rows = np.flatnonzero(offered & ~taught)
    if len(np.unique(data.truth[rows])) < 2:
        raise LensError(
            f"Too few rows are left to compare on: {learners} met the others in training. Open a "
            "file of new comments, or train every model on this file with the same seed."
            if taught.any()
            else "Comparing needs rows of at least two labels. Choose another column of labels."
        )
    if taught.any():
        count = counted(int(taught.sum()), "row")
        whose = ", ".join(f"“{name}” {n:,}" for name, n in counts.items() if n)
        met_before = f"{count} that a model had met in its training"
        notes.append(f"Left out for every model: {met_before} ({whose}).")
    if unknown := [f"“{each.name}”" for each in contenders if not each.record()]:
        notes.append(f"It is unknown whether {listed(unknown)} met these rows in training.")
    if len(rows) > MOST_ROWS:
        notes.append(f"A random {MOST_ROWS:,} of the {len(rows):,} rows are used.")
    return _sampled(rows, MOST_ROWS), notes


def hold_contest(
    data: Labelled, contenders: Sequence[Contender], workspace: Workspace, watcher: Watcher
) -> Contest:
    """Answers are kept, so a model is asked about the same rows only once."""
    rows, notes = fair_rows(data, contenders)
    entrants = []
    for place, contender in enumerate(contenders):
        watcher.stage(f"Testing model {place + 1} of {len(contenders)}")
        share = Share(watcher, contender.name, place / len(contenders), 1 / len(contenders))
        entrants.append(_entrant(data, rows, contender, workspace, share))
    return Contest(data, rows, entrants, notes)


def _entrant(
    data: Labelled, rows: Rows, contender: Contender, workspace: Workspace, watcher: Watcher
) -> Entrant:
    folder, load = workspace.folder("answers"), cache(partial(load_model, contender.source))
    model = [contender.source, contender.version]

    def ask(asked: Rows, part: Watcher) -> Answers:
        texts = [data.texts[row] for row in asked]
        kept = folder / f"{digest_of([model, texts])}.npz"
        return timed_answers(load, texts, kept, part.progress)

    seen = seen_by(Path(contender.source), tuning_rows=False)
    learnt = _sampled(np.flatnonzero(np.isin(data.marks, seen)), MOST_TRAINING_ROWS)
    first = len(rows) / (len(rows) + len(learnt))
    answers = ask(rows, Share(watcher, "", 0, first))
    learnt_answers = ask(learnt, Share(watcher, "", first, 1 - first)) if len(learnt) else None
    about = folder / f"{digest_of(model)}.json"
    if not about.exists():
        size = bytes_on_disk(contender.source)
        write_record(about, {"labels": load().labels, "size": size}, FORMAT)
    facts = read_record(about, FORMAT)
    return Entrant(
        contender.name, facts["labels"], answers, learnt, learnt_answers, facts["size"],
        contender.record(),
    )  # fmt: skip
