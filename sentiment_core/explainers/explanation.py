"""What every explanation method returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sentiment_core.text import Word

COMPLETE_WITHIN = 0.02  # a completeness error, in probability, that is small enough


@dataclass(frozen=True)
class View:
    """Numbers from inside a model. They show what it looked at, and prove nothing."""

    title: str
    columns: Mapping[str, Sequence[float]]  # each has one number a word


@dataclass(frozen=True)
class Edge:
    first: int  # words, by their first place in the text
    second: int
    importance: float


@dataclass(frozen=True)
class Details:
    """What only some methods have to add."""

    views: Sequence[View] = ()
    edges: Sequence[Edge] = ()
    capsule_lengths: Mapping[str, float] | None = None  # by label
    completeness_error: float | None = None  # the scores' sum, less the change in probability


@dataclass(frozen=True)
class Explanation:
    text: str
    method: str
    label: str
    probability: float  # of `label`, for the whole text
    base_value: float  # of `label`, with every word removed
    spans: list[Word]
    scores: list[float]  # one a word; above zero pushes towards `label`
    groups: list[range]  # words that were judged together, and share their score equally
    signed: bool = True  # if not, a score only says how much a word is looked at or needed
    details: Details = Details()

    @property
    def words(self) -> list[str]:
        return [word.text for word in self.spans]

    @property
    def is_grouped(self) -> bool:
        return len(self.groups) < len(self.spans)

    @property
    def group_scores(self) -> list[float]:
        return [sum(self.scores[group.start : group.stop]) for group in self.groups]

    def passage(self, group: range) -> str:
        return self.text[self.spans[group[0]].start : self.spans[group[-1]].end]

    def strongest(self, count: int) -> list[tuple[str, float]]:
        """The words or passages that moved the answer most, either way, with their scores."""
        parts = zip(map(self.passage, self.groups), self.group_scores, strict=True)
        return sorted(parts, key=lambda part: -abs(part[1]))[:count]
