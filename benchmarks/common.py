"""What the benchmarks share: the corpora, the clock, and the stock baseline."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from sentiment_core.data.corpora import read_corpus
from sentiment_core.sharing.owner import owner_link
from sentiment_core.workspace import Workspace

sys.path.append(str(Path(__file__).parents[1] / "tests"))
serving = import_module("serving")


def corpora():
    if "SENTIMENT_LENS_CORPORA" not in os.environ:
        sys.exit("Set SENTIMENT_LENS_CORPORA to the folder of corpora (see docs/models.md).")
    return Path(os.environ["SENTIMENT_LENS_CORPORA"])


def corpus(name, split):
    return read_corpus(corpora(), name, split)


def timed(work):
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


@contextmanager
def served(command, folder, **environment):
    """Run `python -m COMMAND PORT` with `folder` as its workspace, and give the owner's link."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    environment["SENTIMENT_LENS_HOME"] = folder
    with serving.served([sys.executable, "-m", *command], folder, environment, **quiet) as started:
        yield owner_link(started[0], Workspace(Path(folder).resolve()))


def announce_hardware():
    import torch

    from sentiment_core.models.hardware import best_hardware

    name = torch.cpu.get_capabilities().get("cpu_name")
    if torch.cuda.is_available():
        name = f"{torch.cuda.get_device_name()} and {name}"
    print(f"{name}, {torch.get_num_threads()} threads; ours runs on the {best_hardware()}")


def stock_pipeline():
    """`sentiment`'s own weights in a plain transformers model, with none of our engine."""
    from transformers import AutoModelForSequenceClassification, pipeline

    from sentiment_core.models.encoder import trained_transformer
    from sentiment_core.models.library import STARTERS_FOLDER
    from sentiment_core.models.store import open_model

    saved = open_model(STARTERS_FOLDER / "sentiment")
    merged = trained_transformer(saved.parts, 3)
    model = AutoModelForSequenceClassification.from_config(
        merged.model.config, attn_implementation="sdpa"
    )
    model.load_state_dict(merged.model.state_dict())
    model.config.id2label = dict(enumerate(saved.info.labels))
    model.config.label2id = {label: index for index, label in enumerate(saved.info.labels)}
    return pipeline("text-classification", model=model.eval(), tokenizer=merged.tokenizer)


def feedback_file(path, rows):
    """Distinct sentences from the corpora, with labels, stars, dates and shops."""
    import numpy as np
    import pandas as pd

    random = np.random.default_rng(0)
    reviews = corpus("imdb", "test")
    pool = reviews.assign(text=reviews["text"].str.split(r"(?<=[.!?]) |<br />")).explode("text")
    pool = pool[pool["text"].str.len().between(20, 120)].drop_duplicates("text")
    drawn = pool.iloc[random.permutation(rows) % len(pool)].reset_index(drop=True)
    again = drawn.groupby("text").cumcount()
    frame = pd.DataFrame(
        {
            "date": pd.Timestamp("2026-01-01")
            + pd.to_timedelta(random.integers(365, size=rows), "D"),
            "shop": random.choice(["North", "South", "East", "West"], rows),
            "stars": np.where(drawn["label"] == "positive", 4, 1) + random.integers(2, size=rows),
            "comment": drawn["text"] + (" #" + again.astype(str)).where(again > 0, ""),
            "label": drawn["label"],
        }
    )
    frame.to_csv(path, index=False)
    return Path(path)
