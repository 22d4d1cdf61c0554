"""Find a model by name, and load it once."""

import os
import re
import threading
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from sentiment_core.errors import LensError
from sentiment_core.files import ASSETS, read_record
from sentiment_core.models import MODEL_FORMAT, MODEL_RECORD

if TYPE_CHECKING:
    from sentiment_core.models.classifier import Classifier

DEFAULT_MODEL = "sentiment"
OFFLINE_MODEL = "sentiment-offline"
STARTERS_FOLDER = ASSETS / "models"
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_loading: dict[str, threading.Lock] = {}


STARTERS = {
    DEFAULT_MODEL: "The default, for English. Downloads 90 MB on first use.",
    OFFLINE_MODEL: "Simpler and less accurate, for English. Needs no download.",
}


@dataclass(frozen=True)
class ModelEntry:
    name: str
    kind: str
    labels: list[str]
    description: str


def model_entries() -> list[ModelEntry]:
    """The models that can be chosen by name, without loading any."""
    entries = []
    for name, description in STARTERS.items():
        record = read_record(STARTERS_FOLDER / name / MODEL_RECORD, MODEL_FORMAT)
        entries.append(ModelEntry(name, record["kind"], record["labels"], description))
    return entries


def load_model(name: str | os.PathLike[str] = DEFAULT_MODEL) -> "Classifier":
    """A starter's name, a folder, or a Hugging Face text classifier as owner/name."""
    source, version = locate(name)
    with _loading.setdefault(source, threading.Lock()):
        return _load(source, version)


def locate(name: str | os.PathLike[str]) -> tuple[str, str]:
    """The folder or hub name, and a mark that changes whenever the folder's files do."""
    wanted = os.fspath(name).strip()
    starter = wanted.lower() in STARTERS
    folder = STARTERS_FOLDER / wanted.lower() if starter else Path(wanted).expanduser()
    if wanted and os.path.isdir(folder):
        files = sorted(path for path in folder.iterdir() if path.is_file())
        return str(folder.resolve()), str([path.stat().st_mtime_ns for path in files])
    if _HUB_NAME.fullmatch(wanted):
        return wanted, ""
    raise LensError(
        f'There is no model called "{wanted}". Choose {", ".join(STARTERS)}, '
        "a folder that holds a model, or a Hugging Face model written as owner/name."
    )


@lru_cache(maxsize=4)
def _load(source: str, _version: str) -> "Classifier":
    from sentiment_core.models.store import open_model

    if not (Path(source) / MODEL_RECORD).is_file():
        from sentiment_core.models.hub_classifier import load_hub_classifier

        return load_hub_classifier(source)
    saved = open_model(Path(source))
    if saved.info.kind == "transformer":
        from sentiment_core.models.transformer import restore

        return restore(saved)
    from sentiment_core.models.linear import LinearClassifier

    return LinearClassifier(saved)
