"""What a scored file says, in numbers and in sentences."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sentiment_core.data.excel import Lines
from sentiment_core.data.labels import star_values, tidy_labels
from sentiment_core.data.table import Table
from sentiment_core.insights.periods import UNITS, usual_unit
from sentiment_core.models.classifier import UNSURE_BELOW
from sentiment_core.models.store import Marks
from sentiment_core.text import MAX_TEXT_CHARACTERS, fingerprints
from sentiment_core.wording import counted, listed, percent
from sentiment_core.workflows.scoring import BLANK, FOREIGN, TOO_LONG

_LEFT_OUT = {
    BLANK: "blank",
    FOREIGN: "in a language that this model cannot read",
    TOO_LONG: f"over {MAX_TEXT_CHARACTERS:,} characters long",
}


@dataclass(frozen=True)
class Summary:
    counts: dict[str, int]  # in the model's order of labels
    unsure: int
    left_out: dict[str, int]

    def __add__(self, other: Summary) -> Summary:
        counts = {label: self.counts.get(label, 0) + n for label, n in other.counts.items()}
        left_out = Counter(self.left_out) + Counter(other.left_out)
        return Summary(counts, self.unsure + other.unsure, dict(left_out))

    @property
    def scored(self) -> int:
        return sum(self.counts.values())

    @property
    def headline(self) -> str:
        if not self.scored:
            return "No comment could be scored."
        commonest = sorted(self.counts, key=lambda label: -self.counts[label])[:4]
        shares = [f"{percent(self.counts[label] / self.scored)} {label}" for label in commonest]
        return f"Of {counted(self.scored, 'comment')}: {listed(shares)}."

    @property
    def caveats(self) -> str:
        sentences = []
        if self.unsure:
            share = percent(self.unsure / self.scored)
            sentences.append(f"The model is unsure of {self.unsure:,} ({share}).")
        if self.left_out:
            reasons = [f"{count:,} {_LEFT_OUT[note]}" for note, count in self.left_out.items()]
            sentences.append(f"Not counted: {listed(reasons)}.")
        return " ".join(sentences)


def labels_of(answers: pd.DataFrame) -> list[str]:
    return [name.removeprefix("p_") for name in answers.columns if name.startswith("p_")]


def summarise(answers: pd.DataFrame) -> Summary:
    counts, notes = answers["prediction"].value_counts(), answers["note"].value_counts()
    return Summary(
        counts={label: int(counts.get(label, 0)) for label in labels_of(answers)},
        unsure=int((answers["confidence"] < UNSURE_BELOW).sum()),
        left_out={note: int(notes[note]) for note in _LEFT_OUT if note in notes},
    )


def counts_by(groups: pd.Series, answers: pd.DataFrame) -> pd.DataFrame:
    """One row a group, one column a label. `groups` repeats for each scored column."""
    repeated = pd.concat([groups] * (len(answers) // len(groups)), ignore_index=True)
    scored = answers["prediction"] != ""
    counts = answers[scored].groupby([repeated[scored], "prediction"], observed=True).size()
    return counts.unstack(fill_value=0).reindex(columns=labels_of(answers), fill_value=0)


def counts_by_question(columns: Sequence[str], answers: pd.DataFrame) -> pd.DataFrame:
    codes = np.repeat(range(len(columns)), len(answers) // len(columns))
    return counts_by(pd.Series(pd.Categorical.from_codes(codes, pd.Index(columns))), answers)


def counts_by_stars(table: Table, answers: pd.DataFrame) -> pd.DataFrame:
    return counts_by(star_values(table.frame[table.rating_column]).round(), answers)


def counts_by_period(table: Table, answers: pd.DataFrame) -> tuple[str, pd.DataFrame]:
    dates = table.dates()
    unit = usual_unit(dates)
    return unit, counts_by(dates.dt.to_period(UNITS[unit]).dt.start_time, answers)


def summary_lines(found: Summary, model: str) -> Lines:
    """For the summary sheet of a workbook."""
    lines: Lines = [[found.headline], [f"Scored by the model “{model}”. {found.caveats}"], []]
    lines += [["Answer", "Comments", "Share"]]
    lines += [[label, n, n / max(found.scored, 1)] for label, n in found.counts.items()]
    return lines


def summary_with_themes(answers: pd.DataFrame, model: str, themes: pd.DataFrame | None) -> Lines:
    lines = summary_lines(summarise(answers), model)
    if themes is not None:
        counts = counts_by(themes["theme"], answers[: len(themes)]).drop("", errors="ignore")
        sizes = counts.sum(axis=1).sort_values(ascending=False, kind="stable")
        lines += [[], ["Theme", "Comments", *counts.columns]]
        lines += [
            [str(name), size, *counts.loc[str(name)].tolist()] for name, size in sizes.items()
        ]
    return lines


def agreement(table: Table, answers: pd.DataFrame, seen: Marks) -> str:
    """How often the model matches the file's own labels, on rows that it did not learn from."""
    if table.label_column is None or len(answers) != len(table.frame):
        return ""
    known = tidy_labels(table.frame[table.label_column]).str.casefold()
    predicted = answers["prediction"].str.casefold()
    comparable = known.isin([label.casefold() for label in labels_of(answers)]) & (predicted != "")
    learnt = np.isin(fingerprints(table.frame[table.text_column][comparable]), seen)
    agreed = (known == predicted)[comparable][~learnt]
    if agreed.empty:
        return ""
    aside = f", leaving out {learnt.sum():,} that the model learnt from" if learnt.any() else ""
    return (
        f"The answers agree with the column “{table.label_column}” on "
        f"{percent(agreed.mean())} of {counted(len(agreed), 'row')}{aside}."
    )
