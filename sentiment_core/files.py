"""Where things live on disk, and how they are written without leaving half a file."""

import hashlib
import json
import os
import shutil
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sentiment_core.errors import LensError

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the pages and assets inside the package; a checkout has them beside it.
APP_ROOT = _PACKAGE / "app" if (_PACKAGE / "app").is_dir() else _PACKAGE.parent
ASSETS = APP_ROOT / "assets"


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Yield a temporary name for a file or folder, which becomes `path` only on success."""
    draft = path.with_name(f".{uuid.uuid4().hex[:12]}{path.suffix}.part")
    try:
        yield draft
        os.replace(draft, path)
    except OSError as error:
        raise LensError(
            f"Could not save {path.name}: {error.strerror or error}. Check that the folder "
            "exists, the disk has room, and the file is not open in another program."
        ) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        if draft.is_file():
            draft.unlink()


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
        raise LensError(f"The saved file {path.name} is missing or damaged.") from error
    if newer:
        raise newer_release()
    return fields


def newer_release() -> LensError:
    return LensError("This was saved by a newer Sentiment Lens. Upgrade to open it.")
