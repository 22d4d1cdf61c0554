"""Public benchmark corpora: one gzipped CSV each, with `text`, `label` and `split`."""

from pathlib import Path

import pandas as pd

from sentiment_core.errors import LensError


def read_corpus(folder: Path, name: str, split: str) -> pd.DataFrame:
    path = folder / f"{name}.csv.gz"
    if not path.is_file():
        raise LensError(f"There is no {path.name} in {folder}. See docs/models.md for the files.")
    rows = pd.read_csv(path, dtype=str, keep_default_na=False)
    return rows[rows["split"] == split].reset_index(drop=True)
