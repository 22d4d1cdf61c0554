"""Faithfulness and time of every method, on 100 dynasent test rows."""

from dataclasses import replace
from itertools import product

import numpy as np
import shap
from common import announce_hardware, corpus, stock_pipeline, timed
from scipy.special import comb

from sentiment_core import explain, load_model
from sentiment_core.explainers.faithfulness import faithfulness
from sentiment_core.explainers.key_words import quick_scores
from sentiment_core.explainers.methods import methods_for
from sentiment_core.explainers.perturbation import Perturber
from sentiment_core.models.starters import PAPERS_NETWORKS
from sentiment_core.text import split_words
from sentiment_core.workflows.key_words import key_words

announce_hardware()
every_text = corpus("dynasent", "test")["text"].sample(frac=1, random_state=0).tolist()
texts = every_text[:100]


def report(name, method, model, whys, seconds):
    checks = [faithfulness(model, why) for why in whys]
    means = np.mean(
        [(c.comprehensiveness, c.curve[0] - c.without_random, c.sufficiency) for c in checks],
        axis=0,
    )
    errors = [abs(e) for why in whys if (e := why.details.completeness_error) is not None]
    more = f" completeness error {np.mean(errors):.3f}, at most {max(errors):.3f}" if errors else ""
    cells = " | ".join(f"{mean:.3f}" for mean in [*means, seconds / len(whys)])
    print(f"| {name} | {method} | {cells} |{more}", flush=True)


def by_stock_shap(explainer, why):
    """Its tokens' values, added up into our words."""
    found = explainer([why.text], silent=True)[0]
    scores, position = np.zeros(len(why.spans)), 0
    for token, value in zip(found.data, found[:, why.label].values, strict=True):
        position = why.text.index(token.strip(), position)
        scores += [value * bool(token and w.start <= position < w.end) for w in why.spans]
        position += len(token.strip())
    return replace(why, scores=scores.tolist())


def scoring_and_key_words(model):
    scoring, chances = timed(lambda: model.predict_proba(every_text[:1000]))
    answers = [model.labels[place] for place in chances.argmax(axis=1)]
    return scoring, timed(lambda: key_words(model, every_text[:1000], answers))[0]


print("| model | method | comprehensiveness | at random | sufficiency | seconds |")
for name in ("sentiment", "sentiment-offline", *PAPERS_NETWORKS):
    model = load_model(name)
    for method in reversed(methods_for(model)):
        explain(model, "Not timed", method)
        seconds, whys = timed(lambda m=model, how=method: [explain(m, t, how) for t in texts])
        report(name, method, model, whys, seconds)
    labels = np.array([model.labels.index(why.label) for why in whys])
    words = [why.spans for why in whys]
    seconds, scores = timed(lambda m=model, w=words, at=labels: quick_scores(m, texts, w, at))
    quick = [replace(why, scores=s.tolist()) for why, s in zip(whys, scores, strict=True)]
    report(name, "key words", model, quick, seconds)
    scoring, finding = np.median([scoring_and_key_words(model) for _ in range(3)], axis=0)
    print(
        f"1,000 rows: key words {finding:.2f} s, scoring {scoring:.2f} s, {finding / scoring:.1f}x"
    )
    if name == "sentiment":
        stock = shap.Explainer(stock_pipeline())
        stock(["Not timed"], silent=True)
        seconds, theirs = timed(lambda s=stock, ours=whys: [by_stock_shap(s, why) for why in ours])
        report(name, "shap.Explainer(pipeline)", model, theirs, seconds)

model = load_model("sentiment")
for count in (6, 8, 10):
    subsets = np.array(list(product([0, 1], repeat=count)))
    weights = (2 * subsets - 1) / (count * comb(count - 1, subsets.sum(1, keepdims=True) - subsets))
    agreement = []
    for text in [text for text in every_text if len(split_words(text)) == count][:15]:
        why = explain(model, text)
        values = Perturber.of(model, text).probabilities(subsets)[:, model.labels.index(why.label)]
        agreement.append(np.corrcoef(values @ weights, why.scores)[0, 1])
    print(f"SHAP against exact, {count} words: r {np.mean(agreement):.4f}, {min(agreement):.4f}")
