import io
import json
import os
import time
import zipfile

import pytest
from labelled import labelled_frame

from sentiment_core import LensError, load_model, read_table
from sentiment_core import workspace as workspaces
from sentiment_core.data.dataset import Preparation
from sentiment_core.jobs import worker
from sentiment_core.jobs.queue import Lane
from sentiment_core.jobs.run import Run, State
from sentiment_core.jobs.score import read_answers, scoring_run
from sentiment_core.jobs.study import study_run
from sentiment_core.jobs.train import training_run
from sentiment_core.models import BASE_ENCODER, LARGE_ENCODER, shelf
from sentiment_core.models.library import STARTERS_FOLDER, named_models
from sentiment_core.sharing import storage, visitors
from sentiment_core.sharing.publishing import copy_in, set_published
from sentiment_core.workflows.checking import OwnLabels
from sentiment_core.workflows.training import Recipe

CONTENT = b"comment\nI love it\nI hate the zebra\n"


@pytest.fixture
def guest(workspace):
    return visitors.admit(workspace, "one")


def run_of(workspace, model="sentiment-offline", content=CONTENT):
    file = workspace.add_file("a.csv", content)
    return scoring_run(workspace, file.id, read_table(file.path), ["comment"], model)


def test_a_visitor_has_only_the_starters_and_what_is_published(workspace, guest, dataset, trained):
    trained(dataset(labelled_frame()), "naive-bayes", "private")
    folder = named_models(workspace)["private"]
    for name in ("private", str(folder), "../../models/private", "owner/name", "~", "."):
        with pytest.raises(LensError, match="Choose one from the list"):
            load_model(name, guest)
    set_published(folder, True)
    assert load_model("private", guest).labels == load_model("private").labels
    for change in (shelf.delete, shelf.export):
        with pytest.raises(LensError, match="None of your own"):
            change("private", guest)
    shelf.delete("private", workspace)
    trained(dataset(labelled_frame()), "naive-bayes", "private")
    assert "private" not in named_models(guest)


@pytest.mark.parametrize(
    "recipe",
    [Recipe("transformer", {"encoder": "owner/name"}), Recipe("lstm", {"vectors": "a.txt"})],
)
def test_a_visitor_cannot_name_a_path_or_a_hub_model_to_train_from(recipe, guest):
    file = guest.add_file("a.csv", CONTENT)
    with pytest.raises(LensError, match="a visitor can choose from"):
        training_run(guest, "m", file.path, read_table(file.path), Preparation(), recipe)
    with pytest.raises(LensError, match="Only the host"):
        study_run(guest, "imdb", True, file.path.parent)


def test_a_visitors_import_cannot_name_an_encoder(guest, tmp_path):
    record = json.loads((STARTERS_FOLDER / "sentiment" / "model.json").read_text())
    record["shape"]["encoder"] = str(tmp_path)
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("model.json", json.dumps(record))
        archive.write(STARTERS_FOLDER / "sentiment" / "weights.safetensors", "weights.safetensors")
    with pytest.raises(LensError, match="visitors cannot load"):
        shelf.import_model(packed.getvalue(), "m", guest)


def test_a_visitor_has_a_quota_and_expires(workspace, guest, monkeypatch):
    monkeypatch.setattr(workspaces, "VISITOR_QUOTA", 1000)
    for each in (workspace, guest):
        each.add_file("a.csv", b"a" * 600)
    workspace.add_file("b.csv", b"b" * 600)
    with pytest.raises(LensError, match="Storage page"):
        guest.add_file("b.csv", b"b" * 600)
    assert len(visitors.admit(workspace, "one").files()) == 1
    assert not visitors.admit(workspace, "two").files()
    os.utime(guest.root, (time.time() - 25 * 3600,) * 2)
    assert not visitors.admit(workspace, "one").files()
    assert len(workspace.files()) == 2


def test_a_published_file_brings_only_the_starters_work(workspace, guest, dataset, trained):
    trained(dataset(labelled_frame()), "naive-bayes", "private")
    for model in ("sentiment-offline", "private"):
        worker.work(run_of(workspace, model))
    copy_in(guest, "a.csv", CONTENT)
    assert Run.all(guest) == [run_of(guest)]
    assert read_answers(run_of(guest))["prediction"].tolist() == ["positive", "negative"]
    assert run_of(visitors.admit(workspace, "uploads it")).status().state == State.NEW


def test_people_take_turns_and_see_their_place(workspace, guest):
    greedy = [run_of(workspace, content=CONTENT + b"x" * n) for n in range(3)]
    modest, lane = run_of(guest), Lane.of(greedy[0], "files")
    for run in (*greedy, modest):
        run.log(State.STARTING)
        lane.join(run)
    assert [ticket.run for ticket in lane.tickets()] == [greedy[0], modest, *greedy[1:]]
    greedy[1].log(State.CANCELLED)
    assert len(lane.tickets()) == 3
    worker.start(greedy[1])
    while "behind 3 other jobs" not in greedy[1].status().message:
        assert greedy[1].status().active
    for run in (greedy[0], greedy[2], modest):
        run.log(State.CANCELLED)
    while greedy[1].status().active:
        time.sleep(0.05)
    assert greedy[1].status().state == State.DONE


def test_a_long_run_gives_way_to_another_person(workspace, guest):
    long, waiting = run_of(workspace), run_of(guest)
    lane = Lane.of(long, "files")
    for run in (long, waiting):
        run.log(State.STARTING)
        lane.join(run)
    worker.work(long, turn=0)
    assert [ticket.run for ticket in lane.tickets()] == [waiting, long]
    worker.work(waiting)
    while long.status().active:
        time.sleep(0.05)
    assert len(read_answers(long)) == 2


def test_deleting_a_file_leaves_nothing_of_it_and_all_else(workspace):
    other = run_of(workspace, content=b"comment\nSomething else\n")
    for run in (other, run_of(workspace)):
        worker.work(run)
    file = workspace.file(run.file_id)
    OwnLabels.of(workspace, file.id, read_table(file.path), ["a"]).check(0, "zebra")
    workspace.remember(**{f"reading {file.id}": {"texts": "zebra"}})
    next(thing for thing in storage.inventory(workspace) if thing.key == file.id).delete()
    assert not any(b"zebra" in p.read_bytes() for p in workspace.root.rglob("*") if p.is_file())
    assert (Run.all(workspace), len(workspace.files())) == ([other], 1)


def test_a_downloaded_encoder_is_deleted_alone(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
    assert storage.downloads() == []
    for number, name in enumerate([BASE_ENCODER, LARGE_ENCODER, "another/program"], 1):
        folder = tmp_path / "hub" / f"models--{name.replace('/', '--')}"
        (snapshot := folder / "snapshots" / (str(number) * 40)).mkdir(parents=True)
        (snapshot / "model.safetensors").write_bytes(bytes(number))
    listed = {thing.key: thing for thing in storage.downloads()}
    assert {key: thing.size for key, thing in listed.items()} == {BASE_ENCODER: 1, LARGE_ENCODER: 2}
    listed[LARGE_ENCODER].delete()
    left = {folder.name for folder in (tmp_path / "hub").glob("models--*")}
    assert left == {"models--FacebookAI--roberta-base", "models--another--program"}
