"""Themes against banking77's intents, and how time and memory grow with the rows."""

import os
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

import pandas as pd
from common import announce_hardware, corpus, timed
from sklearn.cluster import HDBSCAN
from sklearn.metrics import adjusted_mutual_info_score
from umap import UMAP

from sentiment_core.maps.grouping import COUNTS
from sentiment_core.models import DEFAULT_ENCODER
from sentiment_core.workflows.atlas import meanings

warnings.simplefilter("ignore")
announce_hardware()
folder = Path(tempfile.mkdtemp())


def themes_of(texts, *options):
    """The command's theme column, its seconds, and its peak memory in GB."""
    texts.to_frame("text").to_parquet(folder / "in.parquet", index=False)
    command = [sys.executable, "-m", "sentiment_core", "themes", "in.parquet", "-o", "out.parquet"]
    process = subprocess.Popen([*command, *options], cwd=folder, stderr=subprocess.DEVNULL)
    seconds, (_, status, usage) = timed(lambda: os.wait4(process.pid, 0))
    assert status == 0
    return pd.read_parquet(folder / "out.parquet")["theme"], seconds, usage.ru_maxrss / 1e6


rows = corpus("banking77", "test")
layout = UMAP(15, 5, min_dist=0, metric="cosine", random_state=0)
recipe = HDBSCAN(10).fit_predict(
    layout.fit_transform(meanings(DEFAULT_ENCODER, rows["text"].tolist()))
)
ours = themes_of(rows["text"], "--count", str(COUNTS[-1]))[0]
for name, found in (("ours", ours), ("BERTopic's recipe", recipe)):
    print(f"{name}: AMI {adjusted_mutual_info_score(rows['label'], found):.3f}", flush=True)

sources = [corpus(name, "train")["text"] for name in ("tweets", "goemotions", "sarcasm")]
mixed = pd.concat(sources).drop_duplicates().sample(frac=1, random_state=0)
for count in (10_000, 100_000):
    found, seconds, memory = themes_of(mixed[:count])
    print(f"{count:,} rows: {seconds:.0f} s, {memory:.1f} GB, {(found == '').mean():.0%} unthemed")
