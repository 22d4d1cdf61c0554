"""What every kind of model in the catalog must do."""

import numpy as np
import pytest
import torch
from labelled import CUES, labelled_frame

from sentiment_core import explain, load_model
from sentiment_core.models import shelf
from sentiment_core.models.catalog import CATALOG, architecture, restore

GPU_ROUNDING = 1e-6 if torch.cuda.is_available() else 0  # a GPU adds in no fixed order
ODD_TEXTS = ["", "   ", "zzqx qqzv", "😍", "好", "dog", "we saw the apple " * 1500]
OPINIONS = dict.fromkeys(CUES["animal"], "awful") | dict.fromkeys(CUES["fruit"], "wonderful")


def quick(kind):
    """Settings that keep the test short, and the default encoder out of most of it."""
    if "vectors" in architecture(kind).options.described():
        return {"vectors": "random", "vector_size": 32, "epochs": 25, "batch_size": 16}
    return {"transformer": {"epochs": 3, "batch_size": 16}, "auto": {"minutes": 0.15}}.get(kind, {})


@pytest.mark.parametrize("kind", CATALOG)
def test_a_kind_learns_reloads_embeds_and_takes_any_text(
    kind, dataset, trained, workspace, request
):
    if kind in {"transformer", "ensemble", "auto"}:
        request.getfixturevalue("default_model")
    frame = labelled_frame()
    if kind == "lexicon":  # it knows only opinions
        frame["text"] = frame["text"].replace(OPINIONS, regex=True)
    saved = trained(dataset(frame), kind, **quick(kind))
    assert saved.report["accuracy"] > 0.9

    texts = [*frame["text"][:20], *ODD_TEXTS]
    expected = restore(saved).predict_proba(texts)
    shelf.import_model(shelf.export("model", workspace), "copy", workspace)
    model = load_model("copy")
    assert model.labels == list(CUES)
    np.testing.assert_allclose(model.predict_proba(texts), expected, rtol=0, atol=GPU_ROUNDING)
    np.testing.assert_allclose(expected.sum(axis=1), 1)
    alone = np.vstack([model.predict_proba([text]) for text in texts])
    np.testing.assert_allclose(alone, expected, atol=0.03)

    vectors = model.embed(texts)
    assert len(vectors) == len(texts)
    assert np.isfinite(vectors).all()
    assert not np.allclose(vectors[0], vectors[1])


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        ("bilstm", {"layers": 3, "pooling": "last", "schedule": "cosine"}),
        ("fasttext", {"optimizer": "sgd", "ngrams": 3, "schedule": "constant"}),
        ("fasttext", {"optimizer": "rmsprop", "schedule": "step"}),
        ("fasttext", {"optimizer": "adagrad", "class_weights": "balanced"}),
        ("lstm", {"optimizer": "adam", "layers": 1, "clip": 0}),
        *[
            ("attention-lstm", {part: False})
            for part in ("tfidf_gate", "history_attention", "output_attention", "fusion")
        ],
        ("transformer", {"tuning": "full"}),
        ("transformer", {"encoder": "sentiment", "epochs": 8}),
    ],
    ids=str,
)
def test_other_settings_learn_too(kind, settings, dataset, trained, request):
    if kind == "transformer":
        request.getfixturevalue("default_model")
    saved = trained(dataset(labelled_frame()), kind, **quick(kind) | settings)
    assert saved.report["accuracy"] > 0.85


def test_vectors_from_the_encoder_reach_words_never_trained_on(dataset, trained, default_model):
    model = restore(trained(dataset(labelled_frame()), "fasttext", epochs=15))
    answers = model.predict_proba(
        ["we saw the puppy", "we saw the peach", "we saw the lorry truck"]
    )
    assert answers.argmax(axis=1).tolist() == [0, 1, 2]


def test_vectors_come_from_a_fasttext_or_glove_file(dataset, trained, saved):
    kin = {**CUES, "animal": [*CUES["animal"], "wombat"]}
    lines = [
        f"{word} {' '.join(map(str, np.eye(3)[place]))}"
        for place, words in enumerate(kin.values())
        for word in words
    ]
    path = saved("\n".join([f"{len(lines)} 3", *lines]), "words.vec")
    model = trained(
        dataset(labelled_frame()),
        "fasttext",
        vectors=str(path),
        tune_vectors=False,
        ngrams=1,
        learning_rate=0.1,
    )
    assert restore(model).predict_proba(["we saw the wombat"]).argmax() == 0
    assert str(path) not in str(model.report) + str(model.parts.shape)


def test_cleaning_is_saved_and_highlights_land_on_the_original_words(dataset, trained):
    steps = ("html", "case", "punctuation", "stop-words", "lemmas", "stemming")
    trained(dataset(labelled_frame(), cleaning=steps), "svm")
    why = explain(load_model("model"), "We saw <b>CHERRIES</b>, near the house!")
    assert (why.label, why.words[np.argmax(why.scores)]) == ("fruit", "CHERRIES")
