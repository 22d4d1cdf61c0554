"""The words behind each row's answer, as a column."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import regex

from sentiment_core.data.table import Table
from sentiment_core.explainers.key_words import quick_method, quick_scores
from sentiment_core.explainers.reasons import STRONG, adjoins, strong_runs
from sentiment_core.insights.terms import ONLY_IN_PHRASES, says_something
from sentiment_core.models.classifier import Classifier
from sentiment_core.text import NEGATION, Word, lowered, split_words
from sentiment_core.workflows.scoring import OnProgress, chunks, texts_of

SEPARATOR = "; "
_MOST_PHRASES = 3
_NEGATION = regex.compile(NEGATION)


def stands_alone(word: str) -> bool:
    """A word in lower case that means something without its neighbours."""
    return says_something(word) and word not in ONLY_IN_PHRASES and not _NEGATION.search(word)


def _phrases(text: str, words: list[Word], scores: list[float]) -> Iterator[str]:
    """The strongest runs, without filler at their ends, and with the word that a "not" is about."""
    spelt = [lowered(word.text) for word in words]
    for run in strong_runs(text, words, scores, max(STRONG * max(scores, default=0), 1e-9)):
        telling = [index for index in run if says_something(spelt[index])]
        if not telling:
            continue
        first, last = telling[0], telling[-1]
        while (
            not stands_alone(spelt[last]) and last < run.stop + 1 and adjoins(text, words, last + 1)
        ):
            last += 1
        if any(stands_alone(word) or _NEGATION.search(word) for word in spelt[first : last + 1]):
            yield " ".join(text[words[first].start : words[last].end].split())


def key_words(model: Classifier, texts: Sequence[str], labels: Sequence[str]) -> list[str]:
    words = [split_words(text) for text in texts]
    places = np.array([model.labels.index(label) for label in labels], dtype=np.intp)
    found = []
    for text, own, scores in zip(
        texts, words, quick_scores(model, texts, words, places), strict=True
    ):
        phrases = list(dict.fromkeys(_phrases(text, own, scores.tolist())))
        apart = [p for p in phrases if not any(p != other and p in other for other in phrases)]
        found.append(SEPARATOR.join(apart[:_MOST_PHRASES]))
    return found


def key_word_column(
    table: Table,
    columns: Sequence[str],
    answers: pd.DataFrame,
    model: Classifier,
    on_progress: OnProgress = lambda share: None,
    checkpoint: Path | None = None,
) -> pd.Series:
    """A cell for each row of `answers`. Its name says how the words were found."""
    texts = texts_of(table, columns)
    rows = pd.DataFrame({"text": texts, "label": answers["prediction"], "size": texts.str.len()})
    rows = rows[rows["label"] != ""].drop_duplicates("text").sort_values("size", kind="stable")
    work, found = (rows["size"] + 10).cumsum().to_numpy(), _resumed(checkpoint)
    for start, stop in chunks(work, len(found)):
        on_progress(work[start] / work[-1])
        part = rows.iloc[start:stop]
        found += (cells := key_words(model, part["text"].tolist(), part["label"].tolist()))
        if checkpoint:
            with checkpoint.open("ab") as file:
                file.write("".join(f"{cell}\n" for cell in cells).encode(errors="replace"))
    column = texts.map(pd.Series(found, rows["text"], dtype=str)).fillna("").astype(str)
    return column.rename(f"key words ({quick_method(model)})")


def _resumed(checkpoint: Path | None) -> list[str]:
    if checkpoint is None or not checkpoint.exists():
        return []
    with checkpoint.open("r+b") as file:  # a killed run may have left part of a line
        content = file.read()
        file.truncate(whole := content.rfind(b"\n") + 1)
    return content[:whole].decode().split("\n")[:-1]
