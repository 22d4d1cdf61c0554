"""Name, rename, delete, export and import the user's own models."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from sentiment_core.errors import LensError
from sentiment_core.files import digest_of, remove, written_whole
from sentiment_core.models import MODEL_RECORD
from sentiment_core.models.library import own_models
from sentiment_core.models.starters import STARTERS
from sentiment_core.workspace import Workspace

if TYPE_CHECKING:
    from sentiment_core.models.store import SavedModel

EXTENSION = ".lens"
_TRAINING_ROWS = "training rows"
_LONGEST_NAME = 60
_NAME = re.compile(r"\w(?:[\w .()+-]*[\w)+])?")
_WINDOWS_DEVICES = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")
_ARCHIVE_ENTRY = re.compile(r"(member-\d\d/){0,4}(model\.json|weights\.safetensors)")
_MOST_UNPACKED = 4 * 2**30


def check_name(name: str) -> str:
    name = name.strip()
    if len(name) > _LONGEST_NAME or not _NAME.fullmatch(name) or _WINDOWS_DEVICES.fullmatch(name):
        raise LensError(
            f'"{name[:70]}" cannot be a model\'s name. Use up to {_LONGEST_NAME} letters, digits, '
            "spaces, dashes, dots and brackets."
        )
    if name.casefold() in STARTERS:
        raise LensError(f"{name} is a starter model. Choose another name.")
    return name


def is_taken(name: str, workspace: Workspace) -> bool:
    return name.casefold() in map(str.casefold, own_models(workspace))


def new_folder(name: str, workspace: Workspace) -> Path:
    name = check_name(name)
    if is_taken(name, workspace):
        raise LensError(f"There is already a model called {name}. Choose another name.")
    return workspace.folder("models") / name


def free_name(wish: str, workspace: Workspace, reserved: Iterable[str] = ()) -> str:
    """A usable name as close to `wish` as can be."""
    stem = (
        " ".join(re.sub(r"[^\w-]+", " ", wish).split())[: _LONGEST_NAME - 5].strip(" -") or "model"
    )
    taken = {name.casefold() for name in (*STARTERS, *own_models(workspace), *reserved)}
    names = (stem if number == 1 else f"{stem} {number}" for number in range(1, len(taken) + 3))
    return next(n for n in names if n.casefold() not in taken and not _WINDOWS_DEVICES.fullmatch(n))


def own_folder(name: str, workspace: Workspace) -> Path:
    for known, folder in own_models(workspace).items():
        if known.casefold() == name.strip().casefold():
            return folder
    raise LensError(f'None of your own models is called "{name}". Check its name.')


def rename(name: str, new_name: str, workspace: Workspace) -> str:
    folder = own_folder(name, workspace)
    only_case = check_name(new_name).casefold() == folder.name.casefold()
    target = folder.with_name(new_name.strip()) if only_case else new_folder(new_name, workspace)
    return folder.rename(target).name


def training_rows_path(folder: Path, workspace: Workspace) -> Path | None:
    """Kept outside the model, so that sharing its folder shares no text. Renaming keeps them."""
    if not (folder / MODEL_RECORD).is_file():
        return None
    record = (folder / MODEL_RECORD).read_text(encoding="utf-8", errors="replace")
    return workspace.folder(_TRAINING_ROWS) / f"{digest_of(record)}.parquet"


def delete(name: str, workspace: Workspace) -> None:
    remove(own_folder(name, workspace))
    # A damaged model no longer leads to its rows, and an imported copy shares them.
    kept = {training_rows_path(each, workspace) for each in own_models(workspace).values()}
    for rows in set((workspace.root / _TRAINING_ROWS).glob("*.parquet")) - kept:
        rows.unlink(missing_ok=True)


def export(name: str, workspace: Workspace) -> bytes:
    folder, packed = own_folder(name, workspace), io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path in sorted(folder.rglob("*")):
            if _ARCHIVE_ENTRY.fullmatch(entry := path.relative_to(folder).as_posix()):
                archive.write(path, entry)
    return packed.getvalue()


def import_model(content: bytes, name: str, workspace: Workspace) -> None:
    """Only JSON and safetensors are unpacked, and the model must answer before it is kept."""
    from sentiment_core.models.catalog import restore
    from sentiment_core.models.store import open_model

    folder = new_folder(name, workspace)
    with written_whole(folder) as scratch:
        try:
            archive = zipfile.ZipFile(io.BytesIO(content))
            entries = [e for e in archive.infolist() if _ARCHIVE_ENTRY.fullmatch(e.filename)]
            archive.getinfo(MODEL_RECORD)
            workspace.check_room(size := sum(entry.file_size for entry in entries))
            if size > _MOST_UNPACKED:
                raise LensError(
                    "The model is over 4 GB once unpacked, which is too large to import."
                )
            archive.extractall(scratch, entries)
        except (
            zipfile.BadZipFile,
            KeyError,
            EOFError,
            RuntimeError,
            ValueError,
            zlib.error,
        ) as error:
            raise LensError(
                "This is not a Sentiment Lens model, or it is damaged. Export it again."
            ) from error
        saved = open_model(scratch, name)
        if workspace.is_visitor:
            _check_encoders(saved)
        restore(saved)


def _check_encoders(saved: SavedModel) -> None:
    """A model names its encoder, which could be any path or anything on the hub."""
    from sentiment_core.models.kinds.transformer import ENCODERS

    known = [*ENCODERS, *(starter.encoder for starter in STARTERS.values() if starter.encoder)]
    encoder = saved.parts.shape.get("encoder", known[0])
    if encoder not in known or encoder in STARTERS:
        raise LensError("This model needs a language model that visitors cannot load here.")
    for member in saved.parts.members:
        _check_encoders(member)
