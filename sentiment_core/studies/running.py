"""Train and test each of a study's models. Whatever is finished is kept, and not done again."""

import shutil
import time
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from sentiment_core.data.dataset import Dataset, Preparation, prepare
from sentiment_core.data.reading import read_table
from sentiment_core.evaluation.answers import Answers, timed_answers
from sentiment_core.files import digest_of
from sentiment_core.models.catalog import restore
from sentiment_core.models.kinds.ensemble import joint_answers
from sentiment_core.models.store import SavedModel, open_model, save_model
from sentiment_core.studies.sources import glove_file
from sentiment_core.studies.study import GLOVE, Entry, Study
from sentiment_core.text import fingerprints
from sentiment_core.training.combining import combine
from sentiment_core.training.estimates import Size, training_seconds
from sentiment_core.training.history import Share, Watcher
from sentiment_core.workflows.training import Recipe, fit
from sentiment_core.workspace import Workspace


@dataclass(frozen=True, eq=False)
class Trial:
    """One entry with one seed."""

    saved: SavedModel
    answers: Answers


def study_data(corpus: Path, quick_rows: int | None) -> Dataset:
    table = read_table(corpus, text_column="text", label_column="label")
    # In an order of our own, so that every copy of a corpus gives the same validation rows.
    rows = table.frame.iloc[np.argsort(fingerprints(table.frame["text"]), kind="stable")]
    if quick_rows and "split" in rows:
        room = np.where(rows["split"] == "train", quick_rows, quick_rows // 2)
        rows = rows[rows.groupby("split").cumcount() < room]
    return prepare(replace(table, frame=rows.reset_index(drop=True)), Preparation())


def quick_form(study: Study) -> Study:
    """One seed, and one pass for the transformers."""
    entries = [
        replace(entry, seeds=1, settings={**entry.settings, "epochs": 1})
        if entry.kind == "transformer"
        else replace(entry, seeds=1)
        for entry in study.entries
    ]
    return replace(study, entries=tuple(entries))


def _seconds(entry: Entry, data: Dataset) -> float:
    return training_seconds(entry.kind, Recipe(entry.kind, entry.settings).options, Size.of(data))


@dataclass(frozen=True)
class Bench:
    data: Dataset
    given: Path | None  # the user's folder of data
    workspace: Workspace
    work: Path

    def run(self, study: Study, seed: int, watcher: Watcher) -> dict[str, list[Trial]]:
        total = sum(_seconds(entry, self.data) * entry.seeds for entry in study.entries)
        trials, done = dict[str, list[Trial]](), 0.0
        for entry in study.entries:
            width = _seconds(entry, self.data) / total
            for number in range(entry.seeds):
                which = f", seed {number + 1} of {entry.seeds}" if entry.seeds > 1 else ""
                watcher.stage(f"Training {entry.title}{which}")
                members = [trials[title][0] for title in entry.members]
                share = Share(watcher, entry.title, done, width)
                trial = self._trial(entry, seed + number, members, share)
                trials.setdefault(entry.title, []).append(trial)
                done += width
        return trials

    def _trial(self, entry: Entry, seed: int, members: list[Trial], watcher: Watcher) -> Trial:
        if members:
            saved = combine([member.saved for member in members], self.data, prune=False)
            joint = joint_answers(saved, [member.answers.probabilities for member in members])
            report = {**saved.report, "seconds": sum(m.saved.report["seconds"] for m in members)}
            answers = Answers(joint, sum(member.answers.seconds for member in members))
            return Trial(replace(saved, report=report), answers)
        folder = self.work / digest_of([entry.kind, dict(entry.settings), seed])
        if not folder.exists():
            self._train(entry, seed, folder, watcher)
        saved = open_model(folder, entry.title)
        texts = self.data.texts_of(self.data.test)
        kept = folder / "answers.npz"
        return Trial(saved, timed_answers(lambda: restore(saved), texts, kept, lambda _: None))

    def _train(self, entry: Entry, seed: int, folder: Path, watcher: Watcher) -> None:
        settings, scratch = dict(entry.settings), folder.with_name(f"{folder.name} work")
        if settings.get("vectors") == GLOVE:
            settings["vectors"] = str(glove_file(self.given, self.workspace.folder("corpora")))
        began, recipe = time.monotonic(), Recipe(entry.kind, settings, seed)
        saved, _ = fit(self.data, recipe, self.workspace, scratch, watcher)
        report = {**saved.report, "seconds": time.monotonic() - began}
        save_model(replace(saved, report=report), folder)
        shutil.rmtree(scratch, ignore_errors=True)
