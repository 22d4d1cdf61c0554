"""Score a table's texts, and say why where a row gets no answer."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from sentiment_core.data.excel import EXCEL_FORMATS
from sentiment_core.data.language import is_foreign
from sentiment_core.data.splits import Rows
from sentiment_core.data.table import Table, with_columns
from sentiment_core.models.classifier import UNSURE_BELOW, Classifier, Floats
from sentiment_core.text import MAX_TEXT_CHARACTERS
from sentiment_core.workflows.ledger import Ledger

BLANK = "No text"
TOO_LONG = f"Not scored: longer than {MAX_TEXT_CHARACTERS:,} characters"
FOREIGN = "Not scored: in a language that this model cannot read"
_CHUNK_CHARACTERS = 40_000  # about half a second's work, so that progress and cancel feel live

OnProgress = Callable[[float], None]


def note_for(text: str, model: Classifier) -> str:
    """Why this text gets no prediction; empty where it gets one."""
    if len(text) > MAX_TEXT_CHARACTERS:
        return TOO_LONG
    if not text.replace("\u200b", "").replace("\ufeff", "").strip():
        return BLANK
    return FOREIGN if is_foreign(text, model.info.languages) else ""


def warning_for(text: str, model: Classifier) -> str:
    """To stand in place of an explanation's sentence."""
    cannot = "This model cannot read the text's language, so do not trust its answer."
    return cannot if note_for(text, model) == FOREIGN else ""


def texts_of(table: Table, columns: Sequence[str]) -> pd.Series:
    """All of the first column's cells, then the next column's."""
    return pd.concat([table.frame[column] for column in columns], ignore_index=True)


def score_columns(
    table: Table,
    columns: Sequence[str],
    model: Classifier,
    on_progress: OnProgress = lambda share: None,
    checkpoint: Path | None = None,
) -> pd.DataFrame:
    """One row of answers for each of `texts_of`."""
    return score_texts(texts_of(table, columns), model, on_progress, checkpoint)


def score_texts(
    cells: pd.Series, model: Classifier, on_progress: OnProgress, checkpoint: Path | None = None
) -> pd.DataFrame:
    return Scoring(cells, Scorer(model), Ledger(checkpoint, len(model.labels))).answers(on_progress)


def probabilities_of(model: Classifier, texts: list[str]) -> Floats:
    """Missing for a text that gets a note."""
    readable = [place for place, text in enumerate(texts) if not note_for(text, model)]
    found = np.full((len(texts), len(model.labels)), np.nan)
    found[readable] = model.predict_proba([texts[place] for place in readable])
    return found


@dataclass(frozen=True, eq=False)
class Scorer:
    """Where batches are scored. This one works on the spot, when it is asked for a result."""

    model: Classifier

    def begin(self, texts: list[str]) -> Callable[[], Floats]:
        return partial(probabilities_of, self.model, texts)


class Scoring:
    """The batches depend on the texts alone, so every scorer gives the same answers."""

    def __init__(self, cells: pd.Series, scorer: Scorer, ledger: Ledger) -> None:
        self._codes, distinct = cells.factorize()
        self._texts: list[str] = distinct.tolist()
        self._model, self._ledger = scorer.model, ledger
        self._found = np.full((len(distinct), len(scorer.model.labels)), np.nan)
        lengths = np.array([len(text) for text in self._texts])
        order = np.argsort(lengths, kind="stable")  # texts of one length batch best
        work = np.cumsum(np.minimum(lengths[order], MAX_TEXT_CHARACTERS) + 10)
        self._begun = deque[tuple[float, Rows, Callable[[], Floats]]]()
        for start, stop in chunks(work, 0):
            rows = order[start:stop]
            if (earlier := ledger.take(len(rows))) is None:
                result = scorer.begin([self._texts[row] for row in rows])
                self._begun.append((work[start - 1] / work[-1] if start else 0, rows, result))
            else:
                self._found[rows] = earlier

    def answers(self, on_progress: OnProgress) -> pd.DataFrame:
        while self._begun:
            share, rows, result = self._begun.popleft()
            on_progress(share)
            self._found[rows] = result()
            self._ledger.add(self._found[rows])
        on_progress(1)
        answers = _answers(self._texts, self._found, self._model)
        return answers.iloc[self._codes].reset_index(drop=True)


def chunks(work: Floats, start: int) -> Iterator[tuple[int, int]]:
    while start < len(work):
        stop = int(np.searchsorted(work, work[start] + _CHUNK_CHARACTERS))
        yield start, stop
        start = stop


def _answers(texts: list[str], probabilities: Floats, model: Classifier) -> pd.DataFrame:
    scored = ~np.isnan(probabilities[:, 0])
    winners = np.array(model.labels, dtype=object)[probabilities.argmax(axis=1)]
    notes = ["" if ok else note_for(text, model) for text, ok in zip(texts, scored, strict=True)]
    return pd.DataFrame(
        {
            "prediction": pd.Series(np.where(scored, winners, ""), dtype=str),
            "confidence": probabilities.max(axis=1).round(4),
            **{f"p_{label}": probabilities[:, i].round(4) for i, label in enumerate(model.labels)},
            "note": pd.Series(notes, dtype=str),
        }
    )


def scored_table(
    table: Table, columns: Sequence[str], answers: pd.DataFrame, themes: pd.DataFrame | None = None
) -> pd.DataFrame:
    """The input's columns, untouched, then the answers; with several texts, a set for each."""
    rows, parts = len(table.frame), []
    for place, column in enumerate(columns):
        part = answers.iloc[place * rows : (place + 1) * rows].reset_index(drop=True)
        part = part.join(themes) if themes is not None and not place else part
        parts.append(part.add_suffix(f" ({column})") if len(columns) > 1 else part)
    result = with_columns(table, pd.concat(parts, axis=1))
    added, unsure = result.columns[table.frame.shape[1] :], f'[<{UNSURE_BELOW}]0%" unsure";0%'
    result.attrs[EXCEL_FORMATS] = {name: unsure for name in added if name.startswith("confidence")}
    return result
