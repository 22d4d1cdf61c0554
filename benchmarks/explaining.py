"""SHAP and LIME on 25-word texts, against the stock calls on the same weights."""

import numpy as np
import shap
from common import announce_hardware, corpus, stock_pipeline, timed
from lime.lime_text import LimeTextExplainer

from sentiment_core import explain, load_model
from sentiment_core.text import split_words

announce_hardware()
model, pipeline = load_model("sentiment"), stock_pipeline()
texts = [text for text in corpus("dynasent", "test")["text"] if len(split_words(text)) == 25][:20]


def pipeline_probabilities(batch):
    answers = pipeline(batch, top_k=None, batch_size=32)
    return np.array(
        [[a["score"] for a in sorted(row, key=lambda a: a["label"])] for row in answers]
    )


stock_shap = shap.Explainer(pipeline)
stock = {
    "shap": (lambda text: stock_shap([text], silent=True), 2000),
    "lime": (lambda text: LimeTextExplainer().explain_instance(text, pipeline_probabilities), 5000),
}
for method, (baseline, many) in stock.items():
    explain(model, "Not timed", method)
    if method == "shap":
        baseline("Not timed, as the first call compiles")
    theirs = np.mean([timed(lambda t=text, run=baseline: run(t))[0] for text in texts[:4]])
    runs = [timed(lambda t=text, m=method: explain(model, t, m)) for text in texts]
    ours = np.mean([seconds for seconds, _ in runs[:4]])
    agreement = [
        np.corrcoef(why.scores, explain(model, why.text, method, samples=many, seed=1).scores)[0, 1]
        for _, why in runs
    ]
    print(
        f"{method}: ours {ours:.2f} s, stock {theirs:.2f} s, {theirs / ours:.1f}x; r with "
        f"{many} samples: mean {np.mean(agreement):.3f}, lowest {min(agreement):.3f}"
    )
