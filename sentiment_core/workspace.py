"""One person's files and runs. Everything that is stored goes through here."""

import hashlib
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sentiment_core.errors import LensError
from sentiment_core.files import read_record, write_record, written_whole

FORMAT = 1
_EXTENSION = re.compile(r"(\.[a-z]{1,8}){1,2}$")


@dataclass(frozen=True)
class StoredFile:
    id: str
    name: str  # as the user knows it; never part of a path
    path: Path


@dataclass(frozen=True)
class Workspace:
    root: Path

    @classmethod
    def default(cls) -> "Workspace":
        from platformdirs import user_data_path  # a bare training server may not have it

        home = os.environ.get("SENTIMENT_LENS_HOME")
        root = Path(home).expanduser() if home else user_data_path("sentiment-lens", False)
        return cls(root.resolve())

    def folder(self, name: str) -> Path:
        """Created on first use, and readable by its owner alone."""
        try:
            self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
            (self.root / name).mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise LensError(
                f"Could not save in {self.root}: {error.strerror}. Free some room, or set "
                "SENTIMENT_LENS_HOME to another folder."
            ) from error
        return self.root / name

    def add_file(self, name: str, content: bytes) -> StoredFile:
        digest = hashlib.blake2b(content, digest_size=10)
        digest.update(name.encode(errors="replace"))
        folder = self.folder("files") / digest.hexdigest()
        if not folder.exists():
            extension = _EXTENSION.search(name.lower())
            stored = f"content{extension[0] if extension else ''}"
            with written_whole(folder) as draft:
                draft.mkdir()
                (draft / stored).write_bytes(content)
                write_record(draft / "file.json", {"name": name, "stored": stored}, FORMAT)
        return self.file(folder.name)

    def file(self, file_id: str) -> StoredFile:
        folder = self.root / "files" / file_id
        record = read_record(folder / "file.json", FORMAT)
        return StoredFile(file_id, record["name"], folder / record["stored"])

    def files(self) -> list[StoredFile]:
        """The newest first."""
        return [self.file(folder.name) for folder in self.entries("files", "file.json")]

    def entries(self, name: str, record: str) -> list[Path]:
        """The finished subfolders of one folder, the newest first."""
        records = (self.root / name).glob(f"[!.]*/{record}")
        return [path.parent for path in sorted(records, key=lambda path: -path.stat().st_mtime)]

    def choices(self) -> dict[str, Any]:
        """What was last open, so that a reload or a restart carries on from there."""
        path = self.root / "choices.json"
        return read_record(path, FORMAT) if path.exists() else {}

    def remember(self, **choices: Any) -> None:
        write_record(self.folder(".") / "choices.json", {**self.choices(), **choices}, FORMAT)
