import json
import os
import subprocess
import sys

import pytest

from sentiment_core import read_table
from sentiment_core.cli.main import main

OFFLINE = ["--model", "sentiment-offline"]


@pytest.mark.parametrize("suffix", [".xlsx", ".CSV", ".parquet"])
def test_score_writes_the_input_and_then_the_answers(suffix, inputs, tmp_path, capsys):
    source, out = inputs / "ids_and_null_words.csv", tmp_path / f"out{suffix}"
    assert main(["score", str(source), "-o", str(out), *OFFLINE]) == 0
    written = read_table(out).frame
    assert written.iloc[:, :3].equals(read_table(source).frame)
    assert list(written.columns[3:]) == [
        "prediction", "confidence", "p_negative", "p_neutral", "p_positive", "note",
    ]  # fmt: skip
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "Of 12 comments" in printed.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere.csv", "-o", "out.csv"], "no file at"),
        (["a.csv", "-o", "out.pdf"], ".xlsx, .csv, .parquet"),
        (["a.csv", "-o", "no/out.csv"], "no folder"),
        (["a.csv", "-o", "a.csv"], "replace the input"),
        (["a.csv", "-o", "out.csv", "--model", "sentimnet"], "no model called"),
        (["a.csv", "-o", "out.csv", "--text-column", "x"], "no column called"),
        (["a.csv", "-o", "out.csv", "--encoding", "x"], "no encoding called"),
    ],
)
def test_a_mistake_gives_status_2_and_no_output(arguments, cause, saved, monkeypatch, capsys):
    folder = saved("comment\nI love it\n", "a.csv").parent
    monkeypatch.chdir(folder)
    assert main(["score", *arguments]) == 2
    assert cause in capsys.readouterr().err
    assert [path.name for path in folder.iterdir()] == ["a.csv"]


def test_explain_prints_json(capsys):
    assert main(["explain", "an awful meal", "--method", "lime", "--json", *OFFLINE]) == 0
    why = json.loads(capsys.readouterr().out)
    assert (why["label"], why["method"], why["words"]) == (
        "negative",
        "lime",
        ["an", "awful", "meal"],
    )
    assert max(why["scores"]) == why["scores"][1]
    assert why["probability"] > 0.5


def test_models_lists_the_starters(capsys):
    assert main(["models", "--json"]) == 0
    listed = {model["name"]: model["labels"] for model in json.loads(capsys.readouterr().out)}
    assert listed["sentiment"] == listed["sentiment-offline"] == ["negative", "neutral", "positive"]


def score_without_network(inputs, out, **environment):
    """Any attempt at a connection ends the process with status 9."""
    guard = (
        "import os, sys; from sentiment_core.cli.main import main;"
        "sys.addaudithook(lambda event, _: event in ('socket.connect', 'socket.getaddrinfo')"
        " and os._exit(9)); sys.exit(main())"
    )
    command = [sys.executable, "-c", guard, "score", inputs / "clean.csv", "-o", out]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


def test_after_one_download_the_network_is_never_touched(default_model, inputs, tmp_path):
    assert score_without_network(inputs, tmp_path / "out.csv").returncode == 0


def test_without_the_encoder_the_offline_model_is_offered_not_swapped_in(inputs, tmp_path):
    out = tmp_path / "out.csv"
    result = score_without_network(inputs, out, HF_HUB_CACHE=str(tmp_path), HF_HUB_OFFLINE="1")
    assert (result.returncode, out.exists()) == (2, False)
    assert "choose sentiment-offline" in result.stderr
    assert "Traceback" not in result.stderr
