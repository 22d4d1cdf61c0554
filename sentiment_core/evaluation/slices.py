"""Kinds of text on which a model may do worse than usual."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
import regex
from scipy.stats import hypergeom

from sentiment_core.data.language import is_foreign, languages_of, mostly_english
from sentiment_core.evaluation.metrics import interval
from sentiment_core.evaluation.significance import LEVEL, holm
from sentiment_core.text import CONTRAST, EMOJI, EMOTICON, LINK, NEGATION, word_texts

Slices = dict[str, np.ndarray]
EVERY_ROW = "All rows"
_PATTERNS = {
    "With negation (not, never…)": NEGATION,
    "With contrast (but, though…)": CONTRAST,
    "Questions": r"[?\uff1f\u061f]",
    "With emoji": f"{EMOJI}|{EMOTICON}",
}


def by_kind_of_text(texts: pd.Series) -> Slices:
    plain = [regex.sub(LINK, " ", text) for text in texts]
    slices = {
        title: np.array([bool(search(text)) for text in plain])
        for title, pattern in _PATTERNS.items()
        for search in [regex.compile(pattern).search]
    }
    sample = plain[:: len(plain) // 400 + 1]
    main = ["en"] if mostly_english(sample) else languages_of(sample, least_share=0.3)
    return {**slices, "In another language": np.array([is_foreign(t, main) for t in plain])}


def by_length(texts: pd.Series) -> Slices:
    """About a quarter of the rows in each band."""
    words = np.array([len(word_texts(text)) for text in texts])
    ends = np.unique(np.quantile(words, [0.25, 0.5, 0.75, 1], method="lower"))
    starts = [words.min(), *(ends[:-1] + 1)]
    return {
        f"{start:,} to {end:,} words" if end > start else f"{end:,} word{'s' * int(end != 1)}": (
            (words >= start) & (words <= end)
        )
        for start, end in zip(starts, ends, strict=True)
    }


def by_column(cells: pd.Series, most: int = 30) -> Slices:
    """The commonest values, in any letter case; or, of many different numbers, five ranges."""
    values = cells.str.strip().replace("", "(blank)")
    numbers = pd.to_numeric(values, errors="coerce")
    if numbers.nunique() > most and numbers.notna().mean() > 0.9:
        bands = numbers.groupby(pd.qcut(numbers, 5, duplicates="drop"), observed=True)
        return {
            f"{band.min():g} to {band.max():g}": numbers.between(band.min(), band.max()).to_numpy()
            for _, band in bands
        }
    folded = values.str.casefold()
    common = folded.value_counts().index[:most]
    slices = {values[folded == value].iloc[0]: (folded == value).to_numpy() for value in common}
    rest = ~folded.isin(common).to_numpy()
    return {**slices, "(all other values)": rest} if rest.any() else slices


def accuracy_by(slices: Slices, right: Mapping[str, np.ndarray]) -> pd.DataFrame:
    """One line for each slice and model. A slice with no rows is left out."""
    lines = [
        (title, int(rows.sum()), model, share, *interval(share, int(rows.sum())))
        for title, rows in slices.items()
        if rows.any()
        for model, hits in right.items()
        for share in [float(hits[rows].mean())]
    ]
    return pd.DataFrame(lines, columns=["Texts", "Rows", "Model", "Accuracy", "Low", "High"])


def clearly_worse(lines: pd.DataFrame) -> pd.DataFrame:
    """By Fisher's exact test against the other rows, corrected for the number of lines."""
    whole = lines[lines["Texts"] == EVERY_ROW].set_index("Model").loc[lines["Model"]]
    right, all_right = (
        (each["Accuracy"] * each["Rows"]).round().to_numpy() for each in (lines, whole)
    )
    chances = hypergeom.cdf(right, whole["Rows"].to_numpy(), all_right, lines["Rows"].to_numpy())
    return lines[np.array(holm(chances)) < LEVEL].sort_values("Accuracy")
