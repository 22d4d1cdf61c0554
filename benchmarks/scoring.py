"""Rows a second, against transformers' `pipeline`. Set SENTIMENT_LENS_FP32=1 to leave out bf16."""

from statistics import median

import numpy as np
from common import announce_hardware, corpus, stock_pipeline, timed
from transformers import pipeline

from sentiment_core import load_model
from sentiment_core.data.cleaning import clean

announce_hardware()
model = load_model("sentiment")
texts = corpus("tweets", "test")["text"].drop_duplicates().sample(4000, random_state=0).tolist()
cleaned = clean(texts, model.info.cleaning)  # the baseline gets our cleaning for free
same_weights = stock_pipeline()
# An untrained head costs the same as a trained one.
roberta = pipeline("text-classification", model="FacebookAI/roberta-base")
on_processor = model.hardware.device.type == "cpu"
assert roberta.device.type == same_weights.device.type == model.hardware.device.type
contenders = {
    "ours": (lambda count: model.predict_proba(texts[:count]), 4000),
    "same weights": (lambda count: same_weights(cleaned[:count], batch_size=32), 4000),
    "RoBERTa-base": (
        lambda count: roberta(texts[:count], batch_size=32),
        320 if on_processor else 4000,
    ),
}
rates, results = {name: [] for name in contenders}, {}
for _ in range(3):
    for name, (score, count) in contenders.items():
        score(32)
        seconds, results[name] = timed(lambda score=score, count=count: score(count))
        rates[name].append(count / seconds)
for name, measured in rates.items():
    ratio = median(rates["ours"]) / median(measured)
    print(f"{name}: {median(measured):.0f} rows a second; ours is {ratio:.1f}x")
theirs = [model.labels.index(answer["label"]) for answer in results["same weights"]]
print(f"labels the same: {np.mean(results['ours'].argmax(axis=1) == theirs):.2%}")
