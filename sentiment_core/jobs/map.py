"""Making one map of a file, as a run. Every map of a file shares one atlas."""

from filelock import FileLock

from sentiment_core.data.table import Table
from sentiment_core.files import digest_of
from sentiment_core.jobs.compiling import compile_now, is_compiled
from sentiment_core.jobs.progress import Reporter
from sentiment_core.jobs.run import Run
from sentiment_core.jobs.source import layout_of, open_stored
from sentiment_core.models.library import locate
from sentiment_core.workflows.atlas import Atlas
from sentiment_core.workflows.maps import Map
from sentiment_core.workspace import StoredFile, Workspace

_FEW_ROWS, _FEW_CHARACTERS = 5_000, 400_000


def map_run(
    workspace: Workspace, file: StoredFile, table: Table, projection: str = "umap", model: str = ""
) -> Run:
    source, version = locate(model, workspace) if model else ("", "")
    texts = {"file": file.id, "reading": layout_of(table), "columns": [table.text_column]}
    view = {"projection": projection, "model": source, "model_version": version}
    return Run.of(workspace, "map", {**texts, **view})


def is_small(workspace: Workspace, table: Table) -> bool:
    """Such a file is mapped in less time than a new process takes to start."""
    texts = table.frame[table.text_column]
    few = len(texts) <= _FEW_ROWS and texts.str.len().sum() <= _FEW_CHARACTERS
    return bool(few) and is_compiled(workspace)


def atlas_of(run: Run) -> Atlas:
    """It holds the user's changes to the themes, so its name depends on the texts alone."""
    texts = [run.settings[key] for key in ("file", "reading", "columns")]
    return Atlas(run.workspace.folder("atlases") / f"{texts[0]} {digest_of(texts[1:])}")


def read_map(run: Run) -> Map:
    """Of a run that is done. Everything is opened now, so that any damage is found here."""
    with run.results() as folder:
        (atlas := atlas_of(run)).check()
        found = Map(atlas, folder, run.settings["model"])
        _ = found.points, found.vectors
    return found


def perform(run: Run, reporter: Reporter) -> None:
    settings, atlas = run.settings, atlas_of(run)
    if settings["projection"] == "umap" and not is_compiled(run.workspace):
        reporter.stage("Setting up maps. After installing, this takes a minute")
        compile_now(run.workspace)
    reporter.stage("Getting ready")
    atlas.folder.mkdir(exist_ok=True)
    with FileLock(atlas.folder / "lock"):
        if not atlas.is_built:
            atlas.build(open_stored(run)[0], reporter)
    Map(atlas, run.folder, settings["model"]).build(settings["projection"], reporter)
