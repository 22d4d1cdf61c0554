import numpy as np
import pandas as pd
import pytest

from sentiment_core import load_model, read_table
from sentiment_core.files import ASSETS
from sentiment_core.insights.corrected import corrected_shares, from_sample
from sentiment_core.models.library import locate
from sentiment_core.workflows.checking import CANNOT_TELL, Check, OwnLabels
from sentiment_core.workflows.scoring import score_columns

SAMPLE = read_table(ASSETS / "sample.csv")
TEXTS, TRUTH = SAMPLE.frame["comment"], SAMPLE.frame["label"]


@pytest.mark.parametrize("accuracy", [0.7, 0.97])
def test_corrected_shares_cover_the_truth_and_beat_the_checked_rows_alone(accuracy):
    random = np.random.default_rng(0)
    truth = random.choice(3, 3000, p=[0.15, 0.1, 0.75])
    guesses = np.where(random.random(3000) < accuracy, truth, 0)  # its mistakes all go one way
    probabilities, real = np.eye(3)[guesses] * 0.85 + 0.05, np.mean(truth == 0)
    covered, gains = [], []
    for _ in range(400):
        checked = random.choice(3000, 100, replace=False)
        found = corrected_shares(probabilities, checked, truth[checked])[0]
        alone = from_sample(np.mean(truth[checked] == 0), 100, 100, 3000)
        covered.append(found.low <= real <= found.high)
        gains.append((found.high - found.low) / (alone.high - alone.low))
    assert np.mean(covered) >= 0.93
    assert np.mean(gains) < 0.97


def test_a_file_checked_whole_has_its_true_shares():
    truth = np.array([0, 0, 0, 1])
    found = corrected_shares(np.array([[0.9, 0.1], [0.2, 0.8]] * 2), np.arange(4), truth)[0]
    assert (found.low, found.share, found.high) == pytest.approx((0.75,) * 3, abs=1e-3)


@pytest.fixture
def check_of(workspace):
    def build(name):
        model = load_model(name)
        own = OwnLabels.of(workspace, "file", SAMPLE, model.labels)
        answers = score_columns(SAMPLE, ["comment"], model)
        return lambda: Check(own, TEXTS, answers, locate(name, workspace)[0])

    return build


def label(check, count):
    for _ in range(count):
        now = check()
        now.own.check(now.next_row, TRUTH[now.next_row])


def test_only_blind_labels_judge_the_model_but_corrections_are_exported(check_of):
    check = check_of("sentiment-offline")
    own = check().own
    own.check(check().next_row, CANNOT_TELL)
    label(check, 49)
    own.correct(check().next_row, "neutral")
    assert not check().is_enough
    label(check, 1)
    done = check()
    assert done.is_enough
    rows = done.truth.index
    assert done.accuracy.share == (done.answers["prediction"][rows] == TRUTH[rows]).mean()
    assert own.table(TEXTS)["how"].value_counts().to_dict() == {"checked blind": 49, "corrected": 1}
    own.check(done.last_row, None)
    assert check().next_row == done.last_row


def test_a_model_is_not_judged_on_labels_that_it_learnt(check_of, dataset, trained):
    check = check_of("sentiment-offline")
    label(check, 60)
    trained(dataset(pd.DataFrame(check().own.table(TEXTS)[["text", "label"]])), "svm", "mine")
    mine = check_of("mine")
    label(mine, 5)
    assert (mine().spent, len(mine().truth), len(check().truth)) == (60, 5, 65)
