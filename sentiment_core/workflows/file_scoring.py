"""From a file to a scored file. Stopped at any point, the same request carries on."""

import logging
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pandas as pd
from filelock import FileLock, Timeout

from sentiment_core.data.reading import Source
from sentiment_core.data.writing import write_lots
from sentiment_core.errors import LensError
from sentiment_core.files import digest_of
from sentiment_core.models.library import load_model, locate
from sentiment_core.workflows.extras import extra_column
from sentiment_core.workflows.ledger import Ledger
from sentiment_core.workflows.scoring import OnProgress, Scorer, scored_table, texts_of
from sentiment_core.workflows.streaming import Lot, scored_lots
from sentiment_core.workflows.suitability import Advice, advice_for
from sentiment_core.workflows.summary import Summary, summarise, summary_lines
from sentiment_core.workspace import Workspace

log = logging.getLogger(__name__)

_KEY_WORDS_SHARE = 2 / 3  # of the time


class FileScoring:
    def __init__(
        self, source: Source, columns: list[str], model: str, extras: Sequence[str], key_words: bool
    ) -> None:
        self._source, self._columns, self._key_words = source, columns, key_words
        self._model, self._extras, self._workspace = model, extras, Workspace.default()
        self._located = {name: locate(name, self._workspace) for name in (model, *extras)}
        self._loaded = {name: load_model(name) for name in self._located}
        self.summary = Summary({}, 0, {})
        self.advice: Advice | None = None

    def write(self, out: Path, exact: bool, on_progress: OnProgress, scheduler: str | None) -> None:
        with self._checkpoints() as folder, ExitStack() as stack:
            scorers = {}
            for place, (name, model) in enumerate(self._loaded.items()):
                scorer = Scorer(model)
                if scheduler:
                    from sentiment_core.workflows.cluster import on_cluster

                    scorer = stack.enter_context(
                        on_cluster(scheduler, model, self._located[name][0])
                    )
                scorers[name] = scorer, Ledger(folder / f"{place}.f64", len(model.labels))
            write_lots(
                self._scored(scorers, folder, on_progress),
                out,
                self._source.sample.headers,
                exact,
                lambda: summary_lines(self.summary, self._model),
                draft_name=folder.name,
            )

    @contextmanager
    def _checkpoints(self) -> Iterator[Path]:
        request = [self._source.identity, self._columns, list(self._located.values())]
        folder = self._workspace.folder("checkpoints") / digest_of(request)
        folder.mkdir(exist_ok=True)
        lock = FileLock(folder / "lock", timeout=0)
        try:
            lock.acquire()
        except Timeout:
            raise LensError(
                "This file is already being scored in this way. Wait for that."
            ) from None
        try:
            if any(folder.glob("*.f64")):
                log.info("Carrying on from where this stopped.")
            yield folder
        finally:
            lock.release()
        shutil.rmtree(folder, ignore_errors=True)

    def _scored(
        self, scorers: dict[str, tuple[Scorer, Ledger]], folder: Path, on_progress: OnProgress
    ) -> Iterator[pd.DataFrame]:
        source, scored, worded = self._source, 0.0, 0.0
        weight = _KEY_WORDS_SHARE * self._key_words

        def note(scored_now: float, worded_now: float) -> None:
            nonlocal scored, worded
            scored, worded = scored_now, worded_now
            on_progress(((1 - weight) * scored + weight * worded) / source.rows)

        done = 0
        for lot in scored_lots(source.lots(), self._columns, scorers, lambda n: note(n, worded)):
            rows = len(lot.table.frame)
            yield self._finished(
                lot,
                lambda share: note(scored, done + share * rows),  # noqa: B023
                folder / f"key words from {done}.txt",
            )
            done += rows

    def _finished(self, lot: Lot, on_key_words: OnProgress, checkpoint: Path) -> pd.DataFrame:
        answers, found = lot.answers[self._model], summarise(lot.answers[self._model])
        if not self.summary.counts:
            self.advice = advice_for(
                self._model, texts_of(lot.table, self._columns), answers, found
            )
        self.summary += found
        if self._key_words:
            from sentiment_core.workflows.key_words import key_word_column

            model = self._loaded[self._model]
            answers = answers.join(
                key_word_column(lot.table, self._columns, answers, model, on_key_words, checkpoint)
            )
        for name in self._extras:
            answers = answers.join(extra_column(name, lot.answers[name]))
        return scored_table(lot.table, self._columns, answers)
