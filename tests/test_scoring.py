import numpy as np
import pandas as pd
import pytest

from sentiment_core import read_table
from sentiment_core.evaluation.calibration import calibration_error, fit_calibration
from sentiment_core.models.classifier import softmax
from sentiment_core.text import fingerprints
from sentiment_core.wording import percent
from sentiment_core.workflows import summary
from sentiment_core.workflows.rows import comment_rows, matching
from sentiment_core.workflows.scoring import BLANK, FOREIGN, TOO_LONG, score_columns, scored_table


def scored(table, model, columns=None):
    columns = columns or [table.text_column]
    return scored_table(table, columns, score_columns(table, columns, model))


def test_rows_without_an_answer_say_why_and_are_not_counted(saved, offline):
    texts = ["I love it", " ", "Das Essen war kalt", "x " * 100_001, "I hate it", "I love it"]
    table = read_table(saved(pd.DataFrame({"comment": texts}).to_csv()))
    answers = score_columns(table, ["comment"], offline)
    assert answers["prediction"].tolist() == ["positive", "", "", "", "negative", "positive"]
    assert answers["note"].tolist() == ["", BLANK, FOREIGN, TOO_LONG, "", ""]
    assert answers["confidence"].isna().tolist() == [False, True, True, True, False, False]
    found = summary.summarise(answers)
    assert found.headline == "Of 3 comments: 67% positive, 33% negative and 0% neutral."
    assert "Not counted: 1 blank, 1 in a language" in found.caveats


def test_the_inputs_own_columns_keep_their_names(inputs, offline):
    table = read_table(inputs / "has_prediction_and_confidence.csv")
    result = scored(table, offline)
    assert result.iloc[:, :4].equals(table.frame)
    assert list(result.columns[4:]) == [
        "prediction_2", "confidence_2", "p_negative", "p_neutral", "p_positive", "note",
    ]  # fmt: skip


def test_several_questions_each_get_their_own_answers(inputs, offline):
    table = read_table(inputs / "google_forms.csv")
    together = scored(table, offline, table.open_questions)
    for question in table.open_questions:
        alone = scored(table, offline, [question])
        assert together[f"p_positive ({question})"].equals(alone["p_positive"])
    answers = score_columns(table, table.open_questions, offline)
    assert summary.counts_by_question(table.open_questions, answers).sum(axis=1).tolist() == [10, 8]
    rows = comment_rows(table, table.open_questions, answers)
    assert matching(rows, "RACKS bike", [], False)[["Row", "Question"]].to_numpy().tolist() == [
        [4, table.open_questions[1]]
    ]


def test_an_interrupted_run_carries_on_from_its_checkpoint(saved, offline, tmp_path):
    lines = "".join(f"order {n} was {'great' if n % 3 else 'awful'} today\n" for n in range(6000))
    table, checkpoint = read_table(saved("comment\n" + lines)), tmp_path / "checkpoint"

    def stop_halfway(share):
        if share > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        score_columns(table, ["comment"], offline, stop_halfway, checkpoint)
    checkpoint.write_bytes(checkpoint.read_bytes() + b"torn")
    shares = []
    resumed = score_columns(table, ["comment"], offline, shares.append, checkpoint)
    assert shares[0] > 0.5
    assert resumed.equals(score_columns(table, ["comment"], offline))


def test_a_share_is_never_rounded_to_all_or_none():
    shares = [0, 0.001, 0.5, 0.999, 1]
    assert list(map(percent, shares)) == ["0%", "under 1%", "50%", "over 99%", "100%"]


def test_calibration_undoes_overconfidence():
    random = np.random.default_rng(0)
    honest = random.normal(size=(8000, 3))
    truth = (honest + random.gumbel(size=honest.shape)).argmax(axis=1)
    calibration = fit_calibration(honest * 4, truth, np.ones(len(truth)))
    assert calibration.scale == pytest.approx(0.25, abs=0.02)
    assert calibration_error(calibration(honest * 4), truth) < 0.03
    assert calibration_error(softmax(honest * 4), truth) > 0.2


def test_agreement_with_the_files_labels_leaves_out_rows_that_were_learnt(saved, offline):
    table = read_table(saved("text,label\nI love it,pos\nI hate it,pos\nSo awful,neg\n"))
    answers = score_columns(table, ["text"], offline)
    assert "on 67% of 3 rows." in summary.agreement(table, answers, np.array([]))
    seen = np.array(fingerprints(["i LOVE it!"]))
    assert "on 50% of 2 rows, leaving out 1" in summary.agreement(table, answers, seen)
