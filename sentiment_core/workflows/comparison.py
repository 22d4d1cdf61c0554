"""Several models' answers in the file's own labels, and what can be read from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from sentiment_core.data.labels import SENTIMENT_SPELLINGS
from sentiment_core.data.splits import Rows
from sentiment_core.errors import LensError
from sentiment_core.evaluation.measures import Estimate, confusion, label_rates, measure
from sentiment_core.evaluation.significance import Pair, judge, mcnemar, verdict
from sentiment_core.models.classifier import Floats
from sentiment_core.wording import counted, listed, percent
from sentiment_core.workflows.comparing import Contest, Entrant

LabelMap = Mapping[str, str]  # a model's label to the file's; "" where it has no counterpart


def _spelt(label: str) -> str:
    folded = " ".join(label.casefold().replace("_", " ").split())
    return SENTIMENT_SPELLINGS.get(folded, folded)


def same_names(own: Sequence[str], wanted: Sequence[str]) -> dict[str, str]:
    by_spelling = {_spelt(label): label for label in wanted}
    return {
        label: label if label in wanted else by_spelling.get(_spelt(label), "") for label in own
    }


def likely_matches(own: Sequence[str], wanted: Sequence[str]) -> dict[str, str]:
    """A first guess for the user to confirm: 0 and 1 usually stand for negative and positive."""
    usual = {"negative": "0", "positive": "1"} if sorted(wanted) == ["0", "1"] else {}
    return {a: b or usual.get(_spelt(a), "") for a, b in same_names(own, wanted).items()}


def needs_mapping(own: Sequence[str], wanted: Sequence[str]) -> bool:
    return sorted(same_names(own, wanted).values()) != sorted(wanted)


@dataclass(frozen=True, eq=False)
class Graded:
    """One model's probabilities for some labelled rows."""

    texts: pd.Series  # indexed by row in the table
    truth: Rows
    probabilities: Floats
    labels: list[str]

    @cached_property
    def answers(self) -> Rows:
        return np.asarray(self.probabilities.argmax(axis=1))

    @property
    def right(self) -> Floats:
        return np.asarray(self.answers == self.truth, dtype=float)

    def confusion(self) -> pd.DataFrame:
        matrix = confusion(self.truth, self.answers, len(self.labels))
        return pd.DataFrame(matrix, self.labels, self.labels)

    def by_label(self) -> pd.DataFrame:
        matrix = self.confusion().to_numpy()
        rates = {name: 100 * rate for name, rate in label_rates(matrix).items()}
        columns = {"precision": "Precision", "recall": "Recall", "specificity": "Specificity"}
        table = {title: rates[name].round(1) for name, title in {**columns, "f1": "F1"}.items()}
        return pd.DataFrame({"Label": self.labels, "Rows": matrix.sum(axis=1), **table})

    def listing(self, rows: np.ndarray) -> pd.DataFrame:
        """These rows, the most confident answers first."""
        names = np.array(self.labels, dtype=object)
        table = {
            "Comment": self.texts,
            "Your label": names[self.truth],
            "Answer": names[self.answers],
            "Confidence": self.probabilities.max(axis=1),
            "Row": self.texts.index + 1,
        }
        return pd.DataFrame(table)[rows].sort_values("Confidence", ascending=False, kind="stable")


@dataclass(frozen=True, eq=False)
class Comparison:
    labels: list[str]
    marks: Rows
    tested: dict[str, Graded]  # the most accurate first
    learnt: dict[str, Graded]  # on rows that it was trained on
    entrants: dict[str, Entrant]
    mappings: Mapping[str, LabelMap]
    notes: list[str]

    @property
    def first(self) -> Graded:
        return next(iter(self.tested.values()))

    @cached_property
    def pairs(self) -> list[Pair]:
        return judge({name: each.right for name, each in self.tested.items()}, mcnemar(self.marks))

    @property
    def headline(self) -> str:
        if self.pairs:
            return verdict(self.pairs)
        share, rows = percent(self.first.right.mean()), counted(len(self.marks), "row")
        return f"“{next(iter(self.tested))}” is right on {share} of {rows}."

    @property
    def usual_focus(self) -> int | None:
        """Of two labels, the one that sensitivity is usually about: positive, or the rarer."""
        if len(self.labels) != 2:
            return None
        named = [
            p
            for p, label in enumerate(self.labels)
            if _spelt(label) in {"positive", "1", "yes", "true"}
        ]
        return named[0] if named else int(np.bincount(self.first.truth, minlength=2).argmin())

    def measures(self, focus: int | None) -> dict[str, dict[str, Estimate]]:
        return {name: measure(g.probabilities, g.truth, focus) for name, g in self.tested.items()}

    def disagreements(self) -> pd.DataFrame:
        """The rows that split the models most come first."""
        answers = np.array([each.answers for each in self.tested.values()])
        split = (answers != answers[0]).any(axis=0)
        names, first = np.array(self.labels, dtype=object), self.first
        table = {
            "Comment": first.texts,
            "Your label": names[first.truth],
            **{f"“{name}”": names[said] for name, said in zip(self.tested, answers, strict=True)},
            "Row": first.texts.index + 1,
        }
        sureness = np.min([each.probabilities.max(axis=1) for each in self.tested.values()], axis=0)
        return pd.DataFrame(table)[split].iloc[np.argsort(-sureness[split], kind="stable")]


def compare(
    contest: Contest, chosen: Mapping[str, LabelMap], keep_unanswerable: bool = False
) -> Comparison:
    """Rows with a label that some model cannot give are left out for all, unless kept."""
    data, notes = contest.data, list(contest.notes)
    mappings = {
        each.name: chosen.get(each.name) or same_names(each.labels, data.labels)
        for each in contest.entrants
    }
    shared = [name for name in data.labels if all(name in m.values() for m in mappings.values())]
    labels = data.labels if keep_unanswerable else shared
    place_of = np.array([labels.index(name) if name in labels else -1 for name in data.labels])
    usable = place_of[data.truth[contest.rows]] >= 0
    if len(shared) < 2 or not usable.any():
        raise LensError("These models and your file share fewer than two labels. Match up more.")
    if not usable.all():
        lacking = listed([f"“{name}”" for name in data.labels if name not in labels][:6])
        count = counted(int((~usable).sum()), "row")
        notes.append(
            f"Left out for every model: {count} labelled {lacking}, which some cannot say."
        )

    def graded(entrant: Entrant, rows: Rows, probabilities: Floats) -> Graded:
        mapping, truth = mappings[entrant.name], place_of[data.truth[rows]]
        joins = np.array([[mapping.get(own) == name for name in labels] for own in entrant.labels])
        mapped = (probabilities[truth >= 0] + 1e-300) @ joins
        rows = rows[truth >= 0]
        texts = pd.Series([data.texts[row] for row in rows], data.positions[rows], dtype=str)
        return Graded(texts, truth[truth >= 0], mapped / mapped.sum(axis=1, keepdims=True), labels)

    tested = {e.name: graded(e, contest.rows, e.answers.probabilities) for e in contest.entrants}
    learnt = {
        each.name: graded(each, each.learnt_rows, each.learnt_answers.probabilities)
        for each in contest.entrants
        if each.learnt_answers
    }
    return Comparison(
        labels,
        data.marks[contest.rows][usable],
        dict(sorted(tested.items(), key=lambda item: -item[1].right.mean())),
        {name: each for name, each in learnt.items() if len(each.truth)},
        {each.name: each for each in contest.entrants},
        mappings,
        notes,
    )
