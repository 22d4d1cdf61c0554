"""The open file's map and themes, as the user has set them. Score uses the themes too."""

from dataclasses import astuple, dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
import streamlit as st

from sentiment_core.data.table import Table
from sentiment_core.files import digest_of
from sentiment_core.jobs.map import is_small, map_run, read_map
from sentiment_core.jobs.run import Run, State
from sentiment_core.maps.grouping import CLUSTERINGS, USUAL_COUNT, Grouping
from sentiment_core.maps.theme_store import SavedThemes, read_themes, write_themes
from sentiment_core.maps.themes import ThemeSet
from sentiment_core.ui import runs
from sentiment_core.ui.reading import Reading
from sentiment_core.workflows.atlas import EDITS, Atlas
from sentiment_core.workflows.maps import Map
from sentiment_core.workflows.theming import Themed, find_themes


@st.cache_resource(max_entries=6, show_spinner=False)
def finished_map(folder: Path) -> Map:
    return read_map(Run(folder))


@st.cache_resource(max_entries=6, show_spinner="Finding the themes")
def _themed(key: str, _open: OpenThemes) -> Themed:
    among, kept = _open.among, _open.edited_path
    if kept.exists():
        themes = read_themes(kept)[0]
    elif _open.saved_title:
        themes = SavedThemes(_open.reading.workspace).open(_open.saved_title)
    else:
        themes = find_themes(_open.atlas, _open.grouping, among)
    return Themed(_open.atlas, themes, bool(_open.saved_title), among)


def main_run(reading: Reading, table: Table) -> Run:
    return map_run(reading.workspace, reading.file, table)


@dataclass(frozen=True, eq=False)
class OpenThemes:
    """Changes are kept for each way of finding the themes, so trying another loses none."""

    reading: Reading
    run: Run  # any finished map of the file
    answers: pd.Series  # the model's, one a row
    whole: bool = False

    @cached_property
    def atlas(self) -> Atlas:
        return finished_map(self.run.folder).atlas

    @property
    def grouping(self) -> Grouping:
        chosen = self.reading.corrections
        method = chosen.get("clustering", "hdbscan")
        radius = chosen.get("radius") if method == "dbscan" else None
        return Grouping(method, chosen.get("theme count", USUAL_COUNT), radius or 0)

    @property
    def saved_title(self) -> str:
        title = self.reading.corrections.get("saved themes") or ""
        return title if SavedThemes(self.reading.workspace).path(title).exists() else ""

    @cached_property
    def complaints(self) -> np.ndarray:
        return np.asarray(self.answers.str.lower() == "negative")

    @property
    def among(self) -> np.ndarray | None:
        wanted = self.reading.corrections.get("complaints only") and self.complaints.any()
        return self.complaints if wanted and not self.whole else None

    def _path(self, complaints: bool) -> Path:
        origin = self.saved_title or [astuple(self.grouping), complaints]
        return self.atlas.folder / f"themes {digest_of(origin)}.safetensors"

    @cached_property
    def edited_path(self) -> Path:
        """Once the user has made the themes their own, the complaints are shown under those."""
        own_complaints, own = self._path(True), self._path(False)
        anew = self.among is not None and (own_complaints.exists() or not own.exists())
        return own_complaints if anew else own

    @property
    def changes_elsewhere(self) -> str:
        """Where the user's changes are, if they are not in view."""
        where = self.reading.corrections.get("themes changed at", "")
        there = any(self.atlas.folder.glob(EDITS)) and not self.edited_path.exists()
        return f"Your changes to the themes are kept. To see them, go back to {where}." * there

    @cached_property
    def key(self) -> str:
        saved = SavedThemes(self.reading.workspace).path(self.saved_title)
        versions = [path.stat().st_mtime_ns for path in (self.edited_path, saved) if path.exists()]
        rows = None if self.among is None else np.packbits(self.among).tobytes().hex()
        return digest_of([str(self.edited_path), versions, rows])

    @property
    def themed(self) -> Themed:
        return _themed(self.key, self)

    def change(self, themes: ThemeSet) -> None:
        write_themes(themes, self.edited_path)
        found = f"about {self.grouping.count} themes by {CLUSTERINGS[self.grouping.method]}"
        only = ", with complaints only" * (self.edited_path != self._path(False))
        where = f"the set “{self.saved_title}”" if self.saved_title else found + only
        self.reading.correct("themes changed at", where)


def offer_themes(reading: Reading, table: Table, answers: pd.Series) -> pd.DataFrame | None:
    """Each row's theme, where wanted and ready. Once the file is mapped, they are wanted."""
    run = main_run(reading, table)
    wanted = reading.corrections.get("add themes", run.status().state == State.DONE)
    st.toggle(
        "Add each row's theme",
        help="What the comment is about. See and change the themes on the Map page.",
        **reading.bound("add themes", wanted),
    )
    ready = wanted and runs.finished(run, is_small(reading.workspace, table), other_model=False)
    return OpenThemes(reading, run, answers).themed.columns if ready else None
