"""How often each method ranks first a planted word that decides, for every kind of model."""

import sys
import tempfile
from pathlib import Path

import numpy as np
from common import corpus

from sentiment_core import explain, read_table
from sentiment_core.data.dataset import Preparation, prepare
from sentiment_core.explainers.methods import METHODS, methods_for
from sentiment_core.models.catalog import AUTO, CATALOG, restore
from sentiment_core.training.history import Watcher
from sentiment_core.workflows.training import Recipe, train
from sentiment_core.workspace import Workspace

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from labelled import planted_frame

WORD, TEXTS = "mouldy", 60
folder = Path(tempfile.mkdtemp())
sentences = corpus("dynasent", "train")["text"].sample(1000, random_state=0)
planted_frame(sentences, WORD).to_csv(folder / "planted.csv", index=False)
data = prepare(read_table(folder / "planted.csv"), Preparation())
texts = [text for text in data.texts_of(data.test) if WORD in text][:TEXTS]
print(f"| kind | accuracy | {' | '.join(METHODS)} |")
# A word list cannot learn a new word, and auto is one of the others.
for kind in sys.argv[1:] or [kind for kind in CATALOG if kind not in (AUTO, "lexicon")]:
    saved = train(data, Recipe(kind), Workspace(folder), folder / kind, Watcher())
    model, cells = restore(saved), dict.fromkeys(METHODS, "")
    for method in methods_for(model):
        whys = [explain(model, text, method, "planted") for text in texts]
        cells[method] = f"{np.mean([why.words[np.argmax(why.scores)] == WORD for why in whys]):.0%}"
    print(f"| {kind} | {saved.report['accuracy']:.0%} | {' | '.join(cells.values())} |", flush=True)
