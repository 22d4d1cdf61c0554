"""Known answers, however they were spelt."""

import pandas as pd

SENTIMENT_SPELLINGS = {
    **dict.fromkeys(["negative", "neg"], "negative"),
    **dict.fromkeys(["neutral", "neu", "neut", "ntl"], "neutral"),
    **dict.fromkeys(["positive", "pos"], "positive"),
}


def tidy_labels(cells: pd.Series) -> pd.Series:
    """One spelling for labels that differ in case or spacing, or shorten a sentiment."""
    spelt = cells.str.normalize("NFKC").str.split().str.join(" ").str.removesuffix(".")
    folded = spelt.str.casefold()
    commonest = spelt.groupby(folded).agg(lambda spellings: spellings.value_counts().index[0])
    return folded.map({**commonest.to_dict(), **SENTIMENT_SPELLINGS})


def star_values(cells: pd.Series) -> pd.Series:
    """The number in "4", "4,0", "4 stars", "4/5" or "★★★★☆"; missing elsewhere."""
    number = cells.str.extract(r"(?i)^\s*(\d{1,2}(?:[.,]\d+)?)\s*(?:$|/|star|out of|[-★])")[0]
    drawn = cells.str.count("[★⭐]").where(lambda count: count > 0)
    return pd.to_numeric(number.str.replace(",", "."), errors="coerce").fillna(drawn)
