import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pandas as pd
import pytest
import xlsxwriter
from labelled import labelled_frame

from sentiment_core import read_table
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
        frame.to_excel(good / f"{number}.ods", engine="odf")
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
        for path in (workspace.root / "models" / kind).rglob("model.json"):
            # Or damaged weights would be stopped before they reach the code that reads them.
            path.write_text(json.dumps(json.loads(path.read_text()) | {"checksum": None}))
        (good / f"{kind}.lens").write_bytes(shelf.export(kind, workspace))
    fuzz("models", good)


def far_in_excel(path):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["comment", "Lovely food", "Rude staff"])
        sheet.write(1_048_575, 16_383, "x")


def far_in_ods(path, last_cell='office:value-type="float" office:value="1"'):
    pd.DataFrame({"comment": ["Lovely food", "Rude staff"]}).to_excel(
        path, index=False, engine="odf"
    )
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    far = (
        '<table:table-row table:number-rows-repeated="90000"><table:table-cell/></table:table-row>'
        '<table:table-row><table:table-cell table:number-columns-repeated="1000"/>'
        f"<table:table-cell {last_cell}/></table:table-row></table:table>"
    )
    members["content.xml"] = members["content.xml"].replace(b"</table:table>", far.encode())
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)


def test_empty_cells_that_reach_far_are_no_reason_to_refuse(tmp_path):
    far_in_ods(tmp_path / "a.ods", last_cell="")
    assert read_table(tmp_path / "a.ods").frame["comment"].tolist() == ["Lovely food", "Rude staff"]


@pytest.mark.parametrize(("name", "write"), [("a.xlsx", far_in_excel), ("a.ods", far_in_ods)])
def test_one_stray_cell_far_from_the_data_takes_no_memory(name, write, tmp_path):
    write(path := tmp_path / name)
    code = (
        "import resource, sys; resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30));"
        "from sentiment_core.cli.main import main; sys.exit(main(sys.argv[1:]))"
    )
    command = [sys.executable, "-c", code, "score", path, "-o", tmp_path / "out.csv"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (result.returncode, "stray cells" in result.stderr) == (2, True), result.stderr
