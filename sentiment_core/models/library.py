"""Find a model by name, and load it once."""

from __future__ import annotations  # or `inspect.signature` fails on a name imported for typing

import os
import re
import threading
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sentiment_core.errors import LensError
from sentiment_core.files import ASSETS, read_record
from sentiment_core.models import MODEL_FORMAT, MODEL_RECORD, MODEL_WEIGHTS
from sentiment_core.models.starters import DEFAULT_MODEL, STARTERS
from sentiment_core.wording import listed
from sentiment_core.workspace import PUBLISHED, Workspace

if TYPE_CHECKING:
    from sentiment_core.models.classifier import Classifier

STARTERS_FOLDER = ASSETS / "models"
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_loading: dict[str, threading.Lock] = {}


@dataclass(frozen=True)
class ModelEntry:
    name: str
    kind: str
    labels: list[str]
    description: str
    report: dict[str, Any]


def own_models(workspace: Workspace) -> dict[str, Path]:
    """The user's trained and imported models, the newest first."""
    return {folder.name: folder for folder in workspace.entries("models", MODEL_RECORD)}


def named_models(workspace: Workspace) -> dict[str, Path]:
    """The starters, the user's own models, and for a visitor those that the host has published."""
    folders = {name: STARTERS_FOLDER / name for name in STARTERS} | own_models(workspace)
    for name, folder in own_models(workspace.host).items() if workspace.is_visitor else ():
        if (folder / PUBLISHED).exists():
            folders.setdefault(name, folder)
    return folders


def model_entries(workspace: Workspace) -> list[ModelEntry]:
    """The models that can be chosen by name, without loading any."""
    return [_entry(folder) for folder in named_models(workspace).values()]


def _entry(folder: Path) -> ModelEntry:
    try:
        record = read_record(folder / MODEL_RECORD, MODEL_FORMAT)
        kind, labels = record["kind"], record["labels"]
        named = listed(labels) if len(labels) <= 5 else f"{len(labels)} labels"
        report = dict(record.get("report", {}))
    except (
        LensError,
        KeyError,
        TypeError,
        ValueError,
    ):  # it stays listed, so that it can be deleted
        return ModelEntry(folder.name, "", [], "Damaged, or from a newer release.", {})
    starter = STARTERS.get(folder.name)
    about = starter.description if starter else f"Your {kind} model, for {named}."
    return ModelEntry(folder.name, kind, labels, about, report)


def load_model(
    name: str | os.PathLike[str] = DEFAULT_MODEL, workspace: Workspace | None = None
) -> Classifier:
    """A starter or a trained model by name, a folder, or owner/name on Hugging Face."""
    source, version = locate(name, workspace or Workspace.default())
    with _loading.setdefault(source, threading.Lock()):
        # However many other models a room uses, a starter is loaded only once.
        return (_load_starter if Path(source).parent == STARTERS_FOLDER else _load_other)(
            source, version
        )


def locate(name: str | os.PathLike[str], workspace: Workspace) -> tuple[str, str]:
    """The folder or hub name, and a mark that changes whenever the folder's files do."""
    wanted = os.fspath(name).strip()
    named = named_models(workspace)
    found = next((at for known, at in named.items() if known.casefold() == wanted.casefold()), None)
    if found is None and workspace.is_visitor:
        raise LensError(f'There is no model called "{wanted}" here. Choose one from the list.')
    folder = found or Path(os.path.expanduser(wanted))
    if wanted and os.path.isdir(folder):
        files = sorted(path for path in folder.glob("[!.]*") if path.is_file())
        return str(folder.resolve()), str([path.stat().st_mtime_ns for path in files])
    if _HUB_NAME.fullmatch(wanted):
        return wanted, ""
    raise LensError(
        f'There is no model called "{wanted}". Choose {", ".join(list(named)[-12:])}, '
        "a folder that holds a model, or a Hugging Face model written as owner/name."
    )


def _load(source: str, _version: str) -> Classifier:
    if not any(Path(source, name).is_file() for name in (MODEL_RECORD, MODEL_WEIGHTS)):
        from sentiment_core.models.hub_classifier import load_hub_classifier

        return load_hub_classifier(source)
    from sentiment_core.models.catalog import restore
    from sentiment_core.models.store import open_model

    return restore(open_model(Path(source)))


_load_starter, _load_other = cache(_load), lru_cache(maxsize=4)(_load)
