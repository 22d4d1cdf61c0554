import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from sentiment_core import LensError, load_model, read_table
from sentiment_core.files import ASSETS
from sentiment_core.models.store import open_model
from sentiment_core.text import fingerprints

SAMPLE = read_table(ASSETS / "sample.csv")
TEXTS = SAMPLE.frame["comment"].tolist()


def answers(model, texts):
    return [model.labels[index] for index in model.predict_proba(texts).argmax(axis=1)]


def test_probabilities_add_up_for_any_text(starter):
    texts = ["Great", "", " ", "😍", "[SEP] <s>", "zzqx", "a\x00b", "half \ud83d", "word " * 3000]
    probabilities = starter.predict_proba(texts)
    assert starter.labels == ["negative", "neutral", "positive"]
    np.testing.assert_allclose(probabilities.sum(axis=1), np.ones(len(texts)))
    assert np.isfinite(starter.embed(texts)).all()
    assert starter.predict_proba([]).shape == (0, 3)


def test_one_text_given_bare_is_not_scored_letter_by_letter(offline):
    with pytest.raises(LensError, match="list of texts"):
        offline.predict_proba("Great")


@pytest.mark.parametrize(("fixture", "least"), [("default_model", 0.8), ("offline", 0.6)])
def test_the_sample_is_mostly_right_though_it_was_not_trained_on(fixture, least, request):
    model = request.getfixturevalue(fixture)
    seen = set(open_model(ASSETS / "models" / model.info.name).seen)
    new = np.array([mark not in seen for mark in fingerprints(TEXTS)])
    assert new.mean() > 0.95
    assert (np.array(answers(model, TEXTS)) == SAMPLE.labels())[new].mean() > least


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("The soup was not good", "negative"),
        ("The soup was not bad at all", "positive"),
        ("I have never had a problem with them", "positive"),
        ("Pretty shop, but the staff were rude", "negative"),
        ("A long wait, but the meal was wonderful", "positive"),
        ("Painfully slow", "negative"),
        ("Lovely staff", "positive"),
        ("👎", "negative"),
        ("😍", "positive"),
        ("❤️", "positive"),
    ],
)
def test_negation_contrast_and_short_answers(text, label, default_model):
    assert answers(default_model, [text]) == [label]


def test_non_answers_are_not_complaints(starter):
    assert set(answers(starter, ["N/A", "n/a", "No comment", "No comments.", "None", "-"])) == {
        "neutral"
    }


def test_a_row_does_not_depend_on_its_neighbours(starter):
    together = starter.predict_proba(TEXTS)[:40]
    alone = np.vstack([starter.predict_proba([text]) for text in TEXTS[:40]])
    np.testing.assert_allclose(together, alone, atol=0.02)


def test_the_end_of_a_long_text_counts(starter):
    opening = "The parcel was sent on Monday and the form lists the address. " * 60
    angry, glad = opening + "Awful, rude, useless. " * 100, opening + "Superb, kind, lovely. " * 100
    alone, with_anger, with_joy = starter.predict_proba([opening, angry, glad])
    assert with_anger[0] > alone[0] + 0.2
    assert with_joy[2] > alone[2] + 0.2


def test_threads_get_the_same_answers(default_model):
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(default_model.predict_proba, [TEXTS[:50]] * 4))
    np.testing.assert_allclose(results, [default_model.predict_proba(TEXTS[:50])] * 4, atol=1e-6)


def test_a_damaged_or_newer_model_says_so(tmp_path):
    folder = shutil.copytree(ASSETS / "models" / "sentiment-offline", tmp_path / "copy")
    (folder / "weights.safetensors").write_bytes(b"cut")
    with pytest.raises(LensError, match="damaged"):
        load_model(folder)
    (folder / "model.json").write_text(json.dumps({"format": 999}))
    with pytest.raises(LensError, match="newer Sentiment Lens"):
        load_model(folder)
