import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import xlsxwriter
from labelled import labelled_frame

from sentiment_core.models import shelf

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
CASES = int(os.environ.get("SENTIMENT_LENS_FUZZ_CASES", 300))


def fuzz(kind, folder):
    command = [sys.executable, Path(__file__).with_name("fuzz.py"), kind, folder, str(CASES)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60 + CASES)
    assert result.returncode == 0, result.stderr
    counts = json.loads(result.stdout)
    assert not counts["crashed"], result.stderr
    assert min(counts["used"], counts["refused"]) > CASES / 20


def test_damaged_tables_are_read_or_refused(inputs, tmp_path):
    good, frame = shutil.copytree(inputs, tmp_path / "good"), labelled_frame(20)
    frame.to_parquet(good / "a.parquet")
    frame.to_csv(good / "a.csv.gz")
    for number in range(4):
        frame.to_excel(good / f"{number}.xlsx", engine="xlsxwriter")
        frame.to_excel(good / f"{number}.ods")
    fuzz("tables", good)


def test_damaged_models_are_imported_or_refused(workspace, dataset, trained, tmp_path):
    (good := tmp_path / "good").mkdir()
    data, small = dataset(labelled_frame(90)), {"vectors": "random", "epochs": 1, "vector_size": 8}
    kinds = {
        **{kind: {} for kind in ("lexicon", "naive-bayes", "svm", "random-forest")},
        **dict.fromkeys(("lstm", "capsnet", "gnn"), small),
        "ensemble": {"members": "svm,naive-bayes"},
    }
    for kind, settings in kinds.items():
        trained(data, kind, kind, **settings)
        (good / f"{kind}.lens").write_bytes(shelf.export(kind, workspace))
    fuzz("models", good)


def test_one_stray_cell_far_from_the_data_takes_no_memory(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "far.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["comment", "Lovely food", "Rude staff"])
        sheet.write(1_048_575, 16_383, "x")
    code = (
        "import resource, sys; resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30));"
        "from sentiment_core.cli.main import main; sys.exit(main(sys.argv[1:]))"
    )
    command = [sys.executable, "-c", code, "score", path, "-o", tmp_path / "out.csv"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (result.returncode, "stray cells" in result.stderr) == (2, True), result.stderr
