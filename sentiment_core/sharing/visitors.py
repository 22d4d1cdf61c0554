"""Each visitor has a workspace inside the host's, until a day after they last used it."""

import hashlib
import os
import time
from contextlib import suppress

from sentiment_core.errors import LensError
from sentiment_core.files import remove
from sentiment_core.jobs.run import Run
from sentiment_core.workspace import VISITORS, Workspace

KEPT_HOURS, _MOST_VISITORS = 24, 300


def visitors_of(host: Workspace) -> list[Workspace]:
    return [Workspace(folder) for folder in (host.root / VISITORS).glob("[!.]*")]


def admit(host: Workspace, secret: str) -> Workspace:
    """Its folder is made only once there is something to keep."""
    visitor = Workspace(host.root / VISITORS / hashlib.sha256(secret.encode()).hexdigest()[:32])
    forget_old(host)
    if not visitor.root.exists() and len(visitors_of(host)) >= _MOST_VISITORS:
        raise LensError("This Sentiment Lens has all the visitors it can take. Try again later.")
    return visitor


def note_visit(visitor: Workspace) -> None:
    with suppress(OSError):
        os.utime(visitor.root)


def forget(visitor: Workspace) -> None:
    for run in Run.all(visitor):
        run.cancel()
    remove(visitor.root)


def forget_old(host: Workspace) -> None:
    for visitor in visitors_of(host):
        with suppress(OSError):  # another tab may be doing the same
            if time.time() - visitor.root.stat().st_mtime > KEPT_HOURS * 3600:
                forget(visitor)
