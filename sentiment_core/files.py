"""Where things live on disk, and how they are written without leaving half a file."""

import hashlib
import json
import os
import shutil
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from sentiment_core.errors import DamagedError, LensError, in_plain_words, is_full_disk

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the pages and assets inside the package; a checkout has them beside it.
APP_ROOT = _PACKAGE / "app" if (_PACKAGE / "app").is_dir() else _PACKAGE.parent
ASSETS = APP_ROOT / "assets"


@contextmanager
def written_whole(path: Path, draft_name: str = "") -> Iterator[Path]:
    """Yield a temporary name for a file or folder, which becomes `path` only on success.

    With `draft_name`, what a killed run left under that name is written over.
    """
    draft = path.with_name(f".{draft_name or uuid.uuid4().hex[:12]}{path.suffix}.part")
    try:
        yield draft
        os.replace(draft, path)
    except OSError as error:
        if is_full_disk(error):
            raise LensError(in_plain_words(error)) from error
        raise LensError(
            f"Could not save {path.name}: {error.strerror or error}. Check that the folder "
            "exists, and that the file is not open in another program."
        ) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        if draft.is_file():
            draft.unlink()


@contextmanager
def made_once(folder: Path) -> Iterator[Path]:
    """As `written_whole`, for a folder named by its contents, which another may make first."""
    try:
        with written_whole(folder) as draft:
            draft.mkdir()
            yield draft
    except LensError:
        if not folder.exists():
            raise


def remove(path: Path) -> None:
    """A folder is hidden first, so that a crash cannot leave half of it in view."""
    if path.is_dir():
        path = path.rename(path.with_name(f".{uuid.uuid4().hex[:12]}.part"))
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)


def size_of(path: Path) -> int:
    total = 0
    for each in [path, *(Path(top, name) for top, _, names in os.walk(path) for name in names)]:
        with suppress(OSError):  # work may be going on in it
            total += 0 if each.is_dir() else each.stat().st_size
    return total


def save_array(array: Any, path: Path) -> None:
    import numpy as np

    with written_whole(path) as draft, draft.open("wb") as file:
        np.save(file, array)


def digest_of(settings: object) -> str:
    """A file name that is the same whenever the settings are."""
    packed = json.dumps(settings, sort_keys=True).encode()
    return hashlib.blake2b(packed, digest_size=10).hexdigest()


def write_record(path: Path, fields: Mapping[str, Any], version: int) -> None:
    with written_whole(path) as draft:
        draft.write_text(json.dumps({"format": version, **fields}, indent=1), encoding="utf-8")


def read_record(path: Path, version: int) -> dict[str, Any]:
    """Read a versioned JSON file, refusing one from a later release."""
    try:
        fields: dict[str, Any] = json.loads(path.read_text(encoding="utf-8"))
        newer = fields.pop("format") > version
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise DamagedError(f"The saved file {path.name} is missing or damaged.") from error
    if newer:
        raise newer_release()
    return fields


@contextmanager
def record_to_change(
    path: Path, version: int, expendable: bool = False
) -> Iterator[dict[str, Any]]:
    """Read, change and write under a lock, so that two tabs or apps lose none of each other's.

    An `expendable` record that is damaged starts afresh.
    """
    from filelock import FileLock

    with FileLock(path.with_name(".records lock")):
        record = {}
        with suppress(*[DamagedError] * (expendable or not path.exists())):
            record = read_record(path, version)
        yield record
        write_record(path, record, version)


def checked_record[Shape](shape: type[Shape], stored: object, if_not: str) -> Shape:
    """A dataclass from JSON that someone else may have written."""
    from pydantic import TypeAdapter, ValidationError

    try:
        return TypeAdapter(shape).validate_python(stored)
    except ValidationError as error:
        raise DamagedError(if_not) from error


def newer_release() -> LensError:
    return LensError("This was saved by a newer Sentiment Lens. Upgrade to open it.")
