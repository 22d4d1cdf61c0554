"""Score a table's texts, and say why where a row gets no answer."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from sentiment_core.data.language import is_foreign
from sentiment_core.data.table import Table, with_columns
from sentiment_core.data.writing import EXCEL_FORMATS
from sentiment_core.models.classifier import UNSURE_BELOW, Classifier, Floats
from sentiment_core.text import MAX_TEXT_CHARACTERS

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
    codes, distinct = cells.factorize()
    texts: list[str] = distinct.tolist()
    lengths = np.array([len(text) for text in texts])
    # Texts of one length batch best, and a fixed order lets a checkpoint be a plain list.
    order = np.argsort(lengths, kind="stable")
    work = np.cumsum(np.minimum(lengths[order], MAX_TEXT_CHARACTERS) + 10)
    probabilities = np.full((len(texts), len(model.labels)), np.nan)
    earlier = _resumed(checkpoint, len(model.labels))
    probabilities[order[: len(earlier)]] = earlier
    for start, stop in chunks(work, len(earlier)):
        on_progress(work[start - 1] / work[-1] if start else 0)
        readable = [row for row in order[start:stop] if not note_for(texts[row], model)]
        probabilities[readable] = model.predict_proba([texts[row] for row in readable])
        if checkpoint:
            with checkpoint.open("ab") as file:
                file.write(probabilities[order[start:stop]].tobytes())
    on_progress(1)
    return _answers(texts, probabilities, model).iloc[codes].reset_index(drop=True)


def chunks(work: Floats, start: int) -> Iterator[tuple[int, int]]:
    while start < len(work):
        stop = int(np.searchsorted(work, work[start] + _CHUNK_CHARACTERS))
        yield start, stop
        start = stop


def _resumed(checkpoint: Path | None, label_count: int) -> Floats:
    if checkpoint is None or not checkpoint.exists():
        return np.zeros((0, label_count))
    with checkpoint.open("r+b") as file:  # a killed run may have left part of a row
        file.truncate(checkpoint.stat().st_size // (8 * label_count) * (8 * label_count))
    return np.fromfile(checkpoint).reshape(-1, label_count)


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
