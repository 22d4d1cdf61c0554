import re
from itertools import product

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentiment_core import read_table
from sentiment_core.cli.main import main
from sentiment_core.insights.clauses import clauses
from sentiment_core.insights.groups import group_columns
from sentiment_core.insights.masking import masked
from sentiment_core.maps.grouping import Grouping
from sentiment_core.training.history import Watcher
from sentiment_core.workflows.atlas import Atlas
from sentiment_core.workflows.insights import Insights
from sentiment_core.workflows.mixed import mixed_clauses
from sentiment_core.workflows.opinions import largest_complaint
from sentiment_core.workflows.report import spaced
from sentiment_core.workflows.scoring import score_columns
from sentiment_core.workflows.theming import Themed, find_themes


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("great food but slow service", ["great food", "slow service"]),
        ("Great food, terrible service.", ["Great food", "terrible service"]),
        (
            "Though small, it was clean and the bed was soft",
            ["small, it was clean", "the bed was soft"],
        ),
        ("The soup, however, was cold", ["The soup, however, was cold"]),
        ("Loved the beach and the gardens", ["Loved the beach and the gardens"]),
        ("Nothing but trouble", ["Nothing but trouble"]),
        ("Cheap, cheerful, and quick", ["Cheap, cheerful, and quick"]),
        ("I gave it 3.5 stars after a while", ["I gave it 3.5 stars after a while"]),
    ],
)
def test_clauses(text, parts):
    assert clauses(text) == parts


@given(
    st.lists(
        st.sampled_from(["but", "a b", ",", ".", " ", "and the", "😡", "\n", "-"]) | st.text()
    ).map(" ".join)
)
def test_clauses_are_stretches_of_the_text_in_order(text):
    position = 0
    for clause in clauses(text):
        assert clause in text[position:]
        position = text.index(clause, position) + len(clause)


@pytest.mark.parametrize(
    "secret",
    [
        "first.last+x@mail.example.co.uk",
        "name (at) example (dot) com",
        "+44 (0)20 7946 0958",
        "(555) 010-4477",
        "555.010.4477",
        "06\u00a012\u00a034\u00a056\u00a078",
        "4111 1111 1111 1111",
        "4111-****-****-1111",
        "378282246310005",
    ],
)
def test_contact_and_card_details_are_masked(secret):
    assert re.fullmatch(r"Use \[(e-mail|number)\], please", masked(f"Use {secret}, please"))


def test_dates_sums_and_handles_are_not_masked():
    text = "On 2026-03-04 (or 4/3/2026) I paid 12345.50, then 1,000,000 to @shop. Since 2019-2021"
    assert masked(text) == text


def test_dates_under_the_chart_keep_apart_though_one_is_far_off():
    assert spaced([0, 0.7, 0.8, 0.9, 1], 0.25) == [True, True, False, False, True]


def meals(ending=""):
    food = [
        f"The {dish} food was {how}"
        for dish, how in product(
            ["hot", "fresh", "main", "daily"], ["delicious", "tasty", "wonderful"]
        )
    ]
    service = [
        f"The service was {how} {when}"
        for how, when in product(["slow", "rude", "awful"], ["today", "again", "tonight", "there"])
    ]
    texts = [f"{text}{more}{ending}" for text in food + service for more in ("", " for us")]
    return pd.DataFrame({"comment": texts})


def test_a_mixed_comment_counts_for_one_theme_and_against_another(saved, default_model, tmp_path):
    frame = pd.concat([meals(), pd.DataFrame({"comment": ["great food but slow service", ""]})])
    table = read_table(saved(frame.assign(stars=[1, 2] * 24 + [3, 5]).to_csv(index=False)))
    answers = score_columns(table, ["comment"], default_model)
    atlas = Atlas(tmp_path).build(table, Watcher())
    themed = Themed(atlas, find_themes(atlas, Grouping("k-means", 2)))
    mixed = mixed_clauses(atlas, answers["prediction"], default_model)
    found = Insights(table, answers, themed, mixed, group_columns(table))
    assert found.opinions.counts.loc[themed.column[0]].tolist() == [0, 0, 25]
    assert found.opinions.counts.loc[themed.column[24]].tolist() == [25, 0, 0]
    assert found.columns["mixed"].tolist() == [""] * 48 + ["yes", ""]
    assert list(found.complaints[0].rows) == list(range(24, 49))
    assert list(found.clashes.rows[:24]) == list(range(24))


def test_the_report_is_self_contained_masked_and_inert(saved, default_model, tmp_path):
    frame = meals(", <script>x()</script> mail kim@example.com or 555-010-4477")
    frame["shop"] = ["<img src=x> boss@example.com", "South"] * 24
    frame["date"] = pd.date_range("2026-01-13", periods=48, freq="5D")
    source, out = str(saved(frame.to_csv(index=False))), tmp_path / "report.html"
    assert main(["report", source, "-o", str(out)]) == 0
    page = out.read_text(encoding="utf-8")
    assert all(part in page for part in ("<svg", "[e-mail]", "[number]"))
    assert re.search(r"The largest sources? of complaint (is|are) [^<]*[Ss]ervice", page)
    assert re.search(r"Aug 2026 \(\d+ of \d+\)|Sep 2026 \(\d+ of \d+\)", page)
    assert not re.search(r"<script|<img|<link|https?:|url\(|example\.com|4477", page)
    assert main(["report", source, "-o", str(out), "--no-mask"]) == 0
    assert "kim@example.com" in out.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("content", "out", "cause"),
    [
        ("comment\nGood food", "report.pdf", ".html"),
        (
            "comment,date\nThe food was good,03/04/2026\nThe food was bad,05/04/2026",
            "r.html",
            "--dates",
        ),
        ("comment\nEl servicio fue muy lento y la comida llegó fría", "r.html", "multilingual"),
    ],
)
def test_a_report_that_cannot_be_made_says_why(content, out, cause, saved, tmp_path, capsys):
    arguments = [str(saved(content)), "-o", str(tmp_path / out), "--model", "sentiment-offline"]
    assert main(["report", *arguments]) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / out).exists()


@pytest.mark.parametrize("texts", [["good"], ["The box was late"] * 3])
def test_a_file_with_next_to_nothing_has_a_report(texts, saved, default_model, tmp_path):
    out = tmp_path / "report.html"
    assert main(["report", str(saved("\n".join(["comment", *texts]))), "-o", str(out)]) == 0
    assert f"Of {len(texts)} comment" in out.read_text(encoding="utf-8")


def test_the_workbook_has_a_summary_after_the_results(saved, tmp_path):
    source, out = saved(meals().to_csv(index=False)), tmp_path / "out.xlsx"
    assert main(["score", str(source), "-o", str(out), "--model", "sentiment-offline"]) == 0
    sheets = pd.read_excel(out, None, header=None, engine="calamine")
    assert list(sheets) == ["Results", "Summary"]
    counts = sheets["Summary"].set_index(0)[1]
    assert counts["negative"] == (sheets["Results"][1] == "negative").sum() > 0


@pytest.mark.parametrize(
    ("counts", "said"),
    [
        ([2, 5, 4, 0], "The largest source of complaint is “B”."),
        ([5, 2, 5, 0], "The largest sources of complaint are “A” and “C”."),
        ([1, 1, 1, 1], "No source of complaint stands out."),
    ],
)
def test_a_tie_for_the_largest_complaint_is_said(counts, said):
    assert largest_complaint(pd.Series(counts, list("ABCD"))) == said
