import numpy as np
import pytest

from sentiment_core import LensError, explain
from sentiment_core.explainers.methods import METHODS
from sentiment_core.models.classifier import Classifier, ModelInfo

FILLER = "We went to the shop on Monday and bought a loaf with some butter. "
each_method = pytest.mark.parametrize("method", METHODS)


class KeysOn(Classifier):
    def __init__(self, word):
        super().__init__(ModelInfo("planted", "test", ["bad", "fine"]))
        self.word = word

    def _scores(self, cleaned):
        return np.array([[4.0 * (self.word in text), 2 + len(text) % 7 / 100] for text in cleaned])

    _embed = _scores


@each_method
@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("mouldy", "mouldy"),
        ("The bread 🍞 was mouldy, again.", "mouldy"),
        ("The bread was 🤢 today", "🤢"),
        ("箱子还是破的", "破"),
        ("وصلت الغلاية مكسورة", "مكسورة"),
        ("<p>So <b>mouldy</b> &amp; old</p>", "mouldy"),
        (FILLER * 2 + "It was mouldy.", "mouldy"),
        (FILLER * 100 + "Then it was mouldy inside. " + FILLER * 54, "mouldy"),
    ],
    ids=lambda value: value[:20],
)
def test_the_deciding_word_ranks_first(method, text, word):
    why = explain(KeysOn(word), text, method)
    top = why.spans[np.argmax(why.scores)]
    assert (why.label, text[top.start : top.end]) == ("bad", word)
    assert len(why.scores) == len(why.words)


@pytest.mark.parametrize("repeats", [1, 12])
def test_shap_adds_up_to_the_change_in_probability(repeats, offline):
    why = explain(offline, FILLER * repeats + "It was awful and stale.", "shap")
    assert sum(why.scores) == pytest.approx(why.probability - why.base_value, abs=1e-6)


@each_method
def test_another_label_can_be_asked_for(method, starter):
    text = "Wonderful cake but awful coffee"
    for label, word in [("Positive", "Wonderful"), ("negative", "awful")]:
        why = explain(starter, text, method, label)
        assert (why.label, why.words[np.argmax(why.scores)]) == (label.lower(), word)


@each_method
def test_it_is_seeded_and_leaves_the_callers_random_numbers_alone(method, offline):
    text = FILLER + "It was not good."
    np.random.seed(1)
    first = explain(offline, text, method).scores
    assert np.random.random() == np.random.RandomState(1).random()
    assert explain(offline, text, method).scores == first
    assert explain(offline, text, method, seed=1).scores != first


@each_method
def test_a_repeated_word_is_judged_at_each_place(method):
    why = explain(KeysOn("so bad"), "bad start then so bad", method, "bad")
    assert why.scores[-1] > 5 * abs(why.scores[0])


def test_punctuation_alone_has_an_answer_and_no_words(offline):
    why = explain(offline, "...")
    assert (why.words, why.scores, why.label) == ([], [], "neutral")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [((" ",), "no text"), (("a", "magic"), "shap, lime"), (("a", "shap", "x"), "negative, neutral"),
     (("a " * 5001,), "5,000 words")],
)  # fmt: skip
def test_mistakes_name_the_way_out(arguments, cause, offline):
    with pytest.raises(LensError, match=cause):
        explain(offline, *arguments)


def test_a_lone_complaint_in_a_long_happy_text_is_judged_word_by_word(offline):
    text = "I love this wonderful, amazing shop. " * 40 + "The soup was cold."
    assert "cold" in dict(explain(offline, text).strongest(100))
