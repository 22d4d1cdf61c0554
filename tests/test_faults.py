import errno
import json
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from hashlib import sha1
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest
import torch
from labelled import labelled_frame
from test_engine import tiny

from sentiment_core import LensError, load_model, read_table
from sentiment_core.cli.main import main
from sentiment_core.files import ASSETS
from sentiment_core.jobs import worker
from sentiment_core.jobs.run import Run, State
from sentiment_core.jobs.score import read_answers, scoring_run
from sentiment_core.jobs.study import study_results, study_run
from sentiment_core.models import shelf
from sentiment_core.models.catalog import restore
from sentiment_core.models.kinds.bilstm import BiLstm
from sentiment_core.models.library import STARTERS_FOLDER, model_entries, own_models
from sentiment_core.models.store import open_model
from sentiment_core.sharing import storage

posix = pytest.mark.skipif(os.name == "nt", reason="needs signals and resource limits")


def python(code, *arguments, **options):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, **options)


@pytest.fixture
def run(workspace):
    file = workspace.add_file("a.csv", (ASSETS / "sample.csv").read_bytes())
    return scoring_run(workspace, file.id, read_table(file.path), ["comment"], "sentiment-offline")


KILLED_WHILE_WRITING = """
import os, pathlib, signal, sys
from sentiment_core.jobs import worker
from sentiment_core.jobs.run import Run
from sentiment_core.models import shelf
from sentiment_core.workspace import Workspace

def die(draft, path):
    for part in [draft, *draft.glob("*")]:
        if part.is_file():
            os.truncate(part, part.stat().st_size // 2)
    os.kill(os.getpid(), signal.SIGKILL)

os.replace, workspace = die, Workspace.default()
"""


@posix
@pytest.mark.parametrize(
    "writing",
    [
        "workspace.remember(model='other')",
        "workspace.add_file('b.csv', b'comment')",
        "shelf.import_model(shelf.export('mine', workspace), 'copy', workspace)",
        "worker.work(Run.all(workspace)[0])",
    ],
)
def test_a_kill_in_the_middle_of_a_write_loses_nothing(writing, workspace, run, dataset, trained):
    trained(dataset(labelled_frame()), "naive-bayes", "mine")
    workspace.remember(model="mine")
    assert python(KILLED_WHILE_WRITING + writing).returncode == -9
    assert workspace.choices() == {"model": "mine"}
    assert [file.name for file in workspace.files()] == ["a.csv"]
    assert list(own_models(workspace)) == ["mine"]
    assert load_model("mine").labels
    assert run.status().state == (State.INTERRUPTED if "worker" in writing else State.NEW)
    worker.work(run)
    assert len(read_answers(run)) == 600


WITH_A_FULL_DISK = """
import pathlib, resource, sys
from sentiment_core.cli.main import main
from sentiment_core.jobs import worker
from sentiment_core.jobs.run import Run
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[1]),) * 2)
"""


@posix
@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".parquet"])
def test_a_full_disk_leaves_the_earlier_output(suffix, tmp_path):
    (out := tmp_path / f"out{suffix}").write_text("earlier")
    command = ["score", ASSETS / "sample.csv", "-o", out, "--model", "sentiment-offline"]
    result = python(WITH_A_FULL_DISK + "sys.exit(main(sys.argv[2:]))", 20_000, *command)
    assert (result.returncode, out.read_text()) == (2, "earlier")
    assert "disk is full" in result.stderr
    assert "Traceback" not in result.stderr


@posix
@pytest.mark.parametrize(("room", "state"), [(5000, State.FAILED), (0, State.NEW)])
def test_a_full_disk_stops_a_run_that_can_then_be_done(room, state, run):
    result = python(
        WITH_A_FULL_DISK + "worker.work(Run(pathlib.Path(sys.argv[2])))", room, run.folder
    )
    assert (result.returncode, run.status().state) == (0, state)
    assert "disk is full" in run.status().message or not room
    worker.work(run)
    assert len(read_answers(run)) == 600


@pytest.mark.parametrize("name", ["run.json", "events.jsonl", "answers.parquet"])
@pytest.mark.parametrize("content", [b"", b'{"state": "odd", "form'])
def test_a_damaged_run_is_done_again(name, content, workspace, run):
    worker.work(run)
    settings, before = run.settings, read_answers(run)
    (run.folder / name).write_bytes(content)
    assert storage.inventory(workspace)
    if name == "answers.parquet":
        with pytest.raises(LensError, match="worked out again"):
            read_answers(run)
    run = Run.of(workspace, "score", settings)
    if run.status().state == State.NEW:
        worker.work(run)
    assert read_answers(run).equals(before)


def test_results_outlast_a_system_that_has_no_file_handles_left(run):
    worker.work(run)
    with pytest.raises(OSError, match="Too many"), run.results():
        raise OSError(errno.EMFILE, "Too many open files")
    assert len(read_answers(run)) == 600


@pytest.mark.parametrize("place", [0.1, 0.3, 0.5, 0.7, 0.9])
def test_a_model_with_a_blanked_stretch_gives_no_answers(workspace, dataset, trained, place):
    trained(dataset(labelled_frame()), "svm", "mine")
    path = workspace.root / "models/mine/weights.safetensors"
    content = bytearray(path.read_bytes())
    start = int(place * len(content))
    content[start : start + 64] = bytes(64)
    path.write_bytes(content)
    with pytest.raises(LensError, match="mine is damaged"):
        load_model("mine")


@pytest.mark.parametrize("damage", [lambda path: path.write_text("{"), Path.unlink])
def test_a_damaged_model_is_named_and_goes_with_its_comments(workspace, dataset, trained, damage):
    rows = {}
    for name, kind in [("broken", "svm"), ("whole", "naive-bayes")]:
        trained(dataset(labelled_frame()), kind, name)
        rows[name] = shelf.training_rows_path(workspace.root / "models" / name, workspace)
        rows[name].touch()
    damage(workspace.root / "models/broken/model.json")
    with pytest.raises(LensError, match="broken is damaged"):
        load_model("broken")
    next(thing for thing in storage.inventory(workspace) if thing.name == "broken").delete()
    assert list(rows["whole"].parent.iterdir()) == [rows["whole"]]


def test_one_damaged_thing_hides_no_other(workspace, dataset, trained):
    broken, whole = (workspace.add_file(name, b"comment\nFine") for name in ("a.csv", "b.csv"))
    for name in ("broken", "whole"):
        trained(dataset(labelled_frame()), "naive-bayes", name)
    for path in ("choices.json", f"files/{broken.id}/file.json", "models/broken/model.json"):
        (workspace.root / path).write_text("{")
    assert (workspace.choices(), workspace.files()) == ({}, [whole])
    assert "Damaged" in {e.name: e.description for e in model_entries(workspace)}["broken"]
    assert load_model("whole").labels
    assert {"A damaged file", "broken"} <= {thing.name for thing in storage.inventory(workspace)}
    assert workspace.add_file("a.csv", b"comment\nFine") == broken


def test_what_a_newer_release_saved_is_refused_and_left_alone(workspace):
    (path := workspace.folder(".") / "choices.json").write_text(newer := json.dumps({"format": 99}))
    for use in (workspace.choices, lambda: workspace.remember(model="a")):
        with pytest.raises(LensError, match="newer Sentiment Lens"):
            use()
    assert path.read_text() == newer


def test_two_copies_of_the_app_lose_none_of_each_others_work(workspace, run):
    code = """
import sys
from sentiment_core.jobs import worker
from sentiment_core.jobs.run import Run
from sentiment_core.workspace import Workspace
workspace = Workspace.default()
for number in range(60):
    workspace.remember(**{f"{sys.argv[1]} {number}": number})
    workspace.add_file("same.csv", str(number).encode())
worker.start(Run.all(workspace)[0])
"""
    with ThreadPoolExecutor() as pool:
        assert [r.stderr for r in pool.map(lambda name: python(code, name), "ab")] == ["", ""]
    assert (len(workspace.choices()), len(workspace.files())) == (120, 61)
    while run.status().active:
        time.sleep(0.05)
    assert len(read_answers(run)) == 600


def refuse(error):
    def fail():
        raise error

    return fail


@pytest.fixture(
    params=[
        refuse(torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2.00 GiB")),
        refuse(torch.AcceleratorError("CUDA error: out of memory")),
        refuse(RuntimeError("CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling cublasCreate")),
        lambda: torch.empty(2**58),
    ],
    ids=["allocator", "cuda", "cublas", "processor"],
)
def small_memory(monkeypatch, request):
    """The network finds no memory for a batch of more rows than this."""

    def limit(rows):
        def forward(self, ids, mask):
            if len(ids) > rows:
                request.param()
            return self.decide(self.embed(ids, mask))

        monkeypatch.setattr(BiLstm, "forward", forward)

    return limit


def test_scoring_takes_smaller_batches_when_memory_is_short(small_memory):
    model, texts = (
        load_model("sentiment-bilstm"),
        [f"Box {n} was {'so ' * n}late" for n in range(20)],
    )
    before = model.predict_proba(texts)
    small_memory(3)
    np.testing.assert_allclose(model.predict_proba(texts), before, atol=0.02)
    small_memory(0)
    with pytest.raises(LensError, match=r"memory\. Close other programs"):
        model.predict_proba(texts)


def test_training_that_runs_out_of_memory_says_what_to_change(small_memory, dataset, trained):
    small_memory(3)
    with pytest.raises(LensError, match="batch size"):
        trained(dataset(labelled_frame()), "bilstm", vectors="random")


def test_a_model_that_finds_no_memory_to_load_in_is_not_called_damaged(small_memory, monkeypatch):
    small_memory(0)
    monkeypatch.setattr(BiLstm, "to", lambda self, *_: self.forward([1], None))
    with pytest.raises(LensError, match=r"memory\. Close other programs"):
        restore(open_model(STARTERS_FOLDER / "sentiment-bilstm"))


def test_a_command_that_finds_no_memory_says_so(monkeypatch, capsys):
    monkeypatch.setattr(torch.autograd, "grad", lambda *_, **__: torch.empty(2**58))
    assert (
        main(["explain", "Late", "--model=sentiment-bilstm", "--method=integrated-gradients"]) == 2
    )
    assert "not enough memory" in capsys.readouterr().err


class BreakingHub(SimpleHTTPRequestHandler):
    """Serves one model as Hugging Face does, but cuts its weights short while `breaks` holds."""

    breaks = True

    def translate_path(self, path):
        return os.path.join(
            self.directory, path.partition("/resolve/")[2].partition("/")[2] or "none"
        )

    def end_headers(self):
        self.send_header("X-Repo-Commit", "a" * 40)
        self.send_header("ETag", sha1(os.path.basename(self.path).encode()).hexdigest())
        if not os.path.exists(self.translate_path(self.path)):
            self.send_header("X-Error-Code", "EntryNotFound")
        super().end_headers()

    def copyfile(self, source, output):
        output.write(source.read(100 if self.breaks and "safetensors" in self.path else -1))

    def log_message(self, *_):
        pass


def test_a_download_that_breaks_off_is_told_and_can_be_tried_again(tmp_path, monkeypatch):
    tiny(tmp_path / "served", id2label={0: "bad", 1: "good"})
    handler = partial(BreakingHub, directory=tmp_path / "served")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        code = "import sys; from sentiment_core.cli.main import main; sys.exit(main())"
        command = ["score", ASSETS / "sample.csv", "-o", tmp_path / "out.csv", "--model", "a/b"]
        broken = python(code, *command, timeout=120)
        monkeypatch.setattr(BreakingHub, "breaks", False)
        again = python(code, *command, timeout=120)
        hub.shutdown()
    assert (broken.returncode, again.returncode) == (2, 0), again.stderr
    assert "Could not download a/b" in broken.stderr
    assert "Traceback" not in broken.stderr


def test_a_study_that_cannot_be_read_is_not_thrown_away(workspace):
    run = study_run(workspace, "imdb", quick=True)
    (run.folder / "results.json").write_text("{")
    with pytest.raises(LensError, match="damaged"):
        study_results(run)
    assert (run.folder / "results.json").exists()
