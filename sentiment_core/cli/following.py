"""Show work going on, in a terminal."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from tqdm import tqdm

from sentiment_core.errors import LensError
from sentiment_core.jobs import worker
from sentiment_core.jobs.run import Run, State
from sentiment_core.training.history import Watcher

log = logging.getLogger(__name__)


@contextmanager
def progress_bar() -> Iterator[Callable[[float], None]]:
    layout = "{percentage:3.0f}% |{bar}| {remaining} left"
    with tqdm(total=1000, bar_format=layout, delay=1, leave=False, disable=None) as bar:
        yield lambda share: bar.update(max(0, int(share * 1000) - bar.n))


@dataclass(frozen=True)
class _Terminal(Watcher):
    show: Callable[[float], None]

    def stage(self, message: str) -> None:
        log.info("%s…", message)

    def progress(self, share: float) -> None:
        self.show(share)


@contextmanager
def terminal_watcher() -> Iterator[Watcher]:
    with progress_bar() as show:
        yield _Terminal(show)


def follow(run: Run) -> None:
    """Do a run in this process. If it is stopped, the same command carries on from there."""
    earlier, finished = run.status(), threading.Event()
    if earlier.active:
        raise LensError("This very job is already running. Wait for it, or cancel it in the app.")
    if earlier.state in {State.INTERRUPTED, State.CANCELLED}:
        log.info("Carrying on from where this stopped.")

    def report() -> None:
        said = earlier.message
        with progress_bar() as show:
            while not finished.wait(0.3):
                status = run.status()
                if status.state == State.RUNNING and status.message != said:
                    log.info("%s…", said := status.message)
                show(status.share)

    reporter = threading.Thread(target=report, daemon=True)
    reporter.start()
    run.uncancel()
    try:
        worker.work(run)
    finally:
        finished.set()
        reporter.join()
    status = run.status()
    if status.state != State.DONE:
        raise LensError(status.message or "The work was cancelled.")
