import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from labelled import labelled_frame

from sentiment_core import LensError
from sentiment_core.data.cleaning import STEPS, clean
from sentiment_core.data.labels import LabelPlan
from sentiment_core.data.splits import deal


def sides(data):
    return data.train, data.validation, data.test


def test_every_label_is_spread_evenly_and_every_row_used_once(dataset):
    data = dataset(labelled_frame(700, ("animal",) * 9 + ("fruit",)))
    assert sorted(np.concatenate(sides(data))) == list(range(700))
    assert [np.bincount(data.truth[rows]).tolist() for rows in sides(data)[1:]] == [[90, 10]] * 2
    assert not np.intersect1d(np.concatenate([data.final, *data.folds]), data.test).size


def test_repeats_and_groups_stay_on_one_side(dataset):
    frame = labelled_frame(120).assign(shop=[f"shop {n // 6}" for n in range(120)])
    again = frame.assign(text=frame["text"].str.upper() + "! http://a.example", shop="")
    data = dataset(pd.concat([frame, again]), group_column="shop")
    side = np.zeros(240)
    side[data.validation], side[data.test] = 1, 2
    assert (side[:120] == side[120:]).all()
    assert pd.Series(side[:120]).groupby(frame["shop"]).nunique().max() == 1


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 30)), min_size=1), st.integers(0, 9))
def test_dealing_never_divides_a_group(rows, seed):
    truth, groups = np.array(rows).T
    assert pd.Series(deal(truth, groups, 7, seed)).groupby(groups).nunique().max() == 1


def test_a_split_column_is_followed(dataset):
    frame = labelled_frame(60).assign(Split=["Train"] * 40 + ["dev"] * 8 + [" TEST"] * 12)
    data = dataset(frame)
    assert [sorted(rows) for rows in sides(data)] == [
        [*range(40)],
        [*range(40, 48)],
        [*range(48, 60)],
    ]
    assert sorted(data.final) == [*range(40)]
    assert "split" in data.notes[0]
    with pytest.raises(LensError, match='holds "holdout"'):
        dataset(frame.replace("dev", "holdout"))


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        (labelled_frame(40, ("fruit",)), "same label"),
        (labelled_frame(12), "too few rows"),
        (
            labelled_frame(400).assign(label=[f"kind {n % 101}" for n in range(400)]),
            "101 different",
        ),
        (labelled_frame(40)[["text"]], "No column of labels"),
    ],
)
def test_what_cannot_be_learnt_is_refused(frame, cause, dataset):
    with pytest.raises(LensError, match=cause):
        dataset(frame)


@pytest.mark.parametrize(
    ("cells", "ratings", "plan", "expected"),
    [
        (["Bug", "Bug", " bug ", "BUG.", "1.0", ""], False, {}, ["Bug"] * 4 + ["1", ""]),
        (["Pos", "POSITIVE"], False, {}, ["positive", "positive"]),
        (["Pos", "POSITIVE"], False, {"short_forms": False}, ["Pos", "positive"]),
        (["a", "b", "c"], False, {"merges": {"a": "b", "c": ""}}, ["b", "b", ""]),
        (["a", "pos"], False, {"merges": {"a": "Positive"}}, ["positive", "positive"]),
        (
            ["2", "3,0", "4 stars", "★★★★★", "x"],
            True,
            {},
            ["negative", "neutral", *["positive"] * 2, ""],
        ),
        (["4", "6", "7", "10"], True, {"stars": "two"}, ["negative", "", "positive", "positive"]),
        (["1", "5"], True, {"stars": "keep"}, ["1", "5"]),
    ],
)
def test_cells_become_classes(cells, ratings, plan, expected):
    assert LabelPlan(**plan).apply(pd.Series(cells), ratings).tolist() == expected


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("case", "the 2 boxes weren't arriving, not once!"),
        ("numbers", "The boxes weren't arriving, not once!"),
        ("punctuation", "The 2 boxes weren't arriving not once"),
        ("stop-words", "2 boxes weren't arriving, not !"),
        ("lemmas", "the 2 box weren't arrive, not once!"),
        ("stemming", "The 2 box weren't arriv, not onc!"),
    ],
)
def test_each_cleaning_step_keeps_negation(step, expected):
    assert clean(["The 2 boxes weren't arriving, not once!"], [step]) == [expected]


@given(st.text())
def test_cleaning_takes_any_text(text):
    (cleaned,) = clean([text], list(STEPS))
    assert cleaned == " ".join(cleaned.split())
