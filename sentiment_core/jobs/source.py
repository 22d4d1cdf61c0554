"""How a run finds its file again, and reads it just as the user saw it."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from sentiment_core.data.dataset import Preparation
from sentiment_core.data.labels import LabelPlan
from sentiment_core.data.reading import read_table
from sentiment_core.data.table import Table
from sentiment_core.errors import LensError
from sentiment_core.jobs.run import Run


def layout_of(table: Table) -> dict[str, Any]:
    return {key: getattr(table, key) for key in ("sheet", "header_row", "encoding")}


def open_stored(run: Run) -> tuple[Table, list[str]]:
    """For a run on the text columns of a file in the workspace."""
    settings = run.settings
    path, columns = run.workspace.file(settings["file"]).path, settings["columns"]
    return read_table(path, text_column=columns[0], **settings["reading"]), columns


def source_settings(path: Path, table: Table, preparation: Preparation) -> dict[str, Any]:
    reading = {
        **layout_of(table),
        "text_column": table.text_column,
        **{key: getattr(table, key) or "" for key in ("label_column", "rating_column")},
    }
    return {
        "path": str(path.resolve()),
        "changed": path.stat().st_mtime_ns,
        "reading": reading,
        "preparation": asdict(preparation),
    }


def open_source(settings: dict[str, Any]) -> tuple[Table, Preparation]:
    path, chosen = Path(settings["path"]), settings["preparation"]
    table = read_table(path, **settings["reading"])
    if path.stat().st_mtime_ns != settings["changed"]:
        raise LensError(f"{path.name} has changed since this work began. Start it anew.")
    return table, Preparation(**{**chosen, "labels": LabelPlan(**chosen["labels"])})
