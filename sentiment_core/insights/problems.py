"""What in a labelled file will hurt a model, in plain sentences."""

import pandas as pd
import regex

from sentiment_core.insights.terms import TermCounts
from sentiment_core.wording import counted, listed, percent, quoted

_TINY, _LOPSIDED, _FEW_ROWS = 20, 10, 200


def find_problems(
    texts: pd.Series, classes: pd.Series, marks: pd.Series, terms: TermCounts
) -> list[str]:
    """`classes` is blank where a row has no label; `marks` fingerprints the rows that have both."""
    blank = texts.str.strip() == ""
    rows = pd.DataFrame({"text": texts, "label": classes}).loc[marks.index]
    unlabelled = int((~blank & (classes == "")).sum())
    gaps = [
        f"{counted(n, 'row')} with no {what}"
        for n, what in [(int(blank.sum()), "text"), (unlabelled, "label in use")]
        if n
    ]
    found = [*_repeats(rows, marks), *_sizes(rows["label"].value_counts()), *_leaks(rows, terms)]
    return [*found, f"Training leaves out {listed(gaps)}."] if gaps else found


def _repeats(rows: pd.DataFrame, marks: pd.Series) -> list[str]:
    found = []
    clashing = rows["label"].groupby(marks).transform("nunique") > 1
    if clashes := marks[clashing].nunique():
        example = rows[marks == marks[clashing].iloc[0]]
        found.append(
            f"The same words have different labels in {counted(clashes, 'case')}: "
            f"{quoted(example['text'].iloc[0])} is {listed(list(example['label'].unique()[:4]))}. "
            "No model can get all of these right, so settle on one label for each."
        )
    if repeats := int(marks.duplicated().sum()):
        example = rows["text"][marks == marks.mode()[0]].iloc[0]
        found.append(
            f"An earlier text is repeated in {counted(repeats, 'row')}, most often "
            f"{quoted(example)}. Each copy counts in training, so these texts weigh more "
            "than others."
        )
    return found


def _sizes(counts: pd.Series) -> list[str]:
    found = []
    if counts.sum() < _FEW_ROWS:
        found.append(
            f"With only {counted(counts.sum(), 'labelled row')}, a model learns little, "
            "and its test score is rough."
        )
    if len(tiny := counts[counts < _TINY]):
        named = [f"{quoted(label)} ({count})" for label, count in tiny.tail(4).items()]
        more = [f"{len(tiny) - 4} more"] if len(tiny) > 4 else []
        found.append(
            f"There are too few rows to learn {listed([*named, *more])} well. "
            f"Add rows, at least {_TINY} a label, or merge labels."
        )
    elif len(counts) and counts.iloc[0] > _LOPSIDED * counts.iloc[-1]:
        found.append(
            f"{quoted(counts.index[0])} has {counts.iloc[0] // counts.iloc[-1]} times the rows of "
            f"{quoted(counts.index[-1])}. A model can look accurate while missing the rare label, "
            "so check each label's own score."
        )
    return found


def _leaks(rows: pd.DataFrame, terms: TermCounts) -> list[str]:
    """A label's own name in its texts, or any term that all but gives the label away."""
    found, sample = [], rows.iloc[:: len(rows) // 5000 + 1]
    for label in terms.sizes.index[terms.sizes >= 5] if len(terms.sizes) > 1 else []:
        own = sample["label"] == label
        pattern = regex.compile(rf"(?i)(?<!\w){regex.escape(label)}(?!\w)")
        named = sample["text"].map(lambda text, found=pattern.search: bool(found(text)))
        suspects = [(label, named[own].mean(), named[~own].mean(), 0.1)]
        # With many labels, each has a topic word of its own, and that is no leak.
        if len(terms.sizes) <= 10:
            strongest = terms.distinctive(label, 1)
            suspects += [(term, row.here, row.elsewhere, 0.6) for term, row in strongest.iterrows()]
        for term, here, elsewhere, least in suspects:
            if here >= least and here > 10 * elsewhere:
                found.append(
                    f"{quoted(term)} is in {percent(here)} of the {quoted(label)} texts and "
                    f"{percent(elsewhere)} of the rest. If the label has leaked into the text, a "
                    "model will learn only that, and fail on new comments."
                )
                break
    return found[:5]


def repeated_rows(marks: pd.Series) -> pd.Index:
    """Every row whose text stands more than once, with its copies beside it."""
    return marks[marks.duplicated(keep=False)].sort_values(kind="stable").index
