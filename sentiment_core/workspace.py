"""One person's files and runs. Everything that is stored goes through here."""

import hashlib
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sentiment_core.errors import DamagedError, LensError
from sentiment_core.files import (
    ASSETS,
    made_once,
    read_record,
    record_to_change,
    remove,
    size_of,
    write_record,
)
from sentiment_core.wording import in_bytes

FORMAT = 1
SAMPLE_NAME = "Fernway Kitchen sample.csv"
VISITORS, PUBLISHED = "visitors", ".published"
VISITOR_QUOTA, VISITOR_FILE = 200 * 2**20, 20 * 2**20
_EXTENSION = re.compile(r"(\.[a-z]{1,8}){1,2}$")


def sample_content() -> bytes:
    return (ASSETS / "sample.csv").read_bytes()


@dataclass(frozen=True)
class StoredFile:
    id: str
    name: str  # as the user knows it; never part of a path
    path: Path


@dataclass(frozen=True)
class Workspace:
    root: Path

    @classmethod
    def default(cls) -> Workspace:
        from platformdirs import user_data_path  # a bare training server may not have it

        home = os.environ.get("SENTIMENT_LENS_HOME")
        root = Path(home).expanduser() if home else user_data_path("sentiment-lens", False)
        return cls(root.resolve())

    @property
    def is_visitor(self) -> bool:
        return self.root.parent.name == VISITORS and bool(
            re.fullmatch("[0-9a-f]{32}", self.root.name)
        )

    @property
    def host(self) -> Workspace:
        """The owner's."""
        return Workspace(self.root.parents[1]) if self.is_visitor else self

    def check_room(self, more: int = 0) -> None:
        if self.is_visitor and size_of(self.root) + more > VISITOR_QUOTA:
            raise LensError(
                f"A visitor can keep {in_bytes(VISITOR_QUOTA)} here. Delete something on the "
                "Storage page, and try again."
            )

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
        if folder.exists() and not self._holds(folder.name, content):
            remove(folder)  # it is damaged, and here is a good copy
        if not folder.exists():
            self.check_room(len(content))
            extension = _EXTENSION.search(name.lower())
            stored = f"content{extension[0] if extension else ''}"
            with made_once(folder) as draft:
                (draft / stored).write_bytes(content)
                write_record(draft / "file.json", {"name": name, "stored": stored}, FORMAT)
        return self.file(folder.name)

    def _holds(self, file_id: str, content: bytes) -> bool:
        try:
            return self.file(file_id).path.read_bytes() == content
        except DamagedError, OSError:
            return False

    def file(self, file_id: str) -> StoredFile:
        folder = self.root / "files" / file_id
        record = read_record(folder / "file.json", FORMAT)
        return StoredFile(file_id, record["name"], folder / record["stored"])

    def files(self) -> list[StoredFile]:
        """The newest first."""
        found = []
        for folder in self.entries("files", "file.json"):
            with suppress(LensError):  # a damaged one must not hide the others
                found.append(self.file(folder.name))
        return found

    def entries(self, name: str, record: str) -> list[Path]:
        """The finished subfolders of one folder, the newest first."""

        def made(folder: Path) -> float:  # one that has lost its record is listed, as damaged
            return (folder / record if (folder / record).exists() else folder).stat().st_mtime

        return sorted((self.root / name).glob("[!.]*/"), key=made, reverse=True)

    def choices(self) -> dict[str, Any]:
        """What was last open, so that a reload or a restart carries on from there."""
        try:
            return read_record(self.root / "choices.json", FORMAT)
        except DamagedError:
            return {}

    def remember(self, **choices: Any) -> None:
        """None forgets a choice."""
        with record_to_change(self.folder(".") / "choices.json", FORMAT, expendable=True) as record:
            record.update(choices)
            for name in [name for name, value in choices.items() if value is None]:
                del record[name]
