import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from labelled import labelled_frame
from serving import served

from sentiment_core import read_table
from sentiment_core.cli.main import main
from sentiment_core.data import formats, reading
from sentiment_core.files import ASSETS
from sentiment_core.workflows import sampling
from sentiment_core.workflows.file_scoring import FileScoring

OFFLINE = ["--model", "sentiment-offline"]
SAMPLE = pd.read_csv(ASSETS / "sample.csv", dtype=str)


def many(rows):
    frame = SAMPLE.sample(rows, replace=True, random_state=0).reset_index(drop=True)
    return frame.assign(comment=frame["comment"] + " Order " + frame.index.astype(str))


@pytest.mark.parametrize("suffix", [".csv", ".parquet", ".xlsx"])
def test_lots_give_what_one_lot_gives(suffix, saved, tmp_path, monkeypatch):
    frame = many(50).assign(**{"": "", "code": "7"})
    frame.loc[45, ["", "code", "comment"]] = ["late value", "007", "long " * 7000]
    source, outs = str(saved(frame.to_csv(index=False))), [tmp_path / f"{n}{suffix}" for n in "ab"]
    assert main(["score", source, "-o", str(outs[0]), *OFFLINE]) == 0
    monkeypatch.setattr(reading, "_LOT_ROWS", 7)
    assert main(["score", source, "-o", str(outs[1]), *OFFLINE]) == 0
    whole, in_lots = (read_table(out).frame for out in outs)
    assert in_lots.equals(whole)
    assert in_lots.loc[45, ["Column 7", "code"]].tolist() == ["late value", "007"]


def test_a_scan_guesses_from_the_rows_that_a_whole_reading_does(saved, monkeypatch):
    monkeypatch.setattr(reading, "_LOT_ROWS", 7)
    monkeypatch.setattr(reading, "_SAMPLE_ROWS", 10)
    path = saved(many(75).to_csv(index=False))
    source = reading.scan_table(path, None, None, None, None)
    assert source.rows == 75
    assert source.sample.frame.equals(read_table(path).frame.iloc[::8])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_accents_that_come_only_late_are_read_right(encoding, saved, monkeypatch):
    monkeypatch.setattr(formats, "_BLOCK", 200)
    last = "The café’s crème brûlée was a naïve purée"
    path = saved("\n".join(["comment", *["The soup was good"] * 500, last]).encode(encoding))
    assert read_table(path).frame["comment"].iloc[-1] == last


def scoring(source, out, *more):
    command = [sys.executable, "-m", "sentiment_core", "score", source, "-o", out, *more]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True)


def once_begun(workspace, process):
    while not any(path.stat().st_size for path in workspace.root.glob("checkpoints/*/*.f64")):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.005)


def test_a_killed_run_carries_on(saved, tmp_path, workspace, capsys):
    source, out = str(saved(many(25_000).to_csv(index=False))), tmp_path / "out" / "a.csv"
    out.parent.mkdir()
    with scoring(source, out, *OFFLINE) as process:
        once_begun(workspace, process)
        process.kill()
    assert not out.exists()
    (ledger,) = workspace.root.glob("checkpoints/*/*.f64")
    ledger.write_bytes(ledger.read_bytes() + b"torn")
    assert main(["score", source, "-o", str(out), *OFFLINE]) == 0
    assert "Carrying on" in capsys.readouterr().err
    assert list(out.parent.iterdir()) == [out]
    assert main(["score", source, "-o", str(tmp_path / "b.csv"), *OFFLINE]) == 0
    assert "Carrying on" not in capsys.readouterr().err
    assert out.read_bytes() == (tmp_path / "b.csv").read_bytes()


def test_key_words_show_progress_and_carry_on(saved, tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "_LOT_ROWS", 1500)
    source = reading.scan_table(saved(many(2500).to_csv(index=False)), None, None, None, None)

    def write(name, stop_at=2):
        def note(share):
            shares.append(share)
            if share > stop_at:
                raise KeyboardInterrupt

        shares, job = [], FileScoring(source, ["comment"], "sentiment-offline", [], True)
        with suppress(KeyboardInterrupt):
            job.write(tmp_path / name, False, note, None)
        return shares

    unbroken = write("a.csv")
    assert unbroken == sorted(unbroken)
    assert max(np.diff(unbroken)) < 0.25
    write("b.csv", stop_at=0.85)
    assert len([share for share in write("b.csv") if 0.34 < share < 0.7]) == 0
    assert len([share for share in unbroken if 0.34 < share < 0.7]) > 1
    assert (tmp_path / "a.csv").read_bytes() == (tmp_path / "b.csv").read_bytes()


def test_a_random_part_keeps_its_cells_and_says_what_it_is(saved, workspace, monkeypatch):
    monkeypatch.setattr(sampling, "SOME_ROWS", 40)
    path = saved(many(1000).assign(code="007").to_csv(index=False))
    file, table = workspace.add_file("May.csv", path.read_bytes()), read_table(path)
    part = sampling.random_rows(workspace, file, table)
    rows = read_table(part.path).frame
    assert part.name == "May, a random 40 of 1,000.parquet"
    assert len(rows.merge(table.frame)) == 40
    assert rows["comment"].str.extract(r"(\d+)$")[0].astype(int).max() > 800


@pytest.mark.skipif(os.name == "nt", reason="stops a worker by a signal")
def test_a_cluster_gives_the_same_file_though_a_worker_is_killed(
    saved, tmp_path, workspace, dataset, trained
):
    distributed = pytest.importorskip("distributed")
    trained(dataset(labelled_frame()), "svm", "mine")
    source = str(saved(many(25_000).to_csv(index=False)))
    assert main(["score", source, "-o", str(tmp_path / "alone.csv"), "--model", "mine"]) == 0
    dask = Path(sys.executable).with_name("dask")
    elsewhere = {"SENTIMENT_LENS_HOME": str(tmp_path / "another disk"), "OMP_NUM_THREADS": "1"}
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with ExitStack() as stack:
        started = served([dask, "scheduler", *local, "--port"], tmp_path, elsewhere)
        address = stack.enter_context(started)[0].replace("http", "tcp")
        command = [
            dask,
            "worker",
            address,
            *local,
            "--no-nanny",
            "--nthreads",
            "1",
            "--worker-port",
        ]
        workers = [stack.enter_context(served(command, tmp_path, elsewhere))[1] for _ in "ab"]
        with distributed.Client(address) as client:
            client.wait_for_workers(2)
        with scoring(
            source, tmp_path / "shared.csv", "--model", "mine", "--scheduler", address
        ) as process:
            once_begun(workspace, process)
            workers[0].send_signal(signal.SIGKILL)
            (workspace.root / "models").rename(workspace.root / "out of the workers' reach")
            assert process.poll() is None
            assert process.wait() == 0, process.stderr.read()
    assert (tmp_path / "shared.csv").read_bytes() == (tmp_path / "alone.csv").read_bytes()


def test_an_address_that_is_no_cluster_says_so(saved, tmp_path, capsys):
    pytest.importorskip("distributed")
    arguments = [str(saved("comment\nGood")), "-o", str(tmp_path / "out.csv"), *OFFLINE]
    assert main(["score", *arguments, "--scheduler", "nonsense://"]) == 2
    assert "Could not reach a Dask scheduler" in capsys.readouterr().err
