"""Our engine against transformers itself, on tiny real models made here."""

import numpy as np
import pytest
import torch
import transformers

from sentiment_core import LensError, load_model
from sentiment_core.models.encoder import TransformerShape, new_transformer, trained_transformer
from sentiment_core.models.engine import cut_windows

WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "good", "bad", "food", "the", "was"]
TEXTS = ["good", "the food was bad", "the food was good the food was bad", "unknown food"]
SIZES = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}


@pytest.fixture(autouse=True)
def full_precision(monkeypatch):
    monkeypatch.setenv("SENTIMENT_LENS_FP32", "1")


def tiny(folder, family="bert", head=transformers.AutoModelForSequenceClassification, **settings):
    torch.manual_seed(0)
    settings = {"initializer_range": 0.5, "max_position_embeddings": 32, **SIZES, **settings}
    config = transformers.AutoConfig.for_model(family, vocab_size=10, pad_token_id=0, **settings)
    model = head.from_config(config).eval()
    model.save_pretrained(folder)
    tokenizer = transformers.BertTokenizer(vocab={word: i for i, word in enumerate(WORDS)})
    tokenizer.save_pretrained(folder)
    return model, tokenizer


def stock_scores(model, tokenizer):
    with torch.no_grad():
        return torch.cat([model(tokenizer(t, return_tensors="pt").input_ids).logits for t in TEXTS])


@pytest.mark.parametrize("family", ["bert", "roberta", "distilbert", "electra", "gpt2"])
def test_a_folder_scores_as_transformers_scores_it(family, tmp_path):
    expected = stock_scores(*tiny(tmp_path, family, id2label={0: "BAD", 1: "GOOD"})).softmax(1)
    model = load_model(tmp_path)
    assert model.labels == ["BAD", "GOOD"]
    np.testing.assert_allclose(model.predict_proba(TEXTS), expected, atol=1e-4)
    assert model.embed([*TEXTS, "food " * 500]).shape == (5, 16)


def test_a_model_with_many_labels_at_once_keeps_its_own_probabilities(tmp_path):
    expected = stock_scores(*tiny(tmp_path, problem_type="multi_label_classification")).sigmoid()
    np.testing.assert_allclose(load_model(tmp_path).predict_proba(TEXTS), expected, atol=1e-4)


def test_windows_hold_every_token_once(tmp_path):
    tiny(tmp_path)
    network, text = load_model(tmp_path).network, "the food was good bad " * 41
    windows = cut_windows(network, [text])
    assert windows.lengths.max() <= 32
    assert [token for ids in windows.ids for token in ids[1:-1]] == network.tokenize([text])[0]


def test_what_is_no_classifier_is_refused(tmp_path):
    tiny(tmp_path / "bare", head=transformers.AutoModel)
    tiny(tmp_path / "number", num_labels=1)
    (tmp_path / "empty").mkdir()
    for name, cause in [
        ("bare", "would be random"),
        ("number", "not labels"),
        ("empty", "cannot be used"),
    ]:
        with pytest.raises(LensError, match=cause):
            load_model(tmp_path / name)


@pytest.mark.parametrize("pooling", ["first", "mean"])
def test_a_merged_adapter_scores_as_it_did_apart(pooling, tmp_path):
    tiny(tmp_path, head=transformers.AutoModel, initializer_range=0.1)
    apart = new_transformer(TransformerShape(str(tmp_path), 4, pooling=pooling), 2).eval()
    batch = cut_windows(apart, TEXTS).padded(np.arange(len(TEXTS)), apart.device)
    before = apart(*batch)
    for name, weight in apart.named_parameters():
        if "lora_B" in name:
            torch.nn.init.normal_(weight)
    merged = trained_transformer(apart.parts(), 2).eval()
    torch.testing.assert_close(merged(*batch), apart(*batch), atol=2e-3, rtol=0)
    assert not torch.allclose(before, apart(*batch), atol=1e-2)
