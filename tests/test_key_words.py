import json

import pandas as pd
import pytest
from labelled import labelled_frame

from sentiment_core import load_model, read_table
from sentiment_core.cli.main import main
from sentiment_core.jobs import worker
from sentiment_core.jobs.key_words import key_words_run, read_drivers
from sentiment_core.jobs.score import scoring_run
from sentiment_core.models import shelf
from sentiment_core.workflows import key_words, scoring
from sentiment_core.workflows.similar import TrainingRows


def drivers_of(frame, model, workspace):
    file = workspace.add_file("a.csv", frame.to_csv(index=False).encode())
    run = scoring_run(workspace, file.id, read_table(file.path), ["text"], model)
    worker.work(run)
    worker.work(key_words_run(run))
    return read_drivers(key_words_run(run))


@pytest.mark.parametrize(
    ("tag", "term", "kind"),
    [
        ("[wire] {}", "wire", "source tag"),
        ("{} said Brenda today", "brenda", "a name"),
        ("{} #promo", "#promo", "a tag"),
    ],
)
def test_a_planted_shortcut_is_pointed_out(tag, term, kind, dataset, trained, workspace):
    texts = labelled_frame(300)["text"]
    rows = [
        (tag.format(t), "spam") if n % 2 else (f"{t} said he today", "real")
        for n, t in enumerate(texts)
    ]
    frame = pd.DataFrame(rows, columns=["text", "label"])
    frame["text"] = frame["text"].str.replace(
        " said he today", "" if "said" not in tag else " said today"
    )
    trained(dataset(frame), "svm")
    drivers, shortcuts = drivers_of(frame, "model", workspace)
    top = drivers[(drivers["label"] == "spam") & (drivers["term"] == term)].iloc[0]
    assert top["rows"] == 150
    assert frame["text"][top["examples"]].str.lower().str.contains(term, regex=False).all()
    assert any(term in said and kind in said for said in shortcuts)


def test_words_that_rightly_decide_are_counted_and_not_called_shortcuts(
    dataset, trained, workspace
):
    frame = labelled_frame(300)
    trained(dataset(frame), "svm")
    drivers, shortcuts = drivers_of(frame, "model", workspace)
    assert set(drivers[drivers["label"] == "fruit"]["term"][:3]) == {"apple", "banana", "cherry"}
    assert shortcuts == []


@pytest.mark.parametrize(
    ("model", "how"), [("sentiment-offline", "weights"), ("sentiment-bilstm", "gradient")]
)
def test_score_adds_a_column_that_says_how_it_was_made(model, how, saved, tmp_path):
    file = saved("id,comment\n1,The soup today was awful\n2,\n3,What a wonderful cake it is\n")
    assert (
        main(["score", str(file), "-o", str(tmp_path / "o.csv"), "--model", model, "--key-words"])
        == 0
    )
    cells = read_table(tmp_path / "o.csv").frame[f"key words ({how})"]
    assert "awful" in cells[0] and cells[1] == "" and "wonderful" in cells[2]


def test_key_words_resume_from_a_torn_checkpoint(offline, saved, tmp_path):
    table = read_table(saved("comment\n" + "".join(f"{'very ' * n}awful soup\n" for n in range(9))))
    answers, kept = scoring.score_columns(table, ["comment"], offline), tmp_path / "kept"
    whole = key_words.key_word_column(table, ["comment"], answers, offline)
    kept.write_text("from before\ntor")
    resumed = key_words.key_word_column(table, ["comment"], answers, offline, checkpoint=kept)
    assert resumed.tolist() == ["from before", *whole[1:]]


def test_training_rows_stay_with_the_owner_and_go_with_the_model(saved, workspace):
    file = saved(labelled_frame().to_csv(index=False))
    assert main(["train", str(file), "--name", "zoo", "--kind", "svm"]) == 0
    shelf.rename("zoo", "park", workspace)
    folder = shelf.own_folder("park", workspace)
    path = shelf.training_rows_path(folder, workspace)
    assert folder not in path.parents
    similar = TrainingRows(load_model("park"), pd.read_parquet(path)).most_like("a banana", 5)
    assert similar["Comment"].str.contains("banana").all() and set(similar["Its label"]) == {
        "fruit"
    }
    shelf.delete("park", workspace)
    assert not path.exists()


def test_explain_writes_a_page_or_a_table_and_reports_its_checks(tmp_path, capsys):
    command = ["explain", "an awful meal", "--model", "sentiment-gnn", "--json", "--method"]
    assert main([*command, "integrated-gradients", "-o", str(tmp_path / "why.html")]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed["comprehensiveness"] > 0.2 and abs(printed["completeness_error"]) <= 0.02
    assert "mainly because of “awful" in (tmp_path / "why.html").read_text(encoding="utf-8")
    assert main([*command, "gnn-explainer", "-o", str(tmp_path / "why.csv")]) == 0
    assert pd.read_csv(tmp_path / "why.csv")["Word"].tolist() == ["an", "awful", "meal"]
    assert (
        main(["explain", "这个产品太差了", *command[2:], "shap", "-o", str(tmp_path / "zh.html")])
        == 0
    )
    assert "<h1>This model cannot read" in (tmp_path / "zh.html").read_text(encoding="utf-8")
    assert main([*command, "attention"]) == 2
    assert "gnn-explainer" in capsys.readouterr().err
