"""Comments that both praise and complain, found by scoring each clause."""

from pathlib import Path

import numpy as np
import pandas as pd

from sentiment_core.insights.clauses import clauses
from sentiment_core.insights.comments import NEGATIVE, POSITIVE
from sentiment_core.maps.themes import NO_THEME, ThemeSet
from sentiment_core.models.classifier import Classifier
from sentiment_core.workflows.atlas import Atlas
from sentiment_core.workflows.scoring import OnProgress, score_texts

_CLAUSE_FITS = 0.47  # a few words are a little like many themes
_SURE = 0.7  # a long comment has many clauses, and so many chances of one misread


def mixed_clauses(
    atlas: Atlas,
    answers: pd.Series,
    model: Classifier,
    on_progress: OnProgress = lambda share: None,
    checkpoint: Path | None = None,
) -> pd.DataFrame:
    """The opinions in each mixed text: its `text` in the atlas, `clause`, `answer` and `vector`."""
    has_poles = {NEGATIVE, POSITIVE} <= {label.lower() for label in model.labels}
    scored = np.unique(atlas.text_of_row[(answers != "").to_numpy() & (atlas.text_of_row >= 0)])
    cut = [
        (int(text), clause)
        for text, written in atlas.texts.iloc[scored if has_poles else []].items()
        if len(parts := clauses(written)) > 1
        for clause in parts
    ]
    found = pd.DataFrame(cut, columns=["text", "clause"]).astype({"text": int, "clause": str})
    judged = score_texts(
        found["clause"], model, lambda share: on_progress(0.85 * share), checkpoint
    )
    found["answer"] = judged["prediction"]
    is_polar = judged["prediction"].str.lower().isin([NEGATIVE, POSITIVE])
    found = found[is_polar & (judged["confidence"] >= _SURE)]
    found = found[found.groupby("text")["answer"].transform("nunique") > 1].reset_index(drop=True)
    subjects = atlas.noise.subjects(found["clause"].tolist())
    # A clause with no subject, such as "I love it", gets a vector that fits no theme.
    vectors = atlas.embed(subjects) * np.array([bool(each) for each in subjects])[:, None]
    return found.assign(vector=pd.Series(list(vectors.astype(np.float32)), dtype=object))


def clauses_by_row(mixed: pd.DataFrame, atlas: Atlas, themes: ThemeSet) -> pd.DataFrame:
    """A line for each opinion in each mixed row: `row`, `clause`, `answer` and `theme`."""
    names = np.array([*(theme.name for theme in themes.themes), ""], dtype=object)
    vectors = np.array(mixed["vector"].tolist(), np.float32).reshape(-1, atlas.vectors.shape[1])
    places = np.where(vectors.any(axis=1), themes.assign(vectors, floor=_CLAUSE_FITS), NO_THEME)
    themed = mixed.drop(columns="vector").assign(theme=pd.Series(names[places], dtype=str))
    rows = pd.DataFrame({"text": atlas.text_of_row}).rename_axis("row").reset_index()
    return rows.merge(themed, on="text").drop(columns="text")
