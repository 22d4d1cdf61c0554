"""`score` on a million rows against 100,000, and on two Dask workers against one."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from common import feedback_file, serving

LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def scored(path, out, *options):
    """Seconds, and the most memory in MB."""
    command = [sys.executable, "-m", "sentiment_core", "score", path, "-o", out, *options]
    start, most = time.perf_counter(), 0
    with psutil.Popen(command, **QUIET) as process:
        while process.poll() is None:
            most = max(most, process.memory_info().rss)
            time.sleep(0.05)
    assert process.returncode == 0
    return time.perf_counter() - start, most / 2**20


def streaming(folder):
    found = []
    for rows in (100_000, 1_000_000):
        path = feedback_file(folder / "large.csv", rows)
        found.append(scored(path, folder / "out.csv", "--model", "sentiment-offline"))
        print(f"{rows:,} rows: {found[-1][0]:.1f} s, {found[-1][1]:.0f} MB", flush=True)
    print(f"{found[1][0] / found[0][0]:.1f}x the time, {found[1][1] / found[0][1]:.2f}x the memory")


def cluster(folder):
    dask, one_thread = (
        Path(sys.executable).with_name("dask"),
        {"OMP_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"},
    )
    path, few = (feedback_file(folder / f"{rows}.csv", rows) for rows in (50_000, 3_000))
    taken = []
    with ExitStack() as stack:

        def start(*command):
            return stack.enter_context(
                serving.served([dask, *command], folder, one_thread, **QUIET)
            )[0]

        address = start("scheduler", *LOCAL, "--port").replace("http", "tcp")
        for count in (1, 2):
            start("worker", address, *LOCAL, "--no-nanny", "--nthreads", "1", "--worker-port")
            scored(few, folder / "warm.csv", "--scheduler", address)
            taken.append(scored(path, folder / f"out{count}.csv", "--scheduler", address)[0])
            print(f"workers: {count}, {taken[-1]:.1f} s", flush=True)
    alone = scored(path, folder / "out0.csv")[0]
    same = len({(folder / f"out{count}.csv").read_bytes() for count in range(3)}) == 1
    print(f"{taken[0] / taken[1]:.2f}x; without Dask {alone:.1f} s; the same output: {same}")


with TemporaryDirectory() as scratch:
    os.environ["SENTIMENT_LENS_HOME"] = scratch
    for part in (streaming, cluster):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part(Path(scratch))
