"""Carry out a run when its turn comes, in a process of its own or, if it is short, in a thread."""

import os
import sys
import threading
import time
import traceback
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from filelock import FileLock, Timeout

from sentiment_core.errors import DownloadError, LensError, in_plain_words
from sentiment_core.jobs.background import give_way, launch
from sentiment_core.jobs.progress import CancelledError, Reporter
from sentiment_core.jobs.queue import Lane
from sentiment_core.jobs.run import Run, State
from sentiment_core.wording import counted

# Each lane has one run at a time, so that nobody's file waits behind an hour of training.
_LANES = {
    **dict.fromkeys(("score", "key_words", "map", "clauses", "compare"), "files"),
    **dict.fromkeys(("train", "study", "cross_validate"), "training"),
}
_GRACE_SECONDS, _POLL_SECONDS, _FIRST_TURN_SECONDS = 2, 0.25, 120.0
_MOST_FOR_A_VISITOR = 4


class _TurnIsOverError(Exception):
    pass


def _lane(run: Run, short: bool) -> Lane:
    return Lane.of(run, "short" if short else _LANES[run.task])


def start(run: Run, short: bool = False) -> None:
    """A short run stays in this process, where the model is already loaded."""
    workspace = run.workspace
    with FileLock(workspace.folder("runs") / ".starting"):  # two tabs may ask at once
        if run.status().active:
            return
        workspace.check_room()
        if (
            workspace.is_visitor
            and sum(r.status().active for r in Run.all(workspace)) >= _MOST_FOR_A_VISITOR
        ):
            raise LensError(
                f"A visitor can have {_MOST_FOR_A_VISITOR} jobs at once. Wait, or cancel one."
            )
        run.uncancel()
        _launch(run, short, _FIRST_TURN_SECONDS)


def _launch(run: Run, short: bool, turn: float) -> None:
    run.log(State.STARTING)
    _lane(run, short).join(run)  # now, so that runs go in the order that they were asked for
    if short:
        threading.Thread(target=work, args=(run, short), daemon=True).start()
    else:
        launch(f"{__package__}.worker", run.folder, turn, log=run.folder / "output.log")


def work(run: Run, short: bool = False, turn: float = float("inf")) -> None:
    """After `turn` seconds it gives way to another person, then resumes from its checkpoint."""
    # Where not even the log can be written, the free lock shows that the run has died.
    with suppress(Timeout, OSError), run.lock(timeout=5):
        try:
            _in_its_turn(run, _lane(run, short), turn)
        except _TurnIsOverError:
            _launch(run, short, 2 * turn)  # longer each time, so that any step is got through
        except CancelledError:
            run.log(State.CANCELLED)
        except LensError as error:
            needs_download = isinstance(error, DownloadError)
            run.log(State.FAILED, message=str(error), needs_download=needs_download)
        except Exception as error:
            with suppress(OSError):
                (run.folder / "error.log").write_text(traceback.format_exc(), encoding="utf-8")
            run.log(State.FAILED, message=in_plain_words(error))
        else:
            run.log(State.DONE, share=1.0)


def _in_its_turn(run: Run, lane: Lane, turn: float) -> None:
    def between_steps() -> None:
        run.workspace.check_room()
        if time.monotonic() - began > turn and lane.others_are_waiting(run):
            raise _TurnIsOverError

    reporter = Reporter(run, between_steps)
    reporter.stage("Starting")
    with lane.place(run) as ticket:
        while ahead := lane.ahead_of(ticket):
            reporter.stage(f"Waiting for its turn, behind {counted(ahead, 'other job')}")
            time.sleep(_POLL_SECONDS)
        began = time.monotonic()
        # Only now, so that a process that waits takes little memory.
        import_module(f"{__package__}.{run.task}").perform(run, reporter)


def _stop_when_cancelled(run: Run) -> None:
    """A library call can run for minutes without a chance to notice; the checkpoint survives."""
    while not run.cancelled:
        time.sleep(0.3)
    time.sleep(_GRACE_SECONDS)
    if not run.folder.exists():
        os._exit(0)
    if run.cancelled and run.status().active:
        run.log(State.CANCELLED)
        os._exit(0)


if __name__ == "__main__":
    give_way()
    job = Run(Path(sys.argv[1]))
    threading.Thread(target=_stop_when_cancelled, args=(job,), daemon=True).start()
    work(job, turn=float(sys.argv[2]))
