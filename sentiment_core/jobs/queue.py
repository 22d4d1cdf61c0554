"""Runs take turns, everyone's in one queue for each lane, and people take turns within it.

A place is a small file, so the queue outlives the app and is shared by every copy of it.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from sentiment_core.jobs.run import Run


@dataclass(frozen=True)
class Ticket:
    path: Path
    run: Run

    @property
    def round(self) -> int:
        return int(self.path.name.partition("-")[0])


@dataclass(frozen=True)
class Lane:
    folder: Path

    @classmethod
    def of(cls, run: Run, name: str) -> Lane:
        folder = run.workspace.host.folder("queue") / name
        folder.mkdir(exist_ok=True)
        return cls(folder)

    def tickets(self) -> list[Ticket]:
        """In order. Those of runs that have ended or died are thrown away."""
        found = []
        for path in sorted(self.folder.glob("[0-9]*")):
            with suppress(OSError):  # it has just been given up
                run = Run(self.folder.parents[1] / path.read_text(encoding="utf-8"))
                if (run.folder / "run.json").exists() and run.status().active:
                    found.append(Ticket(path, run))
                else:
                    path.unlink()
        return found

    def join(self, run: Run) -> Ticket:
        """In the first round in which its person has no other run."""
        with FileLock(self.folder / "lock"):
            tickets = self.tickets()
            if own := next((ticket for ticket in tickets if ticket.run == run), None):
                return own
            rounds = [t.round + 1 for t in tickets if t.run.workspace == run.workspace]
            first = max(rounds) if rounds else tickets[0].round if tickets else 0
            draft = self.folder / ".draft"
            draft.write_text(str(run.folder.relative_to(self.folder.parents[1])), encoding="utf-8")
            return Ticket(draft.rename(self.folder / f"{first:09}-{time.time_ns()}"), run)

    def ahead_of(self, ticket: Ticket) -> int:
        return sum(other.path.name < ticket.path.name for other in self.tickets())

    def others_are_waiting(self, run: Run) -> bool:
        return any(ticket.run.workspace != run.workspace for ticket in self.tickets())

    @contextmanager
    def place(self, run: Run) -> Iterator[Ticket]:
        ticket = self.join(run)
        try:
            yield ticket
        finally:
            ticket.path.unlink(missing_ok=True)
