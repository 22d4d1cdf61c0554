"""What training reaches on the test splits. Give any of: few, whole, neural."""

import sys
import tempfile
from pathlib import Path

import pandas as pd
from common import announce_hardware, corpus, timed

from sentiment_core import read_table
from sentiment_core.data.dataset import Preparation, prepare
from sentiment_core.training.history import Watcher
from sentiment_core.workflows.training import Recipe, train
from sentiment_core.workspace import Workspace

CORPORA = ("disaster", "sarcasm", "banking77")
NEURAL = ("fasttext", "lstm", "bilstm", "attention-lstm", "capsnet", "gnn", "transformer")
RUNS = {
    "few": [(name, 600, kind) for name in CORPORA for kind in ("svm", "auto")],
    "whole": [(name, None, kind) for name in CORPORA for kind in ("svm", "auto")],
    "neural": [("disaster", None, kind) for kind in NEURAL],
}


def trained(name, rows, kind):
    training = corpus(name, "train")
    training = training.sample(rows, random_state=0) if rows else training
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rows.csv")
        pd.concat([training, corpus(name, "test")]).to_csv(path, index=False)
        data = prepare(read_table(path), Preparation())
        return train(data, Recipe(kind), Workspace(Path(folder)), Path(folder, "work"), Watcher())


announce_hardware()
print("| corpus | training rows | kind | accuracy | macro F1 | seconds | kept |")
for run in (run for group in sys.argv[1:] or RUNS for run in RUNS[group]):
    seconds, model = timed(lambda run=run: trained(*run))
    report = model.report
    kept = report["members"] or [tried for tried in report["tried"] if tried["kept"]]
    print(
        f"| {run[0]} | {run[1] or 'all'} | {run[2]} | {100 * report['accuracy']:.1f} | "
        f"{100 * report['macro_f1']:.1f} | {seconds:.0f} | {', '.join(m['name'] for m in kept)} |",
        flush=True,
    )
