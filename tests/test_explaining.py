import re
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from scipy.special import comb

from sentiment_core import LensError, explain
from sentiment_core.explainers import reasons
from sentiment_core.explainers.explanation import Explanation
from sentiment_core.explainers.faithfulness import faithfulness
from sentiment_core.explainers.methods import METHODS
from sentiment_core.explainers.painting import standalone_page
from sentiment_core.explainers.perturbation import Perturber, single_words
from sentiment_core.models.classifier import Classifier, ModelInfo
from sentiment_core.text import split_words

FILLER = "We went to the shop on Monday and bought a loaf with some butter. "
each_method = pytest.mark.parametrize(
    "method", [name for name, m in METHODS.items() if not m.needs]
)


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


@pytest.mark.parametrize("method", ["shap", "lime"])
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


def test_shap_on_ten_words_is_close_to_the_exact_shapley_values(offline):
    text = "The food was not bad but service was very slow"
    perturber, subsets = Perturber.of(offline, text), np.array(list(product([0, 1], repeat=10)))
    value = perturber.probabilities(subsets)[:, 0]
    others = subsets.sum(axis=1, keepdims=True) - subsets
    exact = value @ ((2 * subsets - 1) / (10 * comb(9, others)))
    assert np.corrcoef(exact, explain(offline, text, label="negative").scores)[0, 1] > 0.99


@each_method
def test_a_long_text_goes_by_sentence_with_bounded_work(method):
    model, asked = KeysOn("mouldy"), []
    scores = model._scores
    model._scores = lambda cleaned: asked.extend(cleaned) or scores(cleaned)
    why = explain(model, FILLER * 300 + "It was mouldy! " + FILLER * 40, method, by_sentence=True)
    passage = why.strongest(1)[0][0]
    assert "mouldy" in passage and len(why.groups) <= 16 and len(asked) < 80
    assert len(explain(model, passage, method, by_sentence=True).strongest(1)[0][0].split()) < 30


def test_the_sentence_names_phrases_for_and_against():
    text = "Friendly staff, cold food. Never again"
    scores = [-0.2, 0.01, 0.5, 0.05, 0.2, 0.2]
    why = Explanation(
        text, "shap", "negative", 0.9, 0.1, split_words(text), scores, single_words(6)
    )
    assert reasons.reason(why) == (
        "Negative, mainly because of “cold” and “Never again”, in spite of “Friendly”."
    )
    assert reasons.reason(why, is_answer=False).startswith(
        "Not negative, mainly because of “Friendly”"
    )
    assert reasons.reason(replace(why, probability=0.5)).startswith("Perhaps negative")
    assert "no one word" in reasons.reason(replace(why, scores=[0.001] * 6))


def test_faithfulness_passes_a_true_explanation_and_fails_a_false_one():
    model = KeysOn("mouldy")
    true = explain(model, "the bread was mouldy again")
    false = replace(true, method="lime", scores=[1, 0.5, 0.2, -1, 0])
    checks = {why.method: faithfulness(model, why) for why in (true, false)}
    assert checks["shap"].comprehensiveness > 0.7 and abs(checks["shap"].sufficiency) < 0.02
    assert checks["lime"].lead < 0 < checks["shap"].lead and checks["lime"].sufficiency > 0.7
    said = reasons.check_in_words(true, checks["shap"])
    assert said.startswith("Without “mouldy”, bad falls from 88% to 11%.")
    trust = " ".join(reasons.trust_in_words([true, false], checks))
    assert "Yes, for SHAP:" in trust and "Not for LIME" in trust
    assert "“mouldy” (ignored by LIME)" in trust
    alone = explain(model, "mouldy")
    assert (
        "only one word" in reasons.trust_in_words([alone], {"shap": faithfulness(model, alone)})[0]
    )
    assert "do not rely" in reasons.trust_in_words([false], {"lime": checks["lime"]})[0]


def test_the_saved_page_stands_alone_and_keeps_text_as_text(offline):
    why = explain(offline, "awful <script>alert(1)</script> www.a.example/<img/src=x>")
    page = standalone_page([why], {"shap": faithfulness(offline, why)}, "<i>model</i>", True)
    tags = set(re.findall(r"<(\w+)", page))
    assert "mark" in tags and not tags & {"script", "img", "i", "link", "a"}
