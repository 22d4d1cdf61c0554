"""Where each study's corpus comes from: a folder that the user names, or a download."""

import gzip
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd

from sentiment_core.downloads import download
from sentiment_core.errors import LensError
from sentiment_core.files import ASSETS, written_whole
from sentiment_core.text import fingerprints

_HUB = "https://huggingface.co"
_IMDB = f"{_HUB}/datasets/stanfordnlp/imdb/resolve/e6281661ce1c48d982bc483cf8a173c1bbeb5d31"
_EMOTION = f"{_HUB}/datasets/dair-ai/emotion/resolve/cab853a1dbdf4c42c2b3ef2173804746df8825fe"
_HEADLINES = (
    "https://raw.githubusercontent.com/rishabhmisra/News-Headlines-Dataset-For-Sarcasm-Detection"
    "/533946fdb9907fd13805072453d895cedcb7e6fc/Sarcasm_Headlines_Dataset.json"
)
GLOVE_ADDRESS = f"{_HUB}/stanfordnlp/glove/resolve/main/glove.6B.zip"
_GLOVE_FILE, _GLOVE_WORDS = "glove.6B.50d.top60k.txt.gz", 60_000
KAGGLE_FILE = "train.csv"


@dataclass(frozen=True)
class Source:
    addresses: dict[str, str]  # by split; "" where the source has none and ours is used
    read: Callable[[Path], pd.DataFrame]
    columns: tuple[str, str]  # the text and the label's number
    labels: tuple[str, ...]


def _parquets(folder: str, *splits: str) -> dict[str, str]:
    return {split: f"{folder}/{split}-00000-of-00001.parquet" for split in splits}


SOURCES = {
    "imdb": Source(
        _parquets(f"{_IMDB}/plain_text", "train", "test"),
        pd.read_parquet,
        ("text", "label"),
        ("negative", "positive"),
    ),
    "emotion": Source(
        _parquets(f"{_EMOTION}/split", "train", "validation", "test"),
        pd.read_parquet,
        ("text", "label"),
        ("sadness", "joy", "love", "anger", "fear", "surprise"),
    ),
    "sarcasm": Source(
        {"": _HEADLINES},
        lambda path: pd.read_json(path, lines=True),
        ("headline", "is_sarcastic"),
        ("not sarcastic", "sarcastic"),
    ),
    "disaster": Source({}, pd.read_csv, ("text", "target"), ("not disaster", "disaster")),
}


def corpus_file(name: str, given: Path | None, kept: Path) -> Path:
    """A CSV of `text`, `label` and `split`. What is downloaded or converted stays in `kept`."""
    source, ready = SOURCES[name], kept / f"{name}.csv.gz"
    if given and (own := _first_of(given, [ready.name, f"{name}.csv"])):
        return own
    if given:
        names = {split: Path(address).name for split, address in source.addresses.items()}
        files = {split: given / file for split, file in (names or {"": KAGGLE_FILE}).items()}
        if not all(file.is_file() for file in files.values()):
            wanted = " and ".join(file.name for file in files.values())
            raise LensError(f"There is no {ready.name} in {given}, and no {wanted} either.")
    elif ready.exists():
        return ready
    elif not source.addresses:
        raise LensError(
            f"The disaster tweets are behind a login. Download {KAGGLE_FILE} from the Kaggle "
            "competition nlp-getting-started, and name the folder that it is in."
        )
    else:
        files = {s: download(a, kept / f"{name} {s}.download") for s, a in source.addresses.items()}
    try:
        rows = pd.concat(_converted(name, split, file) for split, file in files.items())
    finally:
        for fetched in kept.glob(f"{name} *.download"):
            fetched.unlink()
    with written_whole(ready) as draft:
        rows.to_csv(draft, index=False, compression={"method": "gzip", "compresslevel": 1})
    return ready


def _first_of(folder: Path, names: list[str]) -> Path | None:
    return next((folder / name for name in names if (folder / name).is_file()), None)


def _converted(name: str, split: str, file: Path) -> pd.DataFrame:
    source = SOURCES[name]
    try:
        raw = source.read(file)
        texts = raw[source.columns[0]].astype(str)
        labels = [source.labels[number] for number in raw[source.columns[1]]]
    except (ValueError, LookupError, TypeError, OSError) as error:
        raise LensError(
            f"That is not the {name} corpus: its file should have the columns "
            f"{' and '.join(source.columns)}. Download it again."
        ) from error
    return pd.DataFrame({"text": texts, "label": labels, "split": split or _our_split(name, texts)})


def row_marks(texts: pd.Series) -> list[int]:
    """A text's repeats are numbered, as some fall on each side of our splits."""
    marks = pd.Series(fingerprints(texts))
    return fingerprints(marks.astype(str) + "x" + marks.groupby(marks).cumcount().astype(str))


def _our_split(name: str, texts: pd.Series) -> np.ndarray:
    tested = np.isin(row_marks(texts), np.load(ASSETS / "studies" / f"{name} test rows.npy"))
    if not tested.any():
        raise LensError(f"That file holds none of the {name} corpus's test rows. Check the file.")
    return np.where(tested, "test", "train")


def glove_file(given: Path | None, kept: Path) -> Path:
    ready = kept / _GLOVE_FILE
    if given and (own := _first_of(given, [_GLOVE_FILE, "glove.6B.50d.txt"])):
        return own
    if ready.exists():
        return ready
    archive = download(GLOVE_ADDRESS, kept / "glove.download")
    try:
        with zipfile.ZipFile(archive) as files, files.open("glove.6B.50d.txt") as vectors:
            commonest = b"".join(islice(vectors, _GLOVE_WORDS))
    except (zipfile.BadZipFile, KeyError) as error:
        raise LensError("The download did not hold GloVe's vectors. Try again.") from error
    finally:
        archive.unlink()
    with written_whole(ready) as draft:
        draft.write_bytes(gzip.compress(commonest, 1))
    return ready
