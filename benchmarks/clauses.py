"""Clauses against whole sentences, on SemEval-2014 restaurant sentences with opposed aspects.

Give the path of a CSV with the columns id, Sentence, polarity and from; and optionally a model.
"""

import sys

import numpy as np
import pandas as pd

from sentiment_core import load_model
from sentiment_core.insights.clauses import clauses


def clause_at(sentence, place):
    position, found = 0, sentence
    for clause in clauses(sentence):
        position = sentence.index(clause, position)
        found = clause if position <= place else found
        position += len(clause)
    return found


aspects = pd.read_csv(sys.argv[1]).query("polarity in ['negative', 'positive']")
aspects = aspects[aspects.groupby("id")["polarity"].transform("nunique") == 2]
parts = list(map(clause_at, aspects["Sentence"], aspects["from"], strict=True))
model = load_model(*sys.argv[2:])
for title, texts in (("whole sentence", aspects["Sentence"]), ("clause", parts)):
    answers = np.array(model.labels)[model.predict_proba(texts).argmax(axis=1)]
    print(f"{title}: {(answers == aspects['polarity']).mean():.1%} of {len(aspects)} aspects")
