import numpy as np
import pytest

from sentiment_core.explainers.flipping import smallest_flip
from sentiment_core.explainers.stress import stress_tests
from sentiment_core.models.classifier import Classifier, ModelInfo


class Counts(Classifier):
    """Says "bad" while the text holds any of its words, and less surely the fewer it holds."""

    def __init__(self, *words):
        super().__init__(ModelInfo("counts", "test", ["bad", "fine"]))
        self.words = words

    def _scores(self, cleaned):
        return np.array([[sum(word in text for word in self.words), 0.5] for text in cleaned])

    _embed = _scores


@pytest.mark.parametrize("count", [1, 2, 3])
def test_the_smallest_flip_takes_out_just_what_it_must(count):
    model = Counts(*["mouldy", "soggy", "burnt"][:count])
    flip = smallest_flip(model, "The mouldy bread came with soggy chips and burnt fish")
    assert sorted(edit.word.text for edit in flip.edits) == sorted(model.words)
    assert flip.label == model.labels[model.predict_proba([flip.text]).argmax()] == "fine"
    assert flip.is_smallest


def test_a_flip_can_add_a_not_and_none_is_claimed_where_there_is_none():
    assert smallest_flip(Counts("not"), "It was tasty").text == "It was not tasty"
    assert smallest_flip(Counts("zebra"), "It was tasty") is None
    assert smallest_flip(Counts("mouldy"), "mouldy") is None


def test_stress_tests_count_what_a_brittle_model_gets_wrong():
    texts = [f"{n} is mouldy" for n in range(30)] + ["Ask Sarah", "It is ok, but odd"]
    typo, name, place, negation = stress_tests(Counts("mouldy", "Sarah"), texts)
    assert len(typo.failures) == typo.tried == 31
    assert "Ask Sarah" in name.failures["Before"].tolist()
    assert (len(place.failures), place.tried) == (0, 32)
    assert str(negation) == "Adding “not” failed to change the answer in 100% of 30 texts."
    assert negation.failures["After"].str.endswith("is not mouldy").all()
