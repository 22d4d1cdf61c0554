import csv
import gzip
import io
import json
import zipfile

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentiment_core import LensError, read_table
from sentiment_core.data import limits

TEXTS = ["Lovely, warm room.", 'The "deluxe" bed sagged', "Two lines\nof comment", "Café was shut"]
FRAME = pd.DataFrame({"id": ["007", "008", "009", "010"], "comment": TEXTS, "stars": list("5132")})
CSV = FRAME.to_csv(index=False, lineterminator="\n")
SAVERS = {
    "a.tsv": lambda path: FRAME.to_csv(path, sep="\t", index=False),
    "pipes.txt": lambda path: FRAME.to_csv(path, sep="|", index=False),
    "a.csv.gz": lambda path: FRAME.to_csv(path, index=False),
    "a.xlsx": lambda path: FRAME.to_excel(path, index=False, startrow=2, startcol=1),
    "a.ods": lambda path: FRAME.to_excel(path, index=False, engine="odf"),
    "a.parquet": lambda path: FRAME.to_parquet(path),
    "a.jsonl.gz": lambda path: FRAME.to_json(path, orient="records", lines=True),
    "records.json": lambda path: FRAME.to_json(path, orient="records", indent=1),
    "columns.json": lambda path: FRAME.to_json(path),
    "index.json": lambda path: FRAME.to_json(path, orient="index"),
    "split.json": lambda path: FRAME.to_json(path, orient="split"),
    "lists.json": lambda path: path.write_text(json.dumps(FRAME.to_dict("list"))),
    "really_csv.xls": lambda path: FRAME.to_csv(path, index=False),
}


def cells(table):
    return table.frame.to_dict("list")


@pytest.mark.parametrize("name", SAVERS)
def test_every_format_gives_the_same_table(name, tmp_path):
    SAVERS[name](tmp_path / name)
    table = read_table(tmp_path / name)
    assert cells(table) == FRAME.to_dict("list")
    assert (table.text_column, table.rating_column, table.label_column) == (
        "comment",
        "stars",
        "stars",
    )


@pytest.mark.parametrize(
    "above",
    [
        "Guest report\n\n",
        "Guest report,,\n",
        "# Exported: 2026-01-02\n# Source: desk\n",
        "Exported,2026-01-02\nHotel,Seaview\n\n",
        "Details,,Values\n",
        "\n\n",
    ],
)
def test_rows_above_the_header_are_skipped(above, saved):
    table = read_table(saved(above + CSV))
    assert cells(table) == FRAME.to_dict("list")
    assert table.header_row == above.count("\n") + 1


@given(
    texts=st.lists(
        st.text(st.sampled_from('ab é😀,;\t|"\n\r='), max_size=20), min_size=1, max_size=8
    ),
    separator=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_whatever_a_spreadsheet_writes_comes_back(texts, separator, quoting, tmp_path_factory):
    file = io.StringIO()
    rows = [["id", "comment", "shop"], *([n, text, "north"] for n, text in enumerate(texts))]
    csv.writer(file, delimiter=separator, quoting=quoting).writerows(rows)
    path = tmp_path_factory.mktemp("csv") / "a.csv"
    path.write_bytes(file.getvalue().encode("utf-8-sig"))
    assert read_table(path, text_column="comment").frame["comment"].tolist() == texts


@given(content=st.binary(max_size=200) | st.text('ab1 ,;\t"\n\r{}[]:', max_size=80).map(str.encode))
def test_any_bytes_give_a_table_or_a_plain_message(content, tmp_path_factory):
    path = tmp_path_factory.mktemp("any") / "a.csv"
    path.write_bytes(content)
    try:
        table = read_table(path)
    except LensError as error:
        assert str(error).endswith(".")
    else:
        assert all(isinstance(cell, str) for cell in table.frame.to_numpy().ravel())


def test_stray_quotes_that_happen_to_pair_swallow_no_rows(saved):
    texts = ['"Best hamper ever', "It came late", 'So much for a slot"']
    content = "comment,stars\n" + "".join(f"{text},3\n" for text in texts)
    assert cells(read_table(saved(content)))["comment"] == texts


@pytest.mark.parametrize(
    "content",
    [
        'id, comment\n1, "Cold, late food"\n2, Lovely staff\n',
        'id, comment\n1,"Cold, late food"\n2, Lovely staff\n',
        '```csv\nid,comment\n1,"Cold, late food"\n2,Lovely staff\n```\n',
    ],
)
def test_padding_and_code_fences_are_not_part_of_the_cells(content, saved):
    table = read_table(saved(content))
    assert cells(table) == {"id": ["1", "2"], "comment": ["Cold, late food", "Lovely staff"]}


def test_unquoted_commas_rejoin_their_comment(saved):
    content = "id,comment,stars\n1,Fine by me,4\n2,Cold, late, and dear,1\n3,Lovely staff,5\n"
    assert cells(read_table(saved(content)))["comment"][1] == "Cold, late, and dear"


def test_a_row_that_could_split_two_ways_is_named(saved):
    with pytest.raises(LensError, match="Row 3 has 4 cells"):
        read_table(saved("id,comment,stars\n1,Fine by me,4\n2,Cold,late,1\n3,Lovely staff,5\n"))


@pytest.mark.parametrize(
    "lines",
    [
        ["Late again, no apology", "Cheap, but it works", "Sadly, the lid leaks"],
        ["No comment", "Great service", "Too slow"],
        ["good", "bad", "awful"],
        ["Do you stock it in green?", "Great service"],
        ["[urgent] the app is down", "Great service"],
        ["BMW dealers were rude to me", "Great service"],
        ["I loved it; my wife did not", "Great service", "Too slow"],
        ["😍", "👎"],
        ["Only one comment, and a good one"],
    ],
)
def test_typed_lines_are_all_comments(lines, saved):
    table = read_table(saved("\n".join(lines), "a.txt"))
    assert table.frame[table.text_column].tolist() == lines


def test_an_empty_comment_column_is_not_replaced_by_another(saved):
    with pytest.raises(LensError, match="No column holds text"):
        read_table(saved("id,comment,shop\n1,,north\n2,,south\n"))


def test_comments_win_over_longer_product_names_and_replies(saved):
    rows = [f"Acme steel kettle with lid model {n}x,{text},Thank you so much for the {text} review"
            for n, text in enumerate(["leaks badly", "works well", "too loud"])]  # fmt: skip
    content = "\n".join(["product name,review,reply content", *rows])
    assert read_table(saved(content)).text_column == "review"


def test_guesses_can_be_overruled(inputs):
    table = read_table(inputs / "clean.csv", text_column="SENTIMENT", label_column="")
    assert (table.text_column, table.label_column) == ("sentiment", None)
    assert len(read_table(inputs / "clean.csv", header_row=0).frame) == 21
    assert (
        "Ã¼"
        in read_table(inputs / "bom_semicolons_decimal_commas.csv", encoding="latin-1").frame.iloc[
            -1, 0
        ]
    )
    with pytest.raises(LensError, match=r'no column called "nope".*"comment"'):
        read_table(inputs / "clean.csv", text_column="nope")
    with pytest.raises(LensError, match=r"no sheet called nope.*Responses"):
        read_table(inputs / "cover_sheet_first.xlsx", sheet="nope")


def test_json_keeps_long_ids_nested_fields_and_half_emoji(saved):
    content = '[{"id": 1900000000000000001, "user": {"town": "Hull"}, "text": "So good \\ud83d"}]'
    assert cells(read_table(saved(content, "a.json"))) == {
        "id": ["1900000000000000001"],
        "user.town": ["Hull"],
        "text": ["So good \ufffd"],
    }


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ('[{"text": "cut off', "a.json", "JSON is damaged or incomplete at line 1"),
        (gzip.compress(CSV.encode())[:-12], "a.csv.gz", "packed file is damaged"),
        (b"PAR1 and no more", "a.parquet", "Parquet file is damaged"),
        (b"%PDF-1.4\nplain looking words\n", "a.csv", "PDF file, not a table"),
        ("<html><body>Sign in please</body></html>", "a.xls", "web page"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(content, name, cause, saved):
    with pytest.raises(LensError, match=cause):
        read_table(saved(content, name))


def test_limits_count_the_unpacked_size_and_the_rows(saved, monkeypatch):
    content = ("comment\n" + "all very good\n" * 5000).encode()
    monkeypatch.setattr(limits, "MAX_ROWS", 4999)
    with pytest.raises(LensError, match="more than 4,999 rows"):
        read_table(saved(content))
    monkeypatch.setattr(limits, "MAX_BYTES", 10_000)
    book = io.BytesIO()
    with zipfile.ZipFile(book, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", content)
    for packed in (gzip.compress(content), book.getvalue()):
        with pytest.raises(LensError, match="unpacked size"):
            read_table(saved(packed))
