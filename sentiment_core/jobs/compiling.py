"""UMAP compiles for about a minute after it is installed. The app has that done meanwhile."""

import sys
from importlib.util import find_spec
from pathlib import Path

from filelock import FileLock

from sentiment_core.files import digest_of
from sentiment_core.jobs.background import give_way, launch
from sentiment_core.workspace import Workspace


def _mark(workspace: Workspace) -> Path:
    """Its name changes when UMAP is installed again."""
    spec = find_spec("umap")
    assert spec and spec.origin
    installed = digest_of([spec.origin, Path(spec.origin).stat().st_mtime_ns])
    return workspace.host.folder("queue") / f"compiled {installed}"


def is_compiled(workspace: Workspace) -> bool:
    return _mark(workspace).exists()


def compiling_lock(workspace: Workspace) -> FileLock:
    return FileLock(workspace.host.folder("queue") / "compiling")


def compile_now(workspace: Workspace) -> None:
    with compiling_lock(workspace):
        if not is_compiled(workspace):
            import numpy as np

            from sentiment_core.maps.projection import project

            project(np.random.default_rng(0).random((40, 8)))
            _mark(workspace).touch()


def compile_meanwhile(workspace: Workspace) -> None:
    if not is_compiled(workspace):
        launch(__name__, workspace.root)


if __name__ == "__main__":
    give_way()
    compile_now(Workspace(Path(sys.argv[1])))
