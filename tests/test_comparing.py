import numpy as np
import pandas as pd
import pytest
from labelled import labelled_frame

from sentiment_core import LensError, read_table
from sentiment_core.data.dataset import classes_of, labelled_rows
from sentiment_core.data.labels import LabelPlan
from sentiment_core.training.history import Watcher
from sentiment_core.workflows import write_up
from sentiment_core.workflows.auto import SVM, Candidate
from sentiment_core.workflows.comparing import Contender, fair_rows, hold_contest
from sentiment_core.workflows.comparison import compare, needs_mapping
from sentiment_core.workflows.corrections import Corrections
from sentiment_core.workflows.cross_validation import Design, cross_validate

OPINIONS = pd.DataFrame(
    [(f"I love number {n}, it is wonderful", "Good") for n in range(20)]
    + [(f"I hate number {n}, it is awful", "Bad") for n in range(20)]
    + [(f"Number {n} is a spam advert", "Spam") for n in range(10)],
    columns=["text", "label"],
)
MATCHED = {"sentiment-offline": {"negative": "Bad", "neutral": "", "positive": "Good"}}


@pytest.fixture
def contest(saved, workspace):
    def hold(frame, *names):
        data = labelled_rows(read_table(saved(frame.to_csv(index=False))), LabelPlan())
        return hold_contest(
            data, [Contender.named(n, workspace) for n in names], workspace, Watcher()
        )

    return hold


def test_models_are_compared_on_the_rows_that_none_has_met(contest, dataset, trained):
    frame = labelled_frame(420)
    data = dataset(frame)
    strong = trained(data, "fasttext", "strong", vectors="random", vector_size=8, buckets=100)
    trained(data, "lexicon", "weak")
    shouted = frame.assign(text=frame["text"].str.upper() + "!")
    comparison = compare(contest(shouted, "weak", "strong"), {})
    assert comparison.first.texts.index.tolist() == sorted(data.positions[data.test])
    assert comparison.first.right.mean() == strong.report["accuracy"]
    assert comparison.headline == "“strong” is more accurate than “weak”."
    assert f"{420 - len(data.test)} rows that a model had met" in " ".join(comparison.notes)
    assert len(comparison.learnt["strong"].truth) == len(data.train)
    split = comparison.disagreements()
    assert len(split) and (split["“weak”"] != split["“strong”"]).all()
    assert shouted["text"].iloc[split["Row"] - 1].tolist() == split["Comment"].tolist()


def test_a_file_that_a_model_has_wholly_learnt_is_refused(contest, dataset, trained):
    frame = labelled_frame()
    data = dataset(frame)
    trained(data, "svm")
    with pytest.raises(LensError, match="“model” met the others in training"):
        contest(frame.iloc[data.positions[data.train]], "model")


def test_what_a_model_from_elsewhere_has_met_is_said_to_be_unknown(saved):
    frame = labelled_frame().assign(split=["train", "test"] * 120)
    data = labelled_rows(read_table(saved(frame.to_csv(index=False))), LabelPlan())
    rows, notes = fair_rows(data, [Contender("owner/name", "owner/name", "")])
    assert rows.tolist() == list(range(1, 240, 2))
    assert "unknown whether “owner/name” met" in notes[-1]


def test_other_labels_need_a_mapping_and_are_then_graded_in_the_files_own(contest):
    assert not needs_mapping(["NEGATIVE", "POSITIVE"], ["pos", "neg"])
    assert needs_mapping(["negative", "neutral", "positive"], ["negative", "positive"])
    held = contest(OPINIONS, "sentiment-offline")
    with pytest.raises(LensError, match="fewer than two labels"):
        compare(held, {})
    comparison = compare(held, MATCHED)
    assert comparison.first.confusion().to_dict("index") == {
        "Bad": {"Bad": 20, "Good": 0},
        "Good": {"Bad": 0, "Good": 20},
    }
    assert comparison.first.probabilities.sum(axis=1) == pytest.approx(1)
    assert "10 rows labelled “Spam”" in comparison.notes[-1]
    assert compare(held, MATCHED, keep_unanswerable=True).first.right.mean() == 0.8


def test_the_write_up_gives_the_real_settings_and_keeps_latex_safe(contest, dataset, trained):
    frame = labelled_frame().replace({"fruit": "50% & $more"})
    settings = {"vectors": "random", "vector_size": 8, "units": 12, "epochs": 2, "patience": 0}
    trained(dataset(frame, seed=7), "bilstm", "my_net", seed=7, **settings)
    comparison = compare(contest(frame, "my_net"), {})
    paragraph = write_up.methods_paragraph(comparison, "zoo.csv", None)
    for fact in (
        "seed 7",
        "units = 12",
        "learning rate = 0.002",
        "epochs = 2, keeping",
        "torch 2.",
    ):
        assert fact in paragraph
    measures = comparison.measures(0)
    latex = write_up.latex(comparison, measures, 0)
    assert r"my\_net" in latex and r"50\% \& \$more" in latex and r"95\%" in latex
    assert write_up.with_interval(measures["my_net"]["auc"]) in latex
    sheet = write_up.figures(comparison, measures, intervals=True).iloc[0]
    assert sheet["Accuracy, 95% from"] < sheet["Accuracy"] and sheet["Size in MB"] >= 0


def test_cross_validation_finds_planted_wrong_labels(dataset, tmp_path):
    frame, planted = labelled_frame(450), [3, 30, 150, 300]
    frame.loc[planted, "label"] = "fruit"
    design = Design([SVM, Candidate("Word list", "lexicon", {})])
    found = cross_validate(dataset(frame), design, tmp_path, Watcher())
    assert found.headline == "“SVM” is more accurate than “Word list”."
    assert sorted(found.likely_wrong_labels().index) == planted
    assert found.sizes == sorted(found.sizes) and found.sizes[-1] == 360
    assert found.accuracy("SVM", 0).value < found.accuracy("SVM").value


@pytest.mark.parametrize(
    "candidate",
    [SVM, Candidate("Net", "fasttext", {"vectors": "random", "buckets": 100, "epochs": 8})],
)
def test_grouped_folds_show_up_a_model_that_only_knows_the_group(
    candidate, dataset, tmp_path_factory
):
    frame = labelled_frame(240, ["animal"])
    customer = np.arange(240) // 8
    labels = np.random.default_rng(1).choice(["yes", "no"], 30)[customer]
    frame = frame.assign(
        text=frame["text"] + [f" name{c}" * 3 for c in customer], label=labels, who=customer
    )
    accuracy = [
        cross_validate(
            dataset(frame, **how), Design([candidate], 3), tmp_path_factory.mktemp("w"), Watcher()
        )
        .accuracy(candidate.title)
        .value
        for how in ({}, {"group_column": "who"})
    ]
    assert accuracy[0] > 0.85 and accuracy[1] < 0.7


def test_corrections_are_kept_and_exported_beside_the_untouched_file(saved, workspace):
    table = read_table(saved(OPINIONS.to_csv(index=False)))
    Corrections.of(workspace, "f", table).update({0: "Bad", 1: "Spam"})
    corrections = Corrections.of(workspace, "f", table)
    corrections.update({1: None})
    rows = corrections.applied(table, classes_of(table, LabelPlan()))
    assert rows.iloc[:, :2].equals(table.frame)
    assert rows.iloc[:2, 2:].to_numpy().tolist() == [["Bad", "yes"], ["Good", ""]]
