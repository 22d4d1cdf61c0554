import gzip
import json
import os
import threading
import zipfile
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from labelled import labelled_frame

from sentiment_core.cli.main import main
from sentiment_core.downloads import download
from sentiment_core.errors import DownloadError
from sentiment_core.studies import running, sources
from sentiment_core.studies.catalog import STUDIES
from sentiment_core.studies.findings import findings
from sentiment_core.studies.results import Results
from sentiment_core.studies.study import BASELINE, Entry, Study
from sentiment_core.workflows.training import Recipe

TINY = {"vectors": "random", "vector_size": 8, "buckets": 100, "epochs": 3}
SMALL_STUDY = Study(
    "emotion", "Small", "Nobody", "Which?", "emotion",
    (
        Entry("Net", "fasttext", TINY, paper=50, seeds=2),
        Entry("No pairs", "fasttext", {**TINY, "ngrams": 1}, seeds=2, varies="Net", lacks="pairs"),
        Entry(BASELINE, "svm"),
        Entry("Both", "ensemble", members=("Net", BASELINE)),
    ),
    ("It is made up.",),
    quick_rows=60,
)  # fmt: skip


class Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path != "/broken":
            return super().do_GET()
        self.send_response(200)
        self.send_header("Content-Length", "1000")
        self.end_headers()
        return self.wfile.write(b"only a part")


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Serves `tmp_path / "served"`, with the emotion corpus pointed at it."""
    folder = tmp_path / "served"
    folder.mkdir()
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=folder)) as running_server:
        threading.Thread(target=running_server.serve_forever, daemon=True).start()
        address, source = (
            f"http://127.0.0.1:{running_server.server_port}",
            sources.SOURCES["emotion"],
        )
        local = {split: f"{address}/{Path(a).name}" for split, a in source.addresses.items()}
        for seed, link in enumerate(local.values()):
            rows = labelled_frame(150, seed=seed).assign(label=[0, 1, 5] * 50)
            rows.to_parquet(folder / Path(link).name)
        monkeypatch.setitem(sources.SOURCES, "emotion", replace(source, addresses=local))
        monkeypatch.setitem(STUDIES, "emotion", SMALL_STUDY)
        yield address
        running_server.shutdown()


def test_a_study_downloads_resumes_and_reports(server, monkeypatch, capsys):
    fitted, fit = [], running.fit

    def interrupted_once(data, recipe, *rest):
        fitted.append((recipe.kind, recipe.seed))
        if len(fitted) == 3:
            raise KeyboardInterrupt
        return fit(data, recipe, *rest)

    monkeypatch.setattr(running, "fit", interrupted_once)
    assert main(["study", "emotion", "--json"]) == 130
    assert main(["study", "Emotion", "--json"]) == 0
    assert [seed for _, seed in fitted] == [0, 1, 0, 0, 1, 0]
    results = json.loads(capsys.readouterr().out)
    assert results["labels"] == ["joy", "sadness", "surprise"]
    assert [len(row["by_seed"]) for row in results["rows"]] == [2, 2, 1, 1]
    assert results["rows"][3]["accuracy"] > 0.95
    assert np.sum(results["rows"][2]["confusion"]) == results["sizes"]["test"] == 150
    assert "beats the paper's own figure for Net" in results["findings"][0]


def test_the_quick_form_takes_a_folder_of_the_published_files(server, tmp_path, capsys):
    assert main(["study", "emotion", "--quick", "--json", "--data", str(tmp_path / "served")]) == 0
    results = json.loads(capsys.readouterr().out)
    assert (results["sizes"]["train"], len(results["rows"][0]["by_seed"])) == (60, 1)


@pytest.mark.parametrize("path", ["broken", "missing"])
def test_a_failed_download_leaves_nothing_behind(path, server, tmp_path):
    (folder := tmp_path / "kept").mkdir()
    with pytest.raises(DownloadError, match=f"Could not download {path}"):
        download(f"{server}/{path}", folder / "file")
    assert not list(folder.iterdir())


def test_glove_is_taken_from_its_archive(server, tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "served" / "glove.zip", "w") as archive:
        archive.writestr("glove.6B.50d.txt", "the 1 2\nof 3 4\n")
    monkeypatch.setattr(sources, "GLOVE_ADDRESS", f"{server}/glove.zip")
    assert gzip.decompress(sources.glove_file(None, tmp_path).read_bytes()) == b"the 1 2\nof 3 4\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nonsense"], "no study called"),
        (["disaster"], "Kaggle"),
        (["imdb", "--data", "."], "no imdb.csv.gz"),
        (["disaster", "--data", "."], "not the disaster corpus"),
    ],
)
def test_a_mistake_names_its_cause(arguments, cause, saved, monkeypatch, capsys):
    monkeypatch.chdir(saved("a,b\n1,2\n", "train.csv").parent)
    assert main(["study", *arguments]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("name", ["disaster", "sarcasm"])
def test_the_published_file_gets_our_split(name, tmp_path):
    if "SENTIMENT_LENS_CORPORA" not in os.environ:
        pytest.skip("set SENTIMENT_LENS_CORPORA to the folder of corpora")
    ours = pd.read_csv(Path(os.environ["SENTIMENT_LENS_CORPORA"]) / f"{name}.csv.gz")
    text, label = sources.SOURCES[name].columns
    raw = pd.DataFrame({text: ours["text"], label: (~ours["label"].str.startswith("not")) * 1})
    raw.to_csv(tmp_path / "train.csv")
    raw.to_json(tmp_path / "Sarcasm_Headlines_Dataset.json", orient="records", lines=True)
    (kept := tmp_path / "kept").mkdir()
    assert pd.read_csv(sources.corpus_file(name, tmp_path, kept)).equals(ours.iloc[:, :3])


def test_findings_say_when_a_part_adds_nothing_and_when_it_does():
    rows = np.arange(1000)

    def runs(*counts):
        return np.array([rows < count for count in counts]) * 1.0

    right = {"Net": runs(900, 904), "No pairs": runs(903, 899), BASELINE: runs(950)}
    said = " ".join(findings(SMALL_STUDY, right))
    assert "SVM also beats our own Net" in said and "No gain can be measured from pairs" in said
    said = " ".join(
        findings(SMALL_STUDY, {**right, "No pairs": runs(800, 801), BASELINE: runs(400)})
    )
    assert "beats" not in said and "Accuracy gains from pairs" in said


@pytest.mark.parametrize("study", STUDIES.values(), ids=STUDIES)
def test_the_recorded_results_are_of_todays_study_run_in_full(study):
    results = Results.recorded(study.name)
    assert not results.quick and BASELINE in [row.title for row in results.rows]
    for entry, row in zip(study.entries, results.rows, strict=True):
        assert (row.title, len(row.by_seed)) == (entry.title, entry.seeds)
        assert np.trace(row.confusion) / results.sizes["test"] == pytest.approx(row.by_seed[0])
        if not entry.members:
            options = vars(Recipe(entry.kind, entry.settings).options)
            assert {**row.settings, "vectors": ""} == {**options, "vectors": ""}
