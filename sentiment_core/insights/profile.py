"""A first look at a table: its classes, its lengths, its words and its problems."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sentiment_core.data.cleaning import STEPS, clean, tidy
from sentiment_core.data.dataset import MOST_LABELS, classes_of, why_untrainable
from sentiment_core.data.dates import parse_dates
from sentiment_core.data.labels import LabelPlan
from sentiment_core.data.table import Table
from sentiment_core.errors import LensError
from sentiment_core.insights.problems import find_problems, repeated_rows
from sentiment_core.insights.terms import TermCounts
from sentiment_core.text import fingerprints, word_texts
from sentiment_core.wording import counted, percent

UNLABELLED = "comments"
_NO_LABELS = "To train a model, choose a column of labels below."
_SAMPLE_ROWS, _SAMPLE_CHARACTERS, _MOST_GROUPS = 20_000, 3_000_000, 15


@dataclass(frozen=True, eq=False)
class Profile:
    texts: pd.Series  # of the rows that have a text, and a label if the file has labels
    classes: pd.Series
    labelled: bool
    sample: pd.DataFrame  # `text`, `label` and `words`, of all those rows or a random part
    terms: TermCounts
    problems: list[str]
    blocker: str  # why no model can be trained on it; empty where one can
    repeated: pd.Index

    @property
    def counts(self) -> dict[str, int]:
        return dict(self.classes.value_counts().sort_index().items())

    @property
    def headline(self) -> str:
        counts, total = self.counts, len(self.texts)
        if not self.labelled:
            return f"{counted(total, 'comment')}, not counting blanks. There are no labels."
        largest = max(counts, key=lambda label: counts[label])
        return (
            f"{counted(total, 'labelled comment')} with {counted(len(counts), 'label')}. "
            f"The commonest is “{largest}” ({percent(counts[largest] / total)})."
        )


def profile(table: Table, plan: LabelPlan) -> Profile:
    texts, labelled = table.frame[table.text_column], table.label_column is not None
    classes = classes_of(table, plan) if labelled else pd.Series(UNLABELLED, index=texts.index)
    kept = (texts.str.strip() != "") & (classes != "")
    if not kept.any():
        raise LensError("No row has both a text and a label. Choose other columns.")
    if classes[kept].nunique() > 5 * MOST_LABELS:
        raise LensError(
            f'"{table.label_column}" has too many values to be labels. Choose another column.'
        )
    rows = pd.DataFrame({"text": texts, "label": classes})[kept]
    size = min(_SAMPLE_ROWS, int(_SAMPLE_CHARACTERS / rows["text"].str.len().mean()) + 1)
    sample = rows.sample(size, random_state=0) if len(rows) > size else rows
    sample = sample.assign(words=[len(word_texts(text)) for text in sample["text"]])
    once = sample.drop_duplicates(["text", "label"])  # or one repeated sentence fills a cloud
    terms = TermCounts.of(once["text"].tolist(), once["label"].tolist())
    marks = pd.Series(fingerprints(rows["text"]), index=rows.index)
    problems = find_problems(texts, classes, marks, terms) if labelled else []
    repeated, labels = repeated_rows(marks), list(rows["label"].unique())
    blocker = why_untrainable(marks.nunique(), labels) if labelled else _NO_LABELS
    return Profile(
        rows["text"], rows["label"], labelled, sample, terms, problems, blocker, repeated
    )


def length_bands(sample: pd.DataFrame) -> pd.DataFrame:
    """Rows by length and label. The last band takes in the longest few."""
    longest = max(1, int(sample["words"].quantile(0.99)))
    width = int(np.ceil(longest / 30))
    bands = sample["words"].clip(upper=longest) // width * width
    return pd.crosstab(bands, sample["label"])


def breakdown(table: Table, found: Profile, column: str) -> pd.DataFrame:
    """Rows by value and label: dates by month, many numbers in bands, rare values pooled."""
    cells = table.frame[column][found.texts.index].str.strip()
    numbers = pd.to_numeric(cells, errors="coerce").replace([np.inf, -np.inf], np.nan)
    if column == table.date_column:
        dates = parse_dates(cells, table.day_first)
        groups = dates.dt.strftime("%Y-%m" if dates.dt.year.nunique() <= 3 else "%Y")
    elif numbers.nunique() > _MOST_GROUPS and numbers.notna().sum() > 0.9 * (cells != "").sum():
        bands = numbers.groupby(pd.qcut(numbers, 6, duplicates="drop"), observed=True)
        ends = bands.transform("min"), bands.transform("max")
        groups = (
            ends[0].map("{:g}".format, na_action="ignore")
            + " to "
            + ends[1].map("{:g}".format, na_action="ignore")
        )
    else:
        common = cells.isin(cells.value_counts().index[:_MOST_GROUPS])
        groups = cells.where(common, "(all others)").mask(cells == "")
    counts = pd.crosstab(groups.fillna("(blank)"), found.classes)
    leading = pd.to_numeric(counts.index.str.split(" to ").str[0], errors="coerce")
    return counts.iloc[np.argsort(leading.to_numpy(float), kind="stable")]


def cleaning_effects(texts: pd.Series) -> dict[str, tuple[float, str, str]]:
    """For each step alone: the share of texts that it changes, and one of them before and after."""
    sample = [text[:2000] for text in texts.head(500)]
    plain, effects = list(map(tidy, sample)), {}
    for step in STEPS:
        changed = [
            pair for pair in zip(plain, clean(sample, [step]), strict=True) if pair[0] != pair[1]
        ]
        before, after = min(changed, key=lambda pair: abs(len(pair[0]) - 70), default=("", ""))
        effects[step] = len(changed) / len(sample), before, after
    return effects
