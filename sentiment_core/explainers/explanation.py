"""What every explanation method returns."""

from dataclasses import dataclass

from sentiment_core.text import Word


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

    @property
    def words(self) -> list[str]:
        return [word.text for word in self.spans]

    @property
    def is_grouped(self) -> bool:
        return len(self.groups) < len(self.spans)

    def strongest(self, count: int) -> list[tuple[str, float]]:
        """The words or passages that moved the answer most, either way, with their scores."""
        parts = [
            (
                self.text[self.spans[group[0]].start : self.spans[group[-1]].end],
                sum(self.scores[index] for index in group),
            )
            for group in self.groups
        ]
        return sorted(parts, key=lambda part: -abs(part[1]))[:count]
