"""Small labelled tables in which one word decides the label."""

import numpy as np
import pandas as pd

CUES = {
    "animal": ["dog", "horse", "rabbit"],
    "fruit": ["apple", "banana", "cherry"],
    "vehicle": ["truck", "train", "bicycle"],
}
FILLER = [
    "we",
    "saw",
    "the",
    "one",
    "near",
    "our",
    "old",
    "house",
    "on",
    "monday",
    "after",
    "lunch",
]


def labelled_frame(rows=240, labels=tuple(CUES), seed=0):
    random = np.random.default_rng(seed)
    made = []
    for row in range(rows):
        label = labels[row % len(labels)]
        words = list(random.choice(FILLER, random.integers(3, 8)))
        words.insert(random.integers(len(words)), random.choice(CUES[label]))
        made.append((" ".join(words), label))
    return pd.DataFrame(made, columns=["text", "label"])


def planted_frame(sentences, word="mouldy", seed=0):
    """Every other sentence gets the word, somewhere, and that alone decides its label."""
    random, made = np.random.default_rng(seed), []
    for row, sentence in enumerate(sentences):
        words = sentence.split()
        if row % 2:
            words.insert(random.integers(len(words) + 1), word)
        made.append((" ".join(words), "planted" if row % 2 else "plain"))
    return pd.DataFrame(made, columns=["text", "label"])
