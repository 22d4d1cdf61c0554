"""What the host lets visitors use, with the work already done on it."""

import shutil
from contextlib import suppress
from pathlib import Path

from sentiment_core.errors import LensError
from sentiment_core.files import written_whole
from sentiment_core.jobs.map import atlas_of
from sentiment_core.jobs.run import Run, State
from sentiment_core.models.library import STARTERS_FOLDER
from sentiment_core.workflows.atlas import EDITS
from sentiment_core.workspace import PUBLISHED, StoredFile, Workspace

_SHARED = {"score", "map", "clauses", "key_words"}


def set_published(folder: Path, published: bool) -> None:
    """The mark is in the folder, so it follows a rename and never passes to a namesake."""
    if published:
        (folder / PUBLISHED).touch()
    else:
        (folder / PUBLISHED).unlink(missing_ok=True)


def copy_in(visitor: Workspace, name: str, content: bytes) -> StoredFile:
    """The sample or a published file, with whatever the starters have worked out for the host.

    Never for an upload: getting its results at once would tell that the host has that file.
    """
    file = visitor.add_file(name, content)
    for run in Run.about(visitor.host, file.id) if visitor.is_visitor else []:
        with suppress(LensError):  # the visitor's own run will do instead
            origins = [run, *run.sources]
            models = [Path(m) for each in origins if (m := each.settings.get("model"))]
            if (
                run.task in _SHARED
                and run.status().state == State.DONE
                and all(model.parent == STARTERS_FOLDER for model in models)
            ):
                if run.task == "map":
                    _copy(atlas_of(run).folder, visitor.folder("atlases"))
                _copy(run.folder, visitor.folder("runs"))
    return file


def _copy(folder: Path, into: Path) -> None:
    if not (into / folder.name).exists():
        with written_whole(into / folder.name) as draft:
            shutil.copytree(folder, draft, ignore=shutil.ignore_patterns(EDITS, "lock", "*.log"))
