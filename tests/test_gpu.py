"""What only a real NVIDIA GPU can show. With one, every other test runs on it too."""

import gc

import numpy as np
import pytest
import torch
from labelled import labelled_frame
from test_contract import quick
from test_engine import TEXTS, tiny
from test_training import assert_same_weights

from sentiment_core import LensError, load_model
from sentiment_core.models.catalog import restore
from sentiment_core.models.hardware import Hardware
from sentiment_core.models.neural import NeuralClassifier

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs an NVIDIA GPU")


def test_a_gpu_agrees_with_the_processor(tmp_path, monkeypatch):
    monkeypatch.setenv("SENTIMENT_LENS_FP32", "1")
    tiny(tmp_path)
    model = load_model(tmp_path)
    assert model.network.device.type == "cuda"
    on_gpu = model.predict_proba(TEXTS)
    on_processor = NeuralClassifier(model.info, model.network, Hardware(torch.device("cpu"), False))
    np.testing.assert_allclose(on_gpu, on_processor.predict_proba(TEXTS), atol=1e-3)


@pytest.mark.parametrize(
    "kind", ["fasttext", "lstm", "bilstm", "attention-lstm", "capsnet", "gnn", "transformer"]
)
def test_a_gpu_trains_the_same_model_twice_and_it_loads_on_a_processor(
    kind, dataset, trained, monkeypatch, request
):
    if kind == "transformer":
        request.getfixturevalue("default_model")
    frame = labelled_frame()
    saved = trained(dataset(frame), kind, **quick(kind))
    assert "GPU" in saved.report["history"]["device"]
    assert_same_weights(saved, trained(dataset(frame), kind, "again", **quick(kind)))
    on_gpu = restore(saved).predict_proba(frame["text"])
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    np.testing.assert_allclose(load_model("model").predict_proba(frame["text"]), on_gpu, atol=0.05)


@pytest.fixture
def leave_free():
    """Let this process take only so many more megabytes of the GPU."""

    def limit(megabytes):
        gc.collect()
        torch.cuda.empty_cache()
        allowed = torch.cuda.memory_reserved() + megabytes * 2**20
        torch.cuda.set_per_process_memory_fraction(allowed / torch.cuda.mem_get_info()[1])

    yield limit
    torch.cuda.set_per_process_memory_fraction(1.0)


def refusals():
    return torch.cuda.memory_stats()["num_ooms"]


def test_scoring_goes_on_in_what_memory_is_left(tmp_path, leave_free):
    tiny(tmp_path, max_position_embeddings=512, num_attention_heads=16, initializer_range=0.1)
    model = load_model(tmp_path)
    texts = [f"{'good ' * n}{'bad food ' * 200}" for n in range(64)]
    before, refused = model.predict_proba(texts), refusals()
    leave_free(80)
    np.testing.assert_allclose(model.predict_proba(texts), before, atol=0.02)
    assert refusals() > refused


def test_training_without_the_memory_says_what_to_change(dataset, trained, leave_free):
    frame = labelled_frame(600)
    frame["text"] = (frame["text"] + " ") * 40
    leave_free(200)
    with pytest.raises(LensError, match="batch size"):
        trained(dataset(frame), "bilstm", vectors="random", units=512, batch_size=512)
