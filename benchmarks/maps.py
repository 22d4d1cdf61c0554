"""UMAP and t-SNE on 10,000 vectors, against the stock calls; and UMAP in a new process."""

import subprocess
import sys
import tempfile
import warnings

import numpy as np
from common import announce_hardware, corpus, timed
from sklearn.manifold import TSNE, trustworthiness
from umap import UMAP

from sentiment_core import project
from sentiment_core.models import DEFAULT_ENCODER
from sentiment_core.workflows.atlas import meanings

warnings.simplefilter("ignore")
announce_hardware()
texts = corpus("tweets", "test")["text"].drop_duplicates()[:10_000].tolist()
vectors = meanings(DEFAULT_ENCODER, texts)
project(vectors[:500])
UMAP().fit(vectors[:4500])  # enough rows to compile its approximate search
for method, stock in (("umap", UMAP()), ("tsne", TSNE())):
    runs = [
        timed(lambda m=method: project(vectors, m)),
        timed(lambda s=stock: s.fit_transform(vectors)),
    ]
    (ours, theirs), kept = (run[0] for run in runs), [trustworthiness(vectors, p) for _, p in runs]
    print(
        f"{method}: ours {ours:.1f} s, stock {theirs:.1f} s, {theirs / ours:.1f}x; "
        f"trustworthiness {kept[0]:.3f} against {kept[1]:.3f}",
        flush=True,
    )

with tempfile.TemporaryDirectory() as folder:
    np.save(path := f"{folder}/vectors.npy", vectors)
    calls = (
        "from sentiment_core import project as f",
        "import umap; f = umap.UMAP().fit_transform",
    )
    ours, theirs = (
        timed(lambda c=code: subprocess.run([sys.executable, "-W", "ignore", "-c", c], check=True))[
            0
        ]
        for code in (f"{call}; import numpy; f(numpy.load({path!r}))" for call in calls)
    )
print(f"UMAP in a new process: ours {ours:.1f} s, stock {theirs:.1f} s, {theirs / ours:.1f}x")
