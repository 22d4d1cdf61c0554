"""Every file in inputs/ reads as inputs/expected.json says."""

import json
from pathlib import Path

import pytest

from sentiment_core import LensError, read_table

INPUTS = Path(__file__).parent / "inputs"
EXPECTED = json.loads((INPUTS / "expected.json").read_text(encoding="utf-8"))
CAUSES = {
    "empty.csv": "file is empty",
    "header_only.csv": "a header but no data rows",
    "numbers_only.csv": "No column holds text",
    "picture_renamed.csv": "a PNG image, not a table",
    "truncated.xlsx": "workbook is damaged or incomplete",
}


@pytest.mark.parametrize("name", [name for name in EXPECTED if "refuse" in EXPECTED[name]])
def test_an_unreadable_file_is_refused_with_its_cause(name):
    with pytest.raises(LensError, match=CAUSES[name]):
        read_table(INPUTS / name)


@pytest.mark.parametrize("name", [name for name in EXPECTED if "rows" in EXPECTED[name]])
def test_a_file_reads_as_expected(name):
    expected, table = EXPECTED[name], read_table(INPUTS / name)

    def column(key):
        wanted = expected[key]
        return table.frame.columns[wanted] if isinstance(wanted, int) else wanted

    assert table.text_column == column("text_column")
    assert table.frame[table.text_column].tolist() == expected["texts"]
    assert len(table.frame) == expected["rows"]
    assert table.sheet == expected.get("sheet")
    if "label_column" in expected:
        assert table.label_column == column("label_column")
    if "labels" in expected:
        assert table.labels() == expected["labels"]
    if "dates" in expected:
        assert table.date_column == column("date_column")
        assert table.dates().dt.strftime("%Y-%m-%d").tolist() == expected["dates"]
    if "other_texts" in expected:
        assert table.open_questions == [table.text_column, column("other_text_column")]
        assert table.frame[column("other_text_column")].tolist() == expected["other_texts"]
    for unchanged, cells in expected.get("unchanged_columns", {}).items():
        assert table.frame[unchanged].tolist() == cells
