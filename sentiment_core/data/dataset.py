"""A table's labelled rows, checked and split, ready to train on."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from sentiment_core.data.cleaning import DEFAULT_STEPS
from sentiment_core.data.labels import LabelPlan, middle_ratings, star_values
from sentiment_core.data.splits import PARTS, Rows, check_seed, deal, given_split, linked_rows
from sentiment_core.data.table import Table, find_column
from sentiment_core.errors import LensError
from sentiment_core.text import MAX_TEXT_CHARACTERS, fingerprints
from sentiment_core.wording import counted

FEWEST_ROWS, MOST_LABELS = 20, 100
CROSS_VALIDATE_BELOW = 2_500  # rows; a seventh of fewer is too little to judge by


@dataclass(frozen=True)
class Preparation:
    """The user's choices about a file, which the Data page shows and training follows."""

    labels: LabelPlan = field(default_factory=LabelPlan)
    cleaning: tuple[str, ...] = DEFAULT_STEPS
    group_column: str | None = None  # rows that share its value stay on one side


@dataclass(frozen=True, eq=False)
class Dataset:
    texts: list[str]
    positions: Rows  # each text's row in the table
    marks: Rows  # each text's fingerprint
    groups: Rows  # rows with the same number stay on one side of any split
    truth: Rows
    labels: list[str]
    cleaning: tuple[str, ...]
    train: Rows
    validation: Rows  # in mixed order, so that the first few are a fair sample
    test: Rows
    # For quick models: rows to hold out in turn, and then the rows of the final fit.
    folds: list[Rows]
    final: Rows
    notes: list[str]

    def texts_of(self, rows: Rows) -> list[str]:
        return [self.texts[row] for row in rows]


def classes_of(table: Table, plan: LabelPlan) -> pd.Series:
    """Each row's class; blank where it has none."""
    if table.label_column is None or table.label_column == table.text_column:
        raise LensError(
            "No column of labels was found. Choose the one that holds each row's right answer."
        )
    return plan.apply(table.frame[table.label_column], table.label_column == table.rating_column)


def stars_note(table: Table, plan: LabelPlan) -> str:
    if (
        table.label_column is None
        or table.label_column != table.rating_column
        or plan.stars == "keep"
    ):
        return ""
    low, high = middle_ratings(star_values(table.frame[table.label_column]))
    middle = "neutral" if plan.stars == "three" else "left out"
    between = f"{low} is" if low == high else f"{low} to {high} are"
    return f"Ratings below {low} are negative, above {high} positive, and {between} {middle}."


@dataclass(frozen=True, eq=False)
class Labelled:
    """The rows that have both a text and a label."""

    texts: list[str]
    positions: Rows
    marks: Rows
    truth: Rows
    labels: list[str]
    sides: np.ndarray | None  # from the file's own split column
    notes: list[str]

    def groups(self, table: Table, column: str | None) -> Rows:
        """Rows that must stay on one side: repeats, and those that share a value in `column`."""
        keys: list[list[object]] = [self.marks.tolist()]
        if column:
            cells = table.frame[find_column(table.frame, column)].iloc[self.positions]
            keys.append([cell.strip().casefold() or row for row, cell in cells.items()])
        return linked_rows(*keys)


def labelled_rows(table: Table, plan: LabelPlan) -> Labelled:
    classes, texts = classes_of(table, plan), table.frame[table.text_column]
    sides = given_split(table.frame)
    usable = (classes != "") & texts.str.strip().str.len().between(1, MAX_TEXT_CHARACTERS)
    usable &= True if sides is None else sides != ""
    notes = [note for note in [stars_note(table, plan)] if note]
    if not usable.all():
        no_side = "" if sides is None else ", or blank under split"
        left_out = counted(int((~usable).sum()), "row")
        notes.append(f"Left out: {left_out} with no label or no usable text{no_side}.")
    truth, labels = pd.factorize(classes[usable], sort=True)
    return Labelled(
        texts[usable].tolist(),
        np.flatnonzero(usable),
        np.array(fingerprints(texts[usable]), dtype=np.intp),
        truth,
        labels.tolist(),
        None if sides is None else sides[usable].to_numpy(str),
        notes,
    )


def prepare(table: Table, preparation: Preparation, seed: int = 0) -> Dataset:
    check_seed(seed)
    rows = labelled_rows(table, preparation.labels)
    truth, labels, notes = rows.truth, rows.labels, list(rows.notes)
    if reason := why_untrainable(len(np.unique(rows.marks)), labels):
        raise LensError(reason)
    side = np.full(len(truth), "train") if rows.sides is None else rows.sides
    if rows.sides is not None:
        notes.append('Following the file\'s "split" column.')
    elif preparation.group_column:
        notes.append(f'Rows with the same "{preparation.group_column}" are kept on one side.')
    groups = rows.groups(table, preparation.group_column)
    train, validation, test, folds = _split(truth, groups, side, seed)
    if min(len(validation), len(test)) == 0 or len(np.unique(truth[train])) < 2:
        raise LensError(
            "The rows cannot be split so that there are two labels to learn from and some rows "
            "to check with. Add rows, or group them by a column with more different values."
        )
    if unlearnt := [labels[label] for label in np.setdiff1d(truth, truth[train])]:
        notes.append(f"No training row has the label {', '.join(unlearnt[:5])}.")
    # Validation rows that the user set aside are never learnt from.
    final = train if (side == "validation").any() else np.union1d(train, validation)
    if len(final) >= CROSS_VALIDATE_BELOW or len(final) == len(train):
        folds = [validation]
    return Dataset(
        rows.texts, rows.positions, rows.marks, groups, truth, labels,
        tuple(preparation.cleaning), train, validation, test, folds, final, notes,
    )  # fmt: skip


def why_untrainable(distinct_texts: int, labels: list[str]) -> str:
    """Empty where there is enough to train on."""
    if len(labels) == 1:
        return f'Every row has the same label, "{labels[0]}". A model needs at least two.'
    if distinct_texts < FEWEST_ROWS:
        return (
            f"There are too few rows: {counted(distinct_texts, 'different text')} with a label. "
            f"Training needs at least {FEWEST_ROWS}, and a few hundred to be useful."
        )
    if len(labels) > MOST_LABELS:
        return (
            f"There are {len(labels):,} different labels, and the most is {MOST_LABELS}. "
            "Choose another column, or merge labels."
        )
    return ""


def _split(
    truth: Rows, groups: Rows, side: np.ndarray, seed: int
) -> tuple[Rows, Rows, Rows, list[Rows]]:
    """Whichever of test and validation the file does not give is taken from its training rows."""
    pool = np.flatnonzero(side == "train")
    if not len(pool):
        raise LensError('No labelled row has "train" in the split column. Mark some.')
    count = max(3, min(PARTS, len(np.unique(groups[pool]))))
    dealt = deal(truth[pool], groups[pool], count, seed)
    parts = [pool[dealt == part] for part in range(count)]
    test = np.flatnonzero(side == "test") if (side == "test").any() else parts.pop(0)
    folds = [part for part in parts if len(part)]
    given = side == "validation"
    validation = np.flatnonzero(given) if given.any() else parts.pop(0)
    mixed = np.random.default_rng(seed).permutation(validation)
    return np.sort(np.concatenate(parts)), mixed, test, folds
