"""A theme set is one safetensors file, with its names in the header. It holds no comment."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from sentiment_core.errors import LensError
from sentiment_core.files import digest_of, newer_release, written_whole
from sentiment_core.maps.themes import Theme, ThemeSet
from sentiment_core.workspace import Workspace

FORMAT = 1


def write_themes(themes: ThemeSet, path: Path, title: str = "") -> None:
    about = {
        "format": FORMAT,
        "title": title,
        "encoder": themes.encoder,
        "usual_likeness": themes.usual_likeness,
        "themes": [[theme.name, theme.described] for theme in themes.themes],
    }
    centres = {str(place): np.ascontiguousarray(t.centres) for place, t in enumerate(themes.themes)}
    with written_whole(path) as draft:
        draft.write_bytes(save(centres, {"about": json.dumps(about)}))


def read_themes(path: Path) -> tuple[ThemeSet, str]:
    """The set, and the title that it was saved under."""
    try:
        with safe_open(path, "numpy") as file:
            about = json.loads(file.metadata()["about"])
            if about["format"] > FORMAT:
                raise newer_release()
            themes = [
                Theme(name, file.get_tensor(str(p)), n)
                for p, (name, n) in enumerate(about["themes"])
            ]
        return ThemeSet(about["encoder"], tuple(themes), about["usual_likeness"]), about["title"]
    except (OSError, SafetensorError, KeyError, TypeError, ValueError) as error:
        raise LensError("These saved themes are damaged. Find the themes again.") from error


@dataclass(frozen=True)
class SavedThemes:
    """The sets that the user has named, to use on other files."""

    workspace: Workspace

    def path(self, title: str) -> Path:
        key = digest_of(" ".join(title.split()).casefold())
        return self.workspace.folder("themes") / f"{key}.safetensors"

    def titles(self) -> list[str]:
        titles = []
        for path in self.workspace.folder("themes").glob("[!.]*.safetensors"):
            try:
                titles.append(read_themes(path)[1])
            except LensError:  # a damaged set must not hide the others
                continue
        return sorted(titles)

    def open(self, title: str) -> ThemeSet:
        if not self.path(title).exists():
            known = ", ".join(self.titles()) or "none yet"
            raise LensError(f'No themes are saved as "{title}". Those saved are: {known}.')
        return read_themes(self.path(title))[0]

    def check_free(self, title: str, replace: bool) -> None:
        if not title.strip():
            raise LensError("Give the set of themes a name.")
        if self.path(title).exists() and not replace:
            raise LensError(
                f'Themes are already saved as "{title}". Choose another name, or replace them.'
            )

    def save(self, themes: ThemeSet, title: str, replace: bool = False) -> None:
        self.check_free(title, replace)
        write_themes(themes, self.path(title), " ".join(title.split()))
