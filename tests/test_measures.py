import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax
from sklearn import metrics

from sentiment_core.evaluation import curves, slices
from sentiment_core.evaluation.measures import measure
from sentiment_core.evaluation.significance import (
    across_folds,
    across_seeds,
    holm,
    judge,
    mcnemar,
    verdict,
)


def guesses(rows, labels, seed=0, skill=1.5):
    random = np.random.default_rng(seed)
    truth = random.choice(labels, rows, p=np.arange(1, labels + 1) / sum(range(labels + 1)))
    # Rounded, so that there are ties.
    scores = (random.normal(size=(rows, labels)) + skill * np.eye(labels)[truth]).round(1)
    return softmax(scores, axis=1), truth


@pytest.mark.parametrize("labels", [2, 3, 7])
def test_the_measures_are_scikit_learns(labels):
    chances, truth = guesses(500, labels)
    answers, ours = chances.argmax(axis=1), measure(chances, truth)
    matrices = metrics.multilabel_confusion_matrix(truth, answers)
    specificity = np.mean(matrices[:, 0, 0] / matrices[:, 0].sum(axis=1))
    recall = metrics.recall_score(truth, answers, average="macro")
    expected = {
        "accuracy": metrics.accuracy_score(truth, answers),
        "macro_f1": metrics.f1_score(truth, answers, average="macro"),
        "weighted_f1": metrics.f1_score(truth, answers, average="weighted"),
        "precision": metrics.precision_score(truth, answers, average="macro"),
        "recall": recall,
        "specificity": specificity,
        "youden": recall + specificity - 1,
        "auc": metrics.roc_auc_score(np.eye(labels)[truth], chances),
        "loss": metrics.log_loss(truth, chances),
    }
    assert {name: ours[name].value for name in expected} == pytest.approx(expected)
    assert all(each.low <= each.value <= each.high for each in ours.values())


def test_one_labels_measures_are_the_usual_ones_for_two_labels():
    chances, truth = guesses(400, 2)
    answers, ours = chances.argmax(axis=1), measure(chances, truth, focus=1)
    assert ours["precision"].value == pytest.approx(metrics.precision_score(truth, answers))
    assert ours["specificity"].value == pytest.approx(metrics.recall_score(1 - truth, 1 - answers))
    assert ours["youden"].value == pytest.approx(
        metrics.balanced_accuracy_score(truth, answers, adjusted=True)
    )


def test_a_label_that_never_occurs_does_not_lower_the_averages():
    chances, truth = guesses(300, 3)
    padded = np.hstack([chances, np.zeros((300, 1))])
    for name in ("macro_f1", "recall", "auc"):
        assert measure(padded, truth)[name].value == pytest.approx(
            measure(chances, truth)[name].value
        )


def test_the_intervals_cover_the_truth_about_95_times_in_100():
    whole = measure(*guesses(20_000, 3, seed=999))
    samples = [measure(*guesses(250, 3, seed)) for seed in range(120)]
    for name in ("accuracy", "macro_f1", "specificity", "auc", "loss"):
        covered = np.mean([s[name].low <= whole[name].value <= s[name].high for s in samples])
        assert 0.88 <= covered < 1, name


def test_holm_multiplies_by_the_tests_left_and_keeps_the_order():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])


def test_mcnemars_test_is_exact_and_counts_a_repeated_text_once():
    ahead, behind = np.array([1] * 9 + [0, 1]), np.array([0] * 9 + [1, 1])
    assert mcnemar(np.arange(11))(ahead, behind) == pytest.approx(22 / 1024)
    assert mcnemar(np.array([0] * 9 + [1, 2]))(ahead, behind) == 1


def test_equal_models_are_seldom_told_apart_however_many_there_are():
    random, test = np.random.default_rng(0), mcnemar(np.arange(300))
    claims = [
        any(p.is_clear for p in judge({n: 1.0 * (random.random(300) < 0.8) for n in "abcde"}, test))
        for _ in range(150)
    ]
    assert np.mean(claims) <= 0.06


def test_the_verdict_names_ties_and_clear_wins():
    rows = np.arange(400)
    right = {"weak": 1.0 * (rows < 200), "near": 1.0 * (rows < 358), "top": 1.0 * (rows < 360)}
    assert verdict(judge(right, mcnemar(rows))) == (
        "Too close to call between “top” and “near”. “top” is more accurate than “weak”."
    )
    del right["near"]
    assert verdict(judge(right, mcnemar(rows))) == "“top” is more accurate than “weak”."


def test_folds_and_seeds_need_a_steady_gap():
    level = np.full(5, 0.8)
    assert across_folds(level + np.array([0.05, 0.06, 0.04, 0.05, 0.05]), level) < 0.01
    assert across_folds(level + np.array([0.15, -0.1, 0.1, -0.05, 0.15]), level) > 0.3
    rows = np.arange(2000)
    steady, erratic = (
        np.array([rows < n for n in ns]) * 1.0 for ns in ([1700] * 3, [2000, 1400, 1700])
    )
    plain = np.array([rows < 1600] * 3) * 1.0
    assert across_seeds(steady, plain) < 0.001 < 0.3 < across_seeds(erratic, plain)


def test_setting_unsure_rows_aside_raises_accuracy_from_the_overall_figure():
    chances, truth = guesses(2000, 3)
    aside, accuracy = curves.setting_aside(chances, truth)
    assert (aside[0], accuracy[0]) == (0, (chances.argmax(axis=1) == truth).mean())
    assert accuracy[-1] > accuracy[0] + 0.1


def test_texts_are_sorted_by_what_makes_them_hard():
    texts = pd.Series(
        [
            "I don’t like it", "fine but slow", "is it on?", "love it 😀", "a notable knot",
            "see http://a.example/?x=no", "La comida estaba muy fría y llegó tarde",
        ]
    )  # fmt: skip
    found = [np.flatnonzero(rows).tolist() for rows in slices.by_kind_of_text(texts).values()]
    assert found == [[0], [1], [2], [3], [6]]
    assert (np.sum(list(slices.by_length(texts).values()), axis=0) == 1).all()


@pytest.mark.parametrize(
    "cells",
    [["App", "app ", "", "Web"] * 9, list(map(str, range(99))), [f"n{n}" for n in range(99)]],
)
def test_every_row_falls_in_one_group_of_a_column(cells):
    groups = slices.by_column(pd.Series(cells))
    assert (np.sum(list(groups.values()), axis=0) == 1).all()
    assert len(groups) in {3, 5, 31}


def test_only_a_real_weak_spot_is_pointed_out():
    rows = np.arange(600)
    groups = {slices.EVERY_ROW: rows >= 0, "weak": rows < 60, "unlucky": (rows > 98) & (rows < 102)}
    right = np.where(rows < 60, rows % 2, rows % 10 > 0) * 1.0
    assert slices.clearly_worse(slices.accuracy_by(groups, {"m": right}))["Texts"].tolist() == [
        "weak"
    ]
