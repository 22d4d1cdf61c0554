"""Known answers, however they were spelt."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

SENTIMENT_SPELLINGS = {
    **dict.fromkeys(["negative", "neg"], "negative"),
    **dict.fromkeys(["neutral", "neu", "neut", "ntl"], "neutral"),
    **dict.fromkeys(["positive", "pos"], "positive"),
}
STAR_CLASSES = {
    "three": "Negative, neutral and positive",
    "two": "Negative and positive, leaving out the middle",
    "keep": "Each rating is its own class",
}


@dataclass(frozen=True)
class LabelPlan:
    """How a column's cells become classes."""

    stars: str = "three"  # one of STAR_CLASSES; used only where the labels are ratings
    short_forms: bool = True  # "pos" is "positive"
    merges: Mapping[str, str] = field(default_factory=dict)  # to "" leaves the rows out

    def apply(self, cells: pd.Series, are_ratings: bool) -> pd.Series:
        """Blank where a row has no label."""
        if are_ratings and self.stars != "keep":
            labels = _star_classes(star_values(cells), "neutral" if self.stars == "three" else "")
        else:
            labels = tidy_labels(cells, self.short_forms)
        return tidy_labels(labels.replace(dict(self.merges)), False) if self.merges else labels


def tidy_labels(cells: pd.Series, short_forms: bool = True) -> pd.Series:
    """One spelling for labels that differ in case or spacing, or shorten a sentiment."""
    codes, distinct = cells.factorize(use_na_sentinel=False)  # a column has few, however long
    spelt = pd.Series(distinct, dtype=str).str.normalize("NFKC").str.split().str.join(" ")
    spelt = (
        spelt.astype(str).str.removesuffix(".").str.replace(r"^(-?\d+)[.,]0+$", r"\1", regex=True)
    )
    folded = spelt.str.casefold()
    sizes = pd.Series(np.bincount(codes)).groupby([folded, spelt], sort=False).sum()
    commonest = dict(reversed(sizes.sort_values(ascending=False, kind="stable").index.tolist()))
    known = {a: b for a, b in SENTIMENT_SPELLINGS.items() if short_forms or a == b}
    return _spread(folded.map({**commonest, **known}), codes, cells)


def _spread(values: pd.Series, codes: np.ndarray, cells: pd.Series) -> pd.Series:
    return values.iloc[codes].set_axis(cells.index).rename(cells.name)


def star_values(cells: pd.Series) -> pd.Series:
    """The number in "4", "4,0", "4 stars", "4/5" or "★★★★☆"; missing elsewhere."""
    codes, distinct = cells.factorize(use_na_sentinel=False)
    spelt = pd.Series(distinct, dtype=str).str.normalize("NFKC")
    number = spelt.str.extract(r"(?i)^\s*(\d{1,2}(?:[.,]\d+)?)\s*(?:$|/|star|out of|[-★])")[0]
    drawn = spelt.str.count("[★⭐]").where(lambda count: count > 0)
    return _spread(
        pd.to_numeric(number.str.replace(",", "."), errors="coerce").fillna(drawn), codes, cells
    )


def middle_ratings(stars: pd.Series) -> tuple[float, float]:
    """The lowest and highest neutral rating, on a scale that ends at 3, 5, 7 or 10."""
    top = stars.quantile(0.99, interpolation="higher")  # one mistyped rating sets no scale
    return (2, 2) if top <= 3 else (3, 3) if top <= 5 else (4, 4) if top <= 7 else (5, 6)


def _star_classes(stars: pd.Series, middle: str) -> pd.Series:
    low, high = middle_ratings(stars)
    classes = np.select(
        [stars < low, stars > high, stars.notna()], ["negative", "positive", middle], ""
    )
    return pd.Series(classes, index=stars.index, dtype=str)
