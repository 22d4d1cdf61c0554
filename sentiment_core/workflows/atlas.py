"""A file's texts as vectors of what they are about. It is built once, in a folder."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from sentiment_core.data.language import is_foreign, mostly_english
from sentiment_core.data.splits import Rows
from sentiment_core.data.table import Table
from sentiment_core.errors import LensError, cleared_if_damaged
from sentiment_core.files import read_record, remove, save_array, write_record, written_whole
from sentiment_core.maps.projection import Points, lay_out
from sentiment_core.maps.subjects import Noise, unknown_words
from sentiment_core.maps.themes import unit
from sentiment_core.models import DEFAULT_ENCODER, MULTILINGUAL_ENCODER
from sentiment_core.models.classifier import Classifier
from sentiment_core.training.history import Watcher
from sentiment_core.workspace import FORMAT

MOST_DRAWN = 10_000  # different texts
HAS_CONTENT, NO_CONTENT, OTHER_LANGUAGE = range(3)
EDITS = "themes *"  # the files that hold the user's changes; all else can be worked out again
_TEXTS_AT_ONCE, _LONGEST = 1_000, 1_500
_READING_SHARE = 0.85  # of the time
_loading = threading.Lock()


@cache
def _encoder(name: str) -> Classifier:
    from sentiment_core.models.encoder import frozen_encoder

    return frozen_encoder(name)[0]


def meanings(encoder: str, texts: Sequence[str]) -> Points:
    with _loading:
        model = _encoder(encoder)
    return unit(model.embed([text[:_LONGEST] for text in texts]))


def distinct_texts(table: Table) -> tuple[list[str], Rows]:
    """The texts, in an order that is random but does not depend on the file's; and each row's."""
    cells = table.frame[table.text_column].str.replace(r"\s+", " ", regex=True).str.strip()
    for curly, straight in (("[\u2018\u2019]", "'"), ("[\u201c\u201d]", '"')):
        cells = cells.str.replace(curly, straight, regex=True)
    distinct = cells[cells != ""].drop_duplicates()
    if distinct.empty:
        raise LensError(f'The column "{table.text_column}" holds no text. Choose another.')
    mixed = distinct.iloc[np.argsort(pd.util.hash_pandas_object(distinct, index=False).to_numpy())]
    return mixed.tolist(), pd.Index(mixed).get_indexer(cells)


@dataclass(frozen=True, eq=False)
class Atlas:
    folder: Path

    @cached_property
    def _about(self) -> dict[str, Any]:
        return read_record(self.folder / "atlas.json", FORMAT)

    @property
    def encoder(self) -> str:
        return str(self._about["encoder"])

    @cached_property
    def noise(self) -> Noise:
        return Noise(frozenset(self._about["brands"]), tuple(self._about["boilerplate"]))

    @cached_property
    def _table(self) -> pd.DataFrame:
        return pd.read_parquet(self.folder / "texts.parquet")

    @property
    def texts(self) -> pd.Series:
        """Each different text once. The first `drawn` are a fair sample."""
        return self._table["text"]

    @property
    def kinds(self) -> Rows:
        return np.asarray(self._table["kind"])

    @property
    def drawn(self) -> int:
        return min(len(self._table), MOST_DRAWN)

    @cached_property
    def text_of_row(self) -> Rows:
        """-1 for a blank row."""
        return np.asarray(np.load(self.folder / "rows.npy"))

    @cached_property
    def vectors(self) -> np.ndarray:
        return np.memmap(self.folder / "vectors.f16", np.float16, "r").reshape(len(self._table), -1)

    @cached_property
    def themed(self) -> Rows:
        """The texts that themes are looked for in."""
        return np.flatnonzero(self.kinds == HAS_CONTENT)[:MOST_DRAWN]

    @cached_property
    def layout(self) -> Points:
        """Five numbers for each of `themed`, in which clusters stand out."""
        return np.asarray(np.load(self.folder / "layout.npy"))

    @property
    def is_built(self) -> bool:
        return (self.folder / "layout.npy").exists()

    def check(self) -> None:
        """If it is damaged, it is cleared for building again."""
        with cleared_if_damaged(self._clear):
            _ = self.noise, self.text_of_row, self.vectors, self.layout

    def _clear(self) -> None:
        for path in self.folder.glob("*"):
            if not path.match(EDITS):
                remove(path)

    def embed(self, texts: Sequence[str]) -> Points:
        return meanings(self.encoder, texts)

    def embed_subjects(self, texts: Sequence[str]) -> Points:
        """As the file's own texts were read."""
        subjects = self.noise.subjects(texts)
        return self.embed([subject or text for subject, text in zip(subjects, texts, strict=True)])

    def build(self, table: Table, watcher: Watcher, encoder: str = "") -> Atlas:
        """Carries on from whatever is already in the folder."""
        if not (self.folder / "atlas.json").exists():
            watcher.stage("Reading the comments")
            self._sort_texts(table, encoder)
        if not self.is_built:
            self._embed_all(watcher)
            watcher.stage("Finding neighbours. The very first time, this takes a minute")
            layout = lay_out(_evened(unit(self.vectors[self.themed])), 5, seed=0, spacing=0)
            save_array(layout, self.folder / "layout.npy")
        return self

    def _sort_texts(self, table: Table, encoder: str) -> None:
        texts, text_of_row = distinct_texts(table)
        encoder = encoder or (DEFAULT_ENCODER if mostly_english(texts) else MULTILINGUAL_ENCODER)
        noise = Noise.of(texts, _names_in_other_columns(table))
        save_array(text_of_row, self.folder / "rows.npy")
        subjects, known = noise.subjects(texts), ["en"] * (encoder == DEFAULT_ENCODER)
        unreadable = unknown_words(subjects) if known else [False] * len(texts)
        kinds = [
            OTHER_LANGUAGE
            if odd or is_foreign(text, known)
            else HAS_CONTENT
            if subject
            else NO_CONTENT
            for text, subject, odd in zip(texts, subjects, unreadable, strict=True)
        ]
        with written_whole(self.folder / "texts.parquet") as draft:
            pd.DataFrame({"text": texts, "subject": subjects, "kind": kinds}).to_parquet(draft)
        about = {"brands": sorted(noise.brands), "boilerplate": noise.boilerplate}
        write_record(self.folder / "atlas.json", {"encoder": encoder, **about}, FORMAT)

    def _embed_all(self, watcher: Watcher) -> None:
        watcher.stage("Reading what each comment is about")
        texts = self._table["subject"].where(self._table["subject"] != "", self.texts)
        row_bytes = 2 * self.embed([""]).shape[1]
        with (self.folder / "vectors.f16").open("ab") as file:
            # Back to a whole chunk, so that a resumed run has the batches of an unbroken one.
            done = file.tell() // row_bytes // _TEXTS_AT_ONCE * _TEXTS_AT_ONCE
            file.truncate(done * row_bytes)
            for start in range(done, len(texts), _TEXTS_AT_ONCE):
                watcher.progress(_READING_SHARE * start / len(texts))
                chunk = texts.iloc[start : start + _TEXTS_AT_ONCE].tolist()
                file.write(self.embed(chunk).astype(np.float16).tobytes())
        watcher.progress(_READING_SHARE)


def _names_in_other_columns(table: Table) -> list[str]:
    others = table.frame.drop(columns=table.text_column)
    values = (column.str.strip().unique() for _, column in others.head(20_000).items())
    return [str(value) for each in values if len(each) <= 50 for value in each]


def _evened(vectors: Points) -> Points:
    """The strongest directions are turned down a little, so that finer subjects count too."""
    if len(vectors) < 200:
        return vectors
    from sklearn.decomposition import PCA

    directions = PCA(128, random_state=0).fit(vectors)
    return unit(directions.transform(vectors) / (directions.explained_variance_ + 1e-6) ** 0.15)
