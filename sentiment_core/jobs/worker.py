"""Carry out a run, in a process of its own or, where it is short, in a thread."""

import os
import subprocess
import sys
import threading
import time
import traceback
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from filelock import Timeout

from sentiment_core.errors import DownloadError, LensError
from sentiment_core.jobs.progress import CancelledError
from sentiment_core.jobs.run import Run, State

_TASKS = {
    name: f"{__package__}.{name}"
    for name in (
        "score",
        "key_words",
        "map",
        "clauses",
        "train",
        "study",
        "compare",
        "cross_validate",
    )
}
_GRACE_SECONDS = 2


def start(run: Run, short: bool = False) -> None:
    """A short run stays in this process, where the model is already loaded."""
    run.uncancel()
    run.log(State.STARTING)
    if short:
        threading.Thread(target=work, args=(run,), daemon=True).start()
        return
    with (run.folder / "output.log").open("ab") as output:
        process = subprocess.Popen(
            [sys.executable, "-m", __name__, str(run.folder)],
            cwd=Path(__file__).parents[2],  # so the package is found in a bare checkout too
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
            creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
        )
    threading.Thread(target=process.wait, daemon=True).start()  # or it would linger as a zombie


def work(run: Run) -> None:
    with suppress(Timeout), run.lock(timeout=5):
        try:
            import_module(_TASKS[run.task]).perform(run)
        except CancelledError:
            run.log(State.CANCELLED)
        except LensError as error:
            needs_download = isinstance(error, DownloadError)
            run.log(State.FAILED, message=str(error), needs_download=needs_download)
        except Exception as error:
            with suppress(OSError):
                (run.folder / "error.log").write_text(traceback.format_exc(), encoding="utf-8")
            reason = getattr(error, "strerror", None) or type(error).__name__
            run.log(State.FAILED, message=f"The work stopped ({reason}). Nothing saved was lost.")
        else:
            run.log(State.DONE, share=1.0)


def _stop_when_cancelled(run: Run) -> None:
    """A library call can run for minutes without a chance to notice; the checkpoint survives."""
    while not run.cancelled:
        time.sleep(0.3)
    time.sleep(_GRACE_SECONDS)
    if run.cancelled and run.status().active:
        run.log(State.CANCELLED)
        os._exit(0)


if __name__ == "__main__":
    job = Run(Path(sys.argv[1]))
    if hasattr(os, "nice"):
        os.nice(10)  # the app comes first
    threading.Thread(target=_stop_when_cancelled, args=(job,), daemon=True).start()
    work(job)
