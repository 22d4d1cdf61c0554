"""A workspace as the first release saved it. Never make it again: add one for each new format."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from sentiment_core import load_model, read_table
from sentiment_core.evaluation.report import Report
from sentiment_core.jobs.map import map_run, read_map
from sentiment_core.maps.theme_store import SavedThemes, read_themes
from sentiment_core.models import shelf
from sentiment_core.models.library import model_entries, named_models, own_models
from sentiment_core.sharing import storage, visitors
from sentiment_core.workflows.atlas import EDITS
from sentiment_core.workflows.checking import OwnLabels
from sentiment_core.workflows.corrections import Corrections

SAVED = Path(__file__).parent / "workspaces"
ANSWERS = json.loads((SAVED / "format-1.answers.json").read_text())


@pytest.fixture
def old(workspace):
    shutil.copytree(SAVED / "format-1", workspace.root)
    return workspace


@pytest.mark.parametrize("name", ANSWERS)
def test_its_models_give_the_answers_that_they_gave(name, old, default_model):
    answers = load_model(name).predict_proba(["we saw the dog", "an apple after lunch"])
    np.testing.assert_allclose(answers, ANSWERS[name], atol=0.03)
    assert Report.of(next(e for e in model_entries(old) if e.name == name).report).rows["test"]
    assert shelf.training_rows_path(own_models(old)[name], old).is_file()


def test_its_file_labels_themes_and_choices_open(old):
    file = old.file(old.choices()["file"])
    table = read_table(file.path)
    assert (file.name, len(table.frame), old.choices()["model"]) == ("walks.csv", 60, "words")
    assert Corrections.of(old, file.id, table).read() == {7: "fruit"}
    own = OwnLabels.of(old, file.id, table, ["negative", "neutral", "positive"])
    assert own.table(table.frame["comment"])["label"].to_dict() == {3: "neutral", 5: "positive"}
    atlas = read_map(map_run(old, file, table)).atlas
    (edits,) = atlas.folder.glob(EDITS)
    assert (
        read_themes(edits)[0].names[0] == SavedThemes(old).open("Monthly").names[0] == "My own name"
    )
    assert set(named_models(visitors.admit(old, "a"))) & set(ANSWERS) == {"words"}
    assert {"walks.csv", "Monthly", *ANSWERS} <= {thing.name for thing in storage.inventory(old)}
