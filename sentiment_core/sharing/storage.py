"""What a workspace holds, in terms that its user knows, and how each thing is deleted."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sentiment_core.errors import LensError
from sentiment_core.files import remove, size_of
from sentiment_core.jobs.run import Run
from sentiment_core.maps.theme_store import read_themes
from sentiment_core.models import shelf
from sentiment_core.models.downloaded import ENCODER_USES
from sentiment_core.models.library import own_models
from sentiment_core.sharing import visitors
from sentiment_core.wording import counted
from sentiment_core.workflows.atlas import EDITS
from sentiment_core.workspace import Workspace

FILES, MODELS, THEMES, OTHER = "Files", "Models", "Saved themes", "Other things"
DOWNLOADS = "Downloaded language models"
_REPEATABLE = ("score", "key_words", "map", "clauses", "compare", "cross_validate")
_STOPPING_SECONDS, _DRAFT_SECONDS = 6, 24 * 3600


@dataclass(frozen=True)
class Stored:
    kind: str
    name: str
    key: str
    size: int
    loss: str  # what deleting it loses
    delete: Callable[[], None]
    folder: Path | None = None  # of something that can be published


def inventory(workspace: Workspace) -> list[Stored]:
    return [*_files(workspace), *_models(workspace), *_themes(workspace), *_others(workspace)]


def downloads() -> list[Stored]:
    """They lie outside any workspace, beside other programs' models, which are left alone."""
    from huggingface_hub import constants, scan_cache_dir

    if not Path(constants.HF_HUB_CACHE).is_dir():
        return []
    cache = scan_cache_dir(constants.HF_HUB_CACHE)
    held = {repo.repo_id: repo for repo in cache.repos if repo.repo_type == "model"}
    return [
        Stored(
            DOWNLOADS,
            f"For {use}",
            name,
            held[name].size_on_disk,
            f"{name} is downloaded again when this or another program next needs it.",
            cache.delete_revisions(*(each.commit_hash for each in held[name].revisions)).execute,
        )
        for name, use in ENCODER_USES.items()
        if name in held
    ]


def _stop(runs: list[Run]) -> None:
    for run in runs:
        run.cancel()
    deadline = time.monotonic() + _STOPPING_SECONDS
    while any(run.status().active for run in runs) and time.monotonic() < deadline:
        time.sleep(0.1)


def _delete(paths: list[Path], runs: list[Run]) -> None:
    _stop(runs)
    for path in (*(run.folder for run in runs), *paths):
        remove(path)


def _files(workspace: Workspace) -> list[Stored]:
    names, found = {file.id: file.name for file in workspace.files()}, []
    runs_by_file: dict[str, list[Run]] = {}
    for run in Run.all(workspace):
        runs_by_file.setdefault(run.file_id, []).append(run)
    for folder in workspace.entries("files", "file.json"):
        runs = runs_by_file.get(folder.name, [])
        atlases = (workspace.root / "atlases").glob(f"{folder.name} *")
        paths = [*atlases, *(workspace.root / "labels").glob(f"{folder.name} *"), folder]
        found.append(
            Stored(
                FILES,
                names.get(folder.name, "A damaged file"),
                folder.name,
                sum(map(size_of, [*paths, *(run.folder for run in runs)])),
                "This copy of the file goes for good, with its results, your labels for it and "
                "your changes to its themes. A model that learnt from it keeps those comments "
                "until you delete the model too.",
                partial(_delete_file, workspace, folder.name, paths, runs),
                folder,
            )
        )
    return found


def _delete_file(workspace: Workspace, file_id: str, paths: list[Path], runs: list[Run]) -> None:
    _delete(paths, runs)
    workspace.remember(**{f"reading {file_id}": None, f"model for {file_id}": None})


def _models(workspace: Workspace) -> list[Stored]:
    loss = "The model goes for good, with the comments that it learnt from."
    return [
        Stored(
            MODELS,
            name,
            name,
            size_of(folder),
            loss,
            partial(shelf.delete, name, workspace),
            folder,
        )
        for name, folder in own_models(workspace).items()
    ]


def _themes(workspace: Workspace) -> list[Stored]:
    found = []
    for path in sorted((workspace.root / "themes").glob("[!.]*")):
        title = "A damaged set"
        with suppress(LensError):
            title = read_themes(path)[1]
        loss = "The set can no longer be used on other files."
        found.append(Stored(THEMES, title, path.name, size_of(path), loss, partial(remove, path)))
    return found


def _others(workspace: Workspace) -> list[Stored]:
    root, known = workspace.root, {run.folder for run in Run.all(workspace)}
    damaged = [folder for folder in (root / "runs").glob("[!.]*") if folder not in known]
    worked_out = [
        *(path for path in (root / "atlases").glob("*/*") if not path.match(EDITS)),
        *(root / name for name in ("answers", "checkpoints")),
        *damaged,
        *_left_by_crashes(root),
    ]
    groups = {
        "Scores, maps and comparisons, also counted under their files": (
            "Nothing of yours is lost: they are worked out again when you next need them.",
            worked_out,
            Run.all(workspace, *_REPEATABLE),
        ),
        "Your runs of the studies, and their data": (
            "Your own results go. The recorded ones stay.",
            [root / "corpora"],
            Run.all(workspace, "study"),
        ),
    }
    found = [
        Stored(OTHER, name, name, size, loss, partial(_delete, paths, runs))
        for name, (loss, paths, runs) in groups.items()
        if (size := sum(map(size_of, [*paths, *(run.folder for run in runs)])))
    ]
    if guests := visitors.visitors_of(workspace):
        name, size = (
            f"The work of {counted(len(guests), 'visitor')}",
            sum(size_of(g.root) for g in guests),
        )

        def forget_all() -> None:
            for guest in guests:
                visitors.forget(guest)

        found.append(
            Stored(OTHER, name, "visitors", size, "All of their files and models go.", forget_all)
        )
    return found


def _left_by_crashes(root: Path) -> list[Path]:
    drafts = [*root.glob(".*.part"), *root.glob("*/.*.part")]
    return [path for path in drafts if time.time() - path.stat().st_mtime > _DRAFT_SECONDS]
