"""The methods that reach into a network."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from labelled import labelled_frame, planted_frame
from test_contract import GPU_ROUNDING

from sentiment_core import LensError, explain, load_model
from sentiment_core.data.cleaning import DEFAULT_STEPS, STEPS, clean
from sentiment_core.explainers.alignment import owners
from sentiment_core.explainers.key_words import quick_scores
from sentiment_core.explainers.methods import methods_for
from sentiment_core.models.catalog import restore
from sentiment_core.models.starters import PAPERS_NETWORKS
from sentiment_core.text import lower_tokens, split_words, token_places

WORDS = {"vectors": "random", "vector_size": 24, "epochs": 12, "learning_rate": 0.01}
KINDS = {
    **dict.fromkeys(["naive-bayes", "logistic", "svm", "random-forest"], {}),  # noqa: RUF024
    **dict.fromkeys(["fasttext", "lstm", "bilstm", "attention-lstm", "capsnet", "gnn"], WORDS),
    "transformer": {"layers": 2, "epochs": 5},
}
MESSY = "<p>The café’s bread 🍞🍞 was SO bad &amp; stale!!! See www.a.example, @shop</p>"


@pytest.mark.parametrize("kind", KINDS)
def test_every_method_ranks_a_planted_word_first(kind, dataset, trained, request):
    if kind == "transformer":
        request.getfixturevalue("default_model")
    data = dataset(planted_frame(labelled_frame(400)["text"]))
    model = restore(trained(data, kind, **KINDS[kind]))
    texts = [text for text in data.texts_of(data.test) if "mouldy" in text][:8]
    for method in set(methods_for(model)) - {"attention"}:
        whys = [explain(model, text, method, "planted") for text in texts]
        assert {why.words[np.argmax(why.scores)] for why in whys} == {"mouldy"}, method
    words = list(map(split_words, texts))
    scores = quick_scores(model, texts, words, np.full(len(texts), model.labels.index("planted")))
    assert {own[each.argmax()].text for own, each in zip(words, scores, strict=True)} == {"mouldy"}


@pytest.fixture(params=["sentiment", *PAPERS_NETWORKS])
def network(request):
    name = request.param
    return request.getfixturevalue("default_model") if name == "sentiment" else load_model(name)


@pytest.mark.parametrize("text", [MESSY, "Dreadful", "good " * 3 + "It broke on Monday. " * 110])
def test_every_method_scores_the_same_words_and_gradients_add_up(network, text):
    for method in methods_for(network)[3:]:
        why = explain(network, text, method)
        assert why.spans == split_words(text) and np.isfinite(why.scores).all()
        assert all(len(c) == len(why.words) for v in why.details.views for c in v.columns.values())
        if method == "integrated-gradients":
            error = sum(why.scores) - (why.probability - why.base_value)
            assert abs(error) < 0.04
            assert why.details.completeness_error == pytest.approx(error, abs=0.015)


def test_each_network_shows_its_own_parts():
    text = "The soup was cold, and the staff were rude"
    views = explain(load_model("sentiment-attention-lstm"), text, "attention").details.views
    assert [len(view.columns) for view in views] == [4, 4, 1] and "gate" in views[2].title
    capsules = explain(load_model("sentiment-capsnet"), text, "attention")
    lengths = capsules.details.capsule_lengths
    assert max(lengths, key=lengths.get) == capsules.label and not capsules.signed
    graph = explain(load_model("sentiment-gnn"), text, "gnn-explainer")
    joined = {(graph.words[e.first], graph.words[e.second]) for e in graph.details.edges}
    assert {("was", "cold"), ("The", "staff")} <= joined and ("soup", "rude") not in joined


def test_a_method_that_does_not_suit_names_those_that_do(offline):
    with pytest.raises(LensError, match=r"does not suit.*shap, lime, occlusion\.$"):
        explain(offline, "fine", "integrated-gradients")


def test_eight_threads_get_what_one_gets(network):
    texts = ["The soup was cold and late", "Lovely staff, great cake", "It came on Monday"]

    def work(job):
        text, method = job
        return explain(network, text, method).scores, network.predict_proba(texts)

    jobs = [(text, method) for text in texts for method in methods_for(network)]
    alone = list(map(work, jobs))
    with ThreadPoolExecutor(8) as pool:
        for together, expected in zip(pool.map(work, jobs), alone, strict=True):
            for found, wanted in zip(together, expected, strict=True):
                np.testing.assert_allclose(found, wanted, rtol=0, atol=10 * GPU_ROUNDING)


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        (
            DEFAULT_STEPS,
            {"bread": "🍞", "so": "SO", "http": "www.a.example,", "@user": "@shop", "&": None},
        ),
        (list(STEPS), {"stale": "stale", "bad": "bad", "http": "www.a.example,"}),
    ],
)
def test_tokens_are_traced_back_through_cleaning(steps, expected):
    words, cleaned = split_words(MESSY), clean([MESSY], steps)[0]
    found = owners(MESSY, words, cleaned, steps, token_places(cleaned, punctuation=True))
    traced = {
        t: words[w].text if w >= 0 else None
        for t, w in zip(lower_tokens(cleaned), found, strict=True)
    }
    assert expected.items() <= traced.items()


@given(
    st.lists(st.sampled_from(["a", "İ", "😀", "<b>", "&amp;", " ", "ﬁ", "!", "@x", "好", ","])).map(
        "".join
    )
)
def test_traced_tokens_keep_their_order(text):
    cleaned = clean([text], DEFAULT_STEPS)[0]
    places = token_places(cleaned, punctuation=True)
    found = owners(text, split_words(text), cleaned, DEFAULT_STEPS, places)
    assert len(found) == len(lower_tokens(cleaned))
    assert (np.diff(found[found >= 0]) >= 0).all()


def test_a_linear_models_pushes_add_up_to_its_score(dataset, trained, offline):
    for model in (restore(trained(dataset(labelled_frame()), "svm")), offline):
        text = "we saw a banana, a banana and a horse!"
        moved = model.scores([text])[0] - model.scores([""])[0]
        assert model.pushes(text, 1)[1].sum() == pytest.approx(moved[1] - moved.mean())
