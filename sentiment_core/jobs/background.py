"""Processes that outlive the app, and leave the processor to it."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from sentiment_core.process import tune

_LOWEST_PRIORITY = 19


def launch(module: str, *arguments: object, log: Path = Path(os.devnull)) -> None:
    with log.open("ab") as output:
        process = subprocess.Popen(
            [sys.executable, "-m", module, *map(str, arguments)],
            cwd=Path(__file__).parents[2],  # so the package is found in a bare checkout too
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
            creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
        )
    threading.Thread(target=process.wait, daemon=True).start()  # or it would linger as a zombie


def give_way() -> None:
    """The first thing that such a process does."""
    tune()
    if hasattr(os, "nice"):
        os.nice(_LOWEST_PRIORITY)
        # Linux shares the processor between sessions first, whatever their processes' priority.
        if os.getsid(0) == os.getpid():
            with suppress(OSError):
                Path("/proc/self/autogroup").write_text(str(_LOWEST_PRIORITY))
