"""The starters, and VADER, on the test splits and on the sample."""

import numpy as np
from common import corpus
from sklearn.metrics import f1_score, recall_score
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from sentiment_core import load_model, read_table
from sentiment_core.evaluation.calibration import calibration_error
from sentiment_core.files import ASSETS
from sentiment_core.models.starters import STARTERS

sets = {name: corpus(name, "test") for name in ("tweets", "dynasent")}
sets["sample"] = read_table(ASSETS / "sample.csv").frame.rename(columns={"comment": "text"})
vader = SentimentIntensityAnalyzer()
print("| model | rows | accuracy | macro recall | macro F1 | calibration error |")
for name in (*STARTERS, "VADER"):
    for title, rows in sets.items():
        truth = rows["label"].map({"negative": 0, "neutral": 1, "positive": 2}).to_numpy()
        if name == "VADER":
            valence = [vader.polarity_scores(text)["compound"] for text in rows["text"]]
            answers, error = np.digitize(valence, [-0.05, 0.05]), ""
        else:
            probabilities = load_model(name).predict_proba(rows["text"])
            answers = probabilities.argmax(axis=1)
            error = f"{calibration_error(probabilities, truth):.3f}"
        scores = [(answers == truth).mean()]
        scores += [measure(truth, answers, average="macro") for measure in (recall_score, f1_score)]
        print(f"| {name} | {title} | {' | '.join(f'{100 * s:.1f}' for s in scores)} | {error} |")
