"""The starters, and VADER, on the test splits and on the sample. Names choose among them."""

import sys
from functools import partial

import numpy as np
from common import corpora, corpus
from sklearn.metrics import f1_score, recall_score
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from sentiment_core import load_model, read_table
from sentiment_core.evaluation.calibration import calibration_error
from sentiment_core.files import ASSETS
from sentiment_core.models.starters import STARTERS
from sentiment_core.starters.material import LABELS
from sentiment_core.starters.specialists import ekman_rows, irony_rows

test = partial(corpus, split="test")
ENGLISH = {
    "tweets": test("tweets"),
    **dict(list(test("dynasent").groupby("source"))),
    "sample": read_table(ASSETS / "sample.csv").frame.rename(columns={"comment": "text"}),
}
OTHERS = {
    "sentiment-multilingual": {"tweets_multilingual": test("tweets_multilingual")},
    "emotion": {"goemotions": ekman_rows(corpora(), "test")},
    "sarcasm": {"irony": irony_rows(corpora(), "test"), "sarcasm": test("sarcasm")},
}
vader = SentimentIntensityAnalyzer()
print("| model | rows | accuracy | macro recall | macro F1 | calibration error |")
for name in sys.argv[1:] or (*STARTERS, "VADER"):
    for title, rows in OTHERS.get(name, ENGLISH).items():
        labels = LABELS if name == "VADER" else load_model(name).labels
        truth = rows["label"].map(labels.index).to_numpy()
        if name == "VADER":
            valence = [vader.polarity_scores(text)["compound"] for text in rows["text"]]
            answers, error = np.digitize(valence, [-0.05, 0.05]), ""
        else:
            probabilities = load_model(name).predict_proba(rows["text"])
            answers = probabilities.argmax(axis=1)
            error = f"{calibration_error(probabilities, truth):.3f}"
        scores = [(answers == truth).mean()]
        scores += [measure(truth, answers, average="macro") for measure in (recall_score, f1_score)]
        cells = " | ".join(f"{100 * score:.1f}" for score in scores)
        print(f"| `{name}` | `{title}` ({len(rows):,}) | {cells} | {error} |", flush=True)
        for part in {"language", "label"} & set(rows) if name in OTHERS else ():
            right = rows.assign(right=100 * (answers == truth)).groupby(part)["right"].mean()
            print(f"accuracy by {part}:", right.round().to_dict())
