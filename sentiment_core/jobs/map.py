"""Making one map of a file, as a run. Every map of a file shares one atlas."""

from pathlib import Path

from filelock import FileLock

from sentiment_core.data.dataset import Preparation
from sentiment_core.data.table import Table
from sentiment_core.files import digest_of
from sentiment_core.jobs.progress import Reporter
from sentiment_core.jobs.run import Run
from sentiment_core.jobs.source import open_source, source_settings
from sentiment_core.models.library import locate
from sentiment_core.workflows.atlas import Atlas
from sentiment_core.workflows.maps import Map
from sentiment_core.workspace import Workspace


def map_run(
    workspace: Workspace, path: Path, table: Table, projection: str = "umap", model: str = ""
) -> Run:
    source, version = locate(model, workspace) if model else ("", "")
    about = {"source": source_settings(path, table, Preparation()), "projection": projection}
    return Run.of(workspace, "map", {**about, "model": source, "model_version": version})


def atlas_of(run: Run) -> Atlas:
    return Atlas(run.workspace.folder("atlases") / digest_of(run.settings["source"]))


def perform(run: Run) -> None:
    settings, reporter, atlas = run.settings, Reporter(run), atlas_of(run)
    reporter.stage("Getting ready")
    atlas.folder.mkdir(exist_ok=True)
    with FileLock(atlas.folder / "lock"):
        atlas.build(open_source(settings["source"])[0], reporter)
    Map(atlas, run.folder, settings["model"]).build(settings["projection"], reporter)
