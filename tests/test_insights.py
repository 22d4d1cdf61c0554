from xml.etree import ElementTree

import pandas as pd
import pytest
from labelled import CUES, labelled_frame

from sentiment_core import read_table
from sentiment_core.data.labels import LabelPlan
from sentiment_core.insights.concordance import in_context
from sentiment_core.insights.profile import breakdown, cleaning_effects, profile
from sentiment_core.insights.terms import TermCounts
from sentiment_core.insights.word_cloud import word_cloud

CLEAN = labelled_frame(300).drop_duplicates("text", ignore_index=True)


@pytest.fixture
def profiled(saved):
    def build(frame):
        table = read_table(saved(frame.to_csv(index=False)))
        return table, profile(table, LabelPlan())

    return build


def with_rows(*rows):
    return pd.concat([CLEAN, pd.DataFrame(rows, columns=["text", "label"])])


def test_a_clean_file_has_no_problems_and_its_cues_stand_out(profiled):
    _, found = profiled(CLEAN)
    assert found.problems == []
    for label, cues in CUES.items():
        assert set(found.terms.distinctive(label, 3).index) == set(cues)


@pytest.mark.parametrize(
    ("frame", "sentence"),
    [
        (with_rows(("A pear", "fruit"), ("a PEAR!", "fruit")), "in 1 row, most often “A pear”"),
        (with_rows(("A kiwi", "fruit"), ("a kiwi", "animal")), "“A kiwi” is fruit and animal"),
        (with_rows(("A rose", "flower")), "too few rows to learn “flower” (1)"),
        (
            with_rows((" ", "fruit"), ("A yak", "")),
            "1 row with no text and 1 row with no label in use",
        ),
        (CLEAN.assign(text=CLEAN["text"] + " #" + CLEAN["label"]), "“fruit” is in 100%"),
        (CLEAN.assign(text=CLEAN["text"] + " x" + CLEAN["label"]), "“xfruit” is in 100%"),
    ],
)
def test_each_problem_is_named(frame, sentence, profiled):
    assert any(sentence in problem for problem in profiled(frame)[1].problems)


def test_phrases_keep_not_and_do_not_cross_clauses():
    terms = TermCounts.of(["It was not fresh, sadly", "Not fresh. Sadly so"], ["a", "a"])
    assert terms.commonest(phrases=True, count=5).to_dict() == {"not fresh": 2}
    assert TermCounts.of(["the", "a"], ["a", "b"]).distinctive("a", 5).empty


def test_a_breakdown_counts_every_row_whatever_the_column(profiled):
    count = len(CLEAN)
    dates = pd.date_range("2026-01-01", periods=count).strftime("%Y-%m-%d")
    table, found = profiled(
        CLEAN.assign(age=range(count), date=dates, code=[f"c{n}" for n in range(count)])
    )
    tables = {name: breakdown(table, found, name) for name in ("age", "date", "code")}
    assert {counts.to_numpy().sum() for counts in tables.values()} == {count}
    assert tables["age"].index[0].startswith("0 to ")
    assert tables["date"].loc["2026-02"].sum() == 28
    assert len(tables["code"]) == 16


def test_search_shows_the_word_between_its_neighbours():
    lines, rows = in_context(
        pd.Series(["A slow start", "Fine ART here", "c++ (art)", "很好用"]), "art", 1
    )
    assert (lines.to_numpy().tolist(), rows.tolist()) == ([["Fine ", "ART", " here"]], [1, 2])
    assert in_context(pd.Series(["c++ (art)", "很好用"]), "好", 5)[1].tolist() == [1]
    assert in_context(pd.Series(["abc"]), "(", 5)[0].empty


def test_a_cloud_is_valid_svg_whose_words_stay_text_and_apart():
    weights = {"<script>": 9, "好": 5, "a & b": 4, **{f"word{n}": 1 + n / 20 for n in range(15)}}
    words = list(ElementTree.fromstring(word_cloud(weights, "#000")))
    assert {word.text for word in words} == set(weights)
    boxes = [
        [float(word.get(name)) for name in ("x", "y", "textLength", "font-size")] for word in words
    ]
    for place, (x, y, width, size) in enumerate(boxes):
        for other_x, other_y, other_width, other_size in boxes[:place]:
            assert abs(x - other_x) >= (width + other_width) / 2 or abs(y - other_y) >= min(
                size, other_size
            )


def test_each_cleaning_step_is_shown_on_a_row_that_it_changes():
    effects = cleaning_effects(pd.Series(["plain", "<b>bold</b>"]))
    assert effects["html"] == (0.5, "<b>bold</b>", "bold")
    assert effects["numbers"][0] == 0
