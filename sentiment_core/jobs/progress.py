"""Tell whoever is watching how far a run has got, and stop when they ask."""

import time
from collections.abc import Callable

from sentiment_core.jobs.run import Run, State
from sentiment_core.training.history import Watcher

_SECONDS_BETWEEN_EVENTS = 0.3


class CancelledError(Exception):
    pass


class Reporter(Watcher):
    def __init__(self, run: Run, between_steps: Callable[[], None] = lambda: None) -> None:
        self._run, self._between_steps = run, between_steps
        self._message = ""
        self._first: tuple[float, float] | None = None
        self._logged_at = self._share = 0.0

    def stage(self, message: str) -> None:
        self._stop_if_cancelled()
        if message != self._message:
            self._message = message
            self._run.log(State.RUNNING, message=message, share=self._share)

    def progress(self, share: float) -> None:
        self._stop_if_cancelled()
        now, self._share = time.monotonic(), share
        self._first = began, first_share = self._first or (now, share)
        if now - self._logged_at < _SECONDS_BETWEEN_EVENTS:
            return
        self._logged_at = now
        known = share > first_share and now - began > 1
        left = (1 - share) * (now - began) / (share - first_share) if known else None
        self._run.log(State.RUNNING, message=self._message, share=share, seconds_left=left)
        self._between_steps()

    def _stop_if_cancelled(self) -> None:
        if self._run.cancelled:
            raise CancelledError
