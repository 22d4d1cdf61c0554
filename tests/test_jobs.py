import time

import pytest

from sentiment_core import read_table
from sentiment_core.jobs import worker
from sentiment_core.jobs.run import Run, State
from sentiment_core.jobs.score import read_answers, scoring_run


@pytest.fixture
def run(workspace):
    file = workspace.add_file("../../odd: name.csv", b"comment\nI love it\nI hate it\n")
    assert file.path.is_relative_to(workspace.root / "files")
    return scoring_run(workspace, file.id, read_table(file.path), ["comment"], "sentiment-offline")


def settled(run):
    deadline = time.monotonic() + 120
    while run.status().active and time.monotonic() < deadline:
        time.sleep(0.05)
    return run.status()


@pytest.mark.parametrize("short", [True, False])
def test_a_run_finishes_in_a_thread_or_a_process(run, short):
    assert run.status().state == State.NEW
    worker.start(run, short)
    assert settled(run).state == State.DONE
    assert read_answers(Run(run.folder))["prediction"].tolist() == ["positive", "negative"]


def test_a_cancelled_run_can_carry_on(run):
    run.cancel()
    worker.work(run)
    assert run.status().state == State.CANCELLED
    worker.start(run, short=True)
    assert settled(run).state == State.DONE


def test_a_run_whose_lock_is_free_has_died(run):
    with run.lock(timeout=1):
        run.log(State.RUNNING, share=0.4)
        with (run.folder / "events.jsonl").open("a") as events:
            events.write('\n{"time": 1, "sta')
        assert (run.status().state, run.status().share) == (State.RUNNING, 0.4)
    assert run.status().state == State.INTERRUPTED


def test_a_failure_is_kept_as_a_plain_message(run, workspace):
    workspace.files()[0].path.write_bytes(b"")
    worker.work(run)
    assert run.status().state == State.FAILED
    assert "file is empty" in run.status().message
