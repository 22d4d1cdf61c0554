"""A run is a folder: its settings, a log of events, and whatever it produces.

Whoever works on it holds its lock, so a run that is unfinished and unlocked has died.
"""

import json
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from sentiment_core.errors import DamagedError, LensError, cleared_if_damaged
from sentiment_core.files import digest_of, made_once, read_record, write_record
from sentiment_core.workspace import Workspace

FORMAT = 1
_STARTUP_SECONDS = 20
_TAIL_BYTES = 16_384


class State(StrEnum):
    NEW = "new"
    STARTING = "starting"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"
    INTERRUPTED = "interrupted"


@dataclass(frozen=True)
class Status:
    state: State
    message: str = ""
    share: float = 0.0
    seconds_left: float | None = None
    needs_download: bool = False

    @property
    def active(self) -> bool:
        return self.state in {State.STARTING, State.RUNNING}


@dataclass(frozen=True)
class Run:
    folder: Path

    @classmethod
    def of(cls, workspace: Workspace, task: str, settings: dict[str, Any]) -> Run:
        """The same task and settings give the same run, so nothing is worked out twice."""
        record = {"task": task, "settings": settings}
        folder = workspace.folder("runs") / digest_of(record)
        try:
            read_record(folder / "run.json", FORMAT)
        except DamagedError:
            if folder.exists():
                write_record(folder / "run.json", record, FORMAT)
                return cls(folder)
            with made_once(folder) as draft:
                write_record(draft / "run.json", record, FORMAT)
        return cls(folder)

    @classmethod
    def all(cls, workspace: Workspace, *tasks: str) -> list[Run]:
        """The oldest first. With no task named, of every task."""
        runs = []
        for folder in reversed(workspace.entries("runs", "run.json")):
            with suppress(LensError):  # a damaged run must not hide the others
                runs += [cls(folder)] if cls(folder).task in tasks or not tasks else []
        return runs

    @classmethod
    def about(cls, workspace: Workspace, file_id: str) -> list[Run]:
        return [run for run in cls.all(workspace) if run.file_id == file_id]

    @property
    def sources(self) -> list[Run]:
        """The runs that it builds on."""
        settings = self.settings
        return [
            Run(self.folder.with_name(settings[k])) for k in ("scoring", "map") if k in settings
        ]

    @property
    def file_id(self) -> str:
        """Of the stored file that it works on; empty where there is none."""
        with suppress(LensError):
            settings = (self.sources or [self])[0].settings
            return str(settings.get("file") or Path(settings.get("path", "")).parent.name)
        return ""

    @contextmanager
    def results(self) -> Iterator[Path]:
        """Its folder, to read from. If that fails, the run is thrown away, to be done again."""
        with cleared_if_damaged(self.discard):
            yield self.folder

    @property
    def workspace(self) -> Workspace:
        return Workspace(self.folder.parent.parent)

    @property
    def task(self) -> str:
        return str(read_record(self.folder / "run.json", FORMAT)["task"])

    @property
    def settings(self) -> dict[str, Any]:
        return dict(read_record(self.folder / "run.json", FORMAT)["settings"])

    def lock(self, timeout: float) -> FileLock:
        return FileLock(self.folder / "lock", timeout=timeout)

    def log(self, state: State, **details: Any) -> None:
        # The line break comes first, so a line torn by a crash cannot spoil the next one.
        with (self.folder / "events.jsonl").open("a", encoding="utf-8") as file:
            file.write("\n" + json.dumps({"time": time.time(), "state": state, **details}))

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def cancel(self) -> None:
        with suppress(FileNotFoundError):
            (self.folder / "cancel").touch()

    def uncancel(self) -> None:
        (self.folder / "cancel").unlink(missing_ok=True)

    @property
    def cancelled(self) -> bool:
        return (self.folder / "cancel").exists() or not self.folder.exists()

    @property
    def begun(self) -> bool:
        return self.status().state != State.NEW

    def status(self) -> Status:
        # The lock is looked at first: a run logs its end before it lets go.
        held, event = self._is_held(), self._last_event()
        state = State(event.get("state", State.NEW))
        starting = state == State.STARTING and time.time() - event["time"] < _STARTUP_SECONDS
        if state in {State.STARTING, State.RUNNING} and not (held or starting or self._is_held()):
            state = State.INTERRUPTED if event == self._last_event() else state
        return Status(
            state,
            event.get("message", ""),
            event.get("share", 0.0),
            event.get("seconds_left"),
            event.get("needs_download", False),
        )

    def _is_held(self) -> bool:
        if not self.folder.exists():  # taking the lock would make it again
            return False
        try:
            with self.lock(timeout=0):
                return False
        except Timeout:
            return True

    def _last_event(self) -> dict[str, Any]:
        path = self.folder / "events.jsonl"
        if not path.exists():
            return {}
        with path.open("rb") as file:
            file.seek(max(0, path.stat().st_size - _TAIL_BYTES))
            lines = file.read().splitlines()
        for line in reversed(lines):
            try:
                event = dict(json.loads(line))
                return {**event, "state": State(event["state"]), "time": float(event["time"])}
            except ValueError, TypeError, KeyError:
                continue
        return {}
