"""A file's scored comments, with what can be counted in them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from sentiment_core.data.splits import Rows
from sentiment_core.wording import quoted

NEGATIVE, POSITIVE = "negative", "positive"


@dataclass(frozen=True)
class Outcome:
    """Something that a comment either is or is not: of one answer, or of one theme."""

    column: str
    value: str

    @property
    def phrase(self) -> str:
        if self.column == "theme":
            return f"comments about {quoted(self.value, 80)}"
        plain = self.value.lower() in {NEGATIVE, "neutral", POSITIVE}
        return (
            f"{self.value.lower()} comments" if plain else f"comments marked {quoted(self.value)}"
        )


def label_called(name: str, labels: Sequence[str]) -> str:
    """As the model spells it; empty where it has no such label."""
    return next((label for label in labels if label.lower() == name), "")


@dataclass(frozen=True, eq=False)
class Comments:
    """Both frames have a line for each scored row, under its place in the table."""

    rows: pd.DataFrame  # text, answer, theme and date
    mixes: pd.DataFrame  # the groups whose changing mix must not pass for a change
    labels: list[str]
    themes: list[str]

    @cached_property
    def outcomes(self) -> list[Outcome]:
        """The first is the one that matters most."""
        poles = [label_called(name, self.labels) for name in (NEGATIVE, POSITIVE)]
        common = list(self.rows["answer"].value_counts().index)
        return [
            *(Outcome("answer", label) for label in (poles if all(poles) else common)),
            *(Outcome("theme", theme) for theme in self.themes),
        ]

    @cached_property
    def hits(self) -> np.ndarray:
        """A line for each outcome."""
        return np.array([self.rows[each.column] == each.value for each in self.outcomes], bool)

    @cached_property
    def marks(self) -> Rows:
        """Equal for texts that differ only in case, spacing, numbers or punctuation."""
        bare = self.rows["text"].str.lower().str.replace(r"[\s!-@]+", "", regex=True)
        return np.asarray(bare.factorize()[0])

    def mix_codes(self) -> dict[str, Rows]:
        return {str(name): column.factorize()[0] for name, column in self.mixes.items()}
