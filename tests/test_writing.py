import csv

import openpyxl
import pandas as pd
import pytest

from sentiment_core import LensError
from sentiment_core.data.writing import check_destination, write_table
from sentiment_core.files import written_whole

CELLS = [
    "=SUM(A1)",
    "000007",
    "- slow",
    "@shop",
    "-5",
    "https://a.example",
    "<r>a & b</r>",
    "好 😍",
]


def test_excel_cells_are_text_and_unchanged(tmp_path):
    write_table(pd.DataFrame({"a": CELLS}), tmp_path / "a.xlsx", ["=name"], exact=False)
    column = openpyxl.load_workbook(tmp_path / "a.xlsx").active["A"]
    assert [cell.value for cell in column] == ["=name", *CELLS]
    assert {cell.data_type for cell in column} == {"s"}


@pytest.mark.parametrize(
    ("exact", "expected"),
    [
        (True, ["=name", *CELLS]),
        (False, ["'=name", "'=SUM(A1)", "000007", "'- slow", "'@shop", *CELLS[4:]]),
    ],
)
def test_csv_marks_only_what_excel_would_run(exact, expected, tmp_path):
    write_table(pd.DataFrame({"a": CELLS}), tmp_path / "a.csv", ["=name"], exact)
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [cell for (cell,) in csv.reader(file)] == expected
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbf") != exact


def test_a_text_too_long_for_one_excel_cell_goes_on_in_the_next(tmp_path):
    text = "".join(f"{number} " for number in range(15_000))
    write_table(pd.DataFrame({"a": [text]}), tmp_path / "a.xlsx", [], exact=False)
    assert (
        "".join(cell.value for cell in openpyxl.load_workbook(tmp_path / "a.xlsx").active[2])
        == text
    )


def test_too_many_rows_for_excel_points_to_csv(tmp_path):
    with pytest.raises(LensError, match="Choose CSV"):
        check_destination(tmp_path / "a.xlsx", 1_048_576)


def test_a_failed_write_leaves_the_old_file_and_no_scraps(tmp_path):
    (tmp_path / "a.csv").write_text("old")
    with pytest.raises(LensError, match="disk is full"), written_whole(tmp_path / "a.csv") as draft:
        draft.write_text("half")
        raise OSError(28, "No space left on device")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_only_columns_of_plain_numbers_become_numbers(tmp_path):
    columns = {
        "stars": ["5", ""],
        "id": ["7", "007"],
        "price": ["1.50", "2"],
        "long": ["1" * 19, "1"],
    }
    write_table(pd.DataFrame(columns), tmp_path / "a.xlsx", [], exact=False)
    rows = list(openpyxl.load_workbook(tmp_path / "a.xlsx").active.values)
    assert rows[1:] == [(5, "7", "1.50", "1" * 19), (None, "007", "2", "1")]
