import io
import json
import os
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import numpy as np
import pytest
from labelled import labelled_frame

from sentiment_core import LensError, load_model
from sentiment_core.cli.main import main
from sentiment_core.models import shelf
from sentiment_core.models.library import own_models
from sentiment_core.training import loop
from sentiment_core.training.history import History, Point, Watcher

SMALL = {"vectors": "random", "vector_size": 16, "epochs": 6, "patience": 0}


def assert_same_weights(first, second):
    for name, weights in first.parts.weights.items():
        np.testing.assert_array_equal(weights, second.parts.weights[name])


@pytest.mark.parametrize(("kind", "settings"), [("svm", {}), ("attention-lstm", SMALL)])
def test_the_test_rows_have_no_effect_on_the_model(kind, settings, dataset, trained):
    frame = labelled_frame(120).assign(split=["train"] * 90 + ["test"] * 30)
    other = frame.copy()
    other.loc[90:, ["text", "label"]] = [[f"secret words {n}", "animal"] for n in range(30)]
    first = trained(dataset(frame), kind, "first", **settings)
    second = trained(dataset(other), kind, "second", **settings)
    assert_same_weights(first, second)
    assert (first.parts.vocabulary, first.info) == (second.parts.vocabulary, second.info)
    assert first.report["by_label"] != second.report["by_label"]


def test_a_resumed_run_ends_where_an_unbroken_one_does(dataset, trained, tmp_path, monkeypatch):
    class Breaks(Watcher):
        def progress(self, share):
            if share > 0.55:
                raise KeyboardInterrupt

    class Resumes(Watcher):
        def progress(self, share):
            assert share > 0.55

    data = dataset(labelled_frame())
    monkeypatch.setattr(loop, "_CHECKPOINT_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        trained(data, "gnn", watcher=Breaks(), work=tmp_path, **SMALL)
    resumed = trained(data, "gnn", watcher=Resumes(), work=tmp_path, **SMALL)
    unbroken = trained(data, "gnn", "unbroken", **SMALL)
    assert_same_weights(resumed, unbroken)
    assert resumed.report["history"] == unbroken.report["history"]


def test_it_stops_early_on_noise_and_keeps_the_best_epoch(dataset, trained):
    frame = labelled_frame()
    data = dataset(frame.assign(label=np.random.default_rng(0).permutation(frame["label"])))
    saved = trained(data, "bilstm", **SMALL | {"epochs": 60, "patience": 3})
    history = History.of(saved.report["history"])
    assert len(history.validation) < 60
    kept = (saved.held_out.probabilities.argmax(axis=1) == data.truth[data.validation]).mean()
    assert history.best_epoch < len(history.validation)
    assert kept == history.validation[history.best_epoch - 1].accuracy
    assert saved.held_out.probabilities.max() < 0.7  # calibration has taught it doubt


def test_overfitting_is_dated_from_the_lowest_validation_loss():
    def history(training, validation):
        curves = [
            [Point(n, loss, 0) for n, loss in enumerate(c, 1)] for c in (training, validation)
        ]
        return History(training=curves[0], validation=curves[1])

    assert history([0.9, 0.5, 0.2], [0.8, 0.6, 0.7]).overfits_after == 2
    assert history([0.9, 0.5, 0.2], [0.8, 0.6, 0.5]).overfits_after is None


def test_an_ensemble_trusts_the_better_member_and_outlives_both(dataset, trained, workspace):
    data = dataset(labelled_frame())
    trained(data, "svm", "good")
    trained(data, "lexicon", "blind")
    members = trained(data, "ensemble", members="good, blind").report["members"]
    assert members[0]["weight"] > members[1]["weight"]
    shelf.delete("good", workspace)
    assert load_model("model").predict_proba(["an apple"]).argmax() == 1
    with pytest.raises(LensError, match="same labels"):
        trained(data, "ensemble", "other", members="blind,sentiment-offline")


def test_an_ensemble_is_not_tested_on_rows_that_a_member_learnt(dataset, trained):
    frame = labelled_frame()
    trained(dataset(frame, seed=1), "svm", "elsewhere")
    trained(dataset(frame), "svm", "here")
    report = trained(dataset(frame), "ensemble", members="here,elsewhere").report
    assert report["rows"]["test"] < len(dataset(frame).test) / 2


def test_a_model_trained_on_german_reads_german(dataset, trained):
    frame = labelled_frame(60)
    frame["text"] = [f"Das Paket {n} war nicht so schnell wie erwartet" for n in range(60)]
    assert trained(dataset(frame), "svm").info.languages == ["de"]


@pytest.fixture
def command(saved):
    return ["train", str(saved(labelled_frame().to_csv(index=False))), "--name", "mine"]


def settings(**values):
    return [word for name, value in values.items() for word in ("--set", f"{name}={value}")]


def test_the_command_trains_and_the_model_is_then_like_any_other(command, tmp_path, capsys):
    assert main([*command, "--kind", "svm", "--merge", "vehicle=thing", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["name"], result["kind"]) == ("mine", "svm")
    assert result["labels"] == ["animal", "fruit", "thing"]
    assert min(result["accuracy"], result["macro_f1"]) > 0.9
    assert main([*command, "--kind", "svm"]) == 2
    assert main([*command, "--kind", "logistic", "--replace"]) == 0
    for action in (
        ["--export", "MINE", tmp_path / "sent.lens"],
        ["--import", tmp_path / "sent.lens"],
        ["--rename", "sent", "Ours"],
        ["--delete", "mine"],
    ):
        assert main(["models", *map(str, action)]) == 0
    capsys.readouterr()
    assert main(["models", "--json"]) == 0
    listed = {model["name"]: model["kind"] for model in json.loads(capsys.readouterr().out)}
    assert (listed["Ours"], "mine" in listed) == ("logistic", False)
    assert main(["score", command[1], "-o", str(tmp_path / "out.csv"), "--model", "ours"]) == 0


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        (["--kind", "magic"], "no kind of model"),
        (["--kind", "bilstm", *settings(layers=7)], "from 1 to 6"),
        (["--kind", "svm", *settings(layers=1)], 'no setting "layers"'),
        (["--kind", "lstm", *settings(vectors="nowhere.txt")], "word vectors at nowhere.txt"),
        (["--kind", "lstm", *settings(**SMALL, learning_rate=1000)], "Lower the learning rate"),
        (["--clean", "polish"], "No cleaning step"),
        (["--name", "../up"], "cannot be a model's name"),
        (["--name", "Sentiment"], "is a starter"),
        (["--seed", "-1"], "seed must be"),
    ],
)
def test_a_mistake_in_training_gets_a_plain_message(extra, cause, command, workspace, capsys):
    assert main([*command, *extra]) == 2
    assert cause in capsys.readouterr().err
    assert not own_models(workspace)


def test_a_full_disk_gets_a_plain_message(command, workspace, monkeypatch, capsys):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    assert main([*command, "--kind", "lstm", *settings(**SMALL)]) == 2
    assert "disk is full" in capsys.readouterr().err
    assert not own_models(workspace)


def test_after_a_kill_the_same_command_carries_on(command, workspace, capsys):
    arguments = [*command, "--kind", "lstm", "--json", *settings(**SMALL | {"epochs": 40})]
    eager = "from sentiment_core.training import loop; loop._CHECKPOINT_SECONDS = 0;"
    code = f"{eager} from sentiment_core.cli.main import main; main()"
    with subprocess.Popen([sys.executable, "-c", code, *arguments], env=os.environ) as process:
        while process.poll() is None and not list(workspace.root.rglob("checkpoint.pt")):
            time.sleep(0.02)
        process.kill()
    assert main(arguments) == 0
    printed = capsys.readouterr()
    assert "Carrying on" in printed.err
    assert json.loads(printed.out)["accuracy"] > 0.9


def test_importing_unpacks_only_a_working_model(dataset, trained, workspace):
    trained(dataset(labelled_frame()), "svm")
    exported = zipfile.ZipFile(io.BytesIO(shelf.export("model", workspace)))
    files = {name: exported.read(name) for name in exported.namelist()}

    def packed(changes):
        with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
            for name, data in (files | changes).items():
                archive.writestr(name, data)
        return content.getvalue()

    shelf.import_model(packed({"../outside.txt": "x", "code.py": "x"}), "extra", workspace)
    assert not [*workspace.root.rglob("outside.txt"), *workspace.root.rglob("code.py")]
    record = json.loads(files["model.json"])
    for content in (
        b"not a zip",
        packed({"weights.safetensors": "cut"}),
        packed({"model.json": json.dumps(record | {"kind": "os.path"})}),
        packed({"model.json": json.dumps(record | {"labels": ["one"]})}),
    ):
        with pytest.raises(LensError):
            shelf.import_model(content, "bad", workspace)
    assert sorted(path.name for path in (workspace.root / "models").iterdir()) == ["extra", "model"]
