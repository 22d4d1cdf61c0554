"""The record of a network learning, and whoever is watching it."""

from dataclasses import dataclass, field
from typing import Any

WATCHED_ROWS = 40


@dataclass(frozen=True)
class Point:
    epoch: float
    loss: float
    accuracy: float


@dataclass
class History:
    title: str = ""
    device: str = ""
    epochs: int = 0  # the most that will run
    best_epoch: int = 0
    learning_rate: float = 0
    batches: list[Point] = field(default_factory=list)
    spot_checks: list[Point] = field(default_factory=list)  # within epochs, on some validation rows
    training: list[Point] = field(default_factory=list)
    validation: list[Point] = field(default_factory=list)
    # After each epoch, the label and confidence for each of the first validation rows.
    answers: list[list[tuple[int, float]]] = field(default_factory=list)

    @classmethod
    def of(cls, stored: dict[str, Any]) -> History:
        curves = ("batches", "spot_checks", "training", "validation")
        return cls(**{**stored, **{name: [Point(**p) for p in stored[name]] for name in curves}})

    @property
    def overfits_after(self) -> int | None:
        """The epoch after which it only got better at the rows that it had seen."""
        if len(self.validation) < 2:
            return None
        losses = [point.loss for point in self.validation]
        lowest = losses.index(min(losses))
        worse = losses[-1] > losses[lowest] * 1.03
        memorising = self.training[-1].loss < self.training[lowest].loss
        return lowest + 1 if worse and memorising else None


class Watcher:
    """Told how training goes. Any method may raise, to stop it."""

    def stage(self, message: str) -> None: ...

    def progress(self, share: float) -> None: ...

    def learning(self, history: History) -> None: ...

    def tried(self, title: str, accuracy: float) -> None: ...


@dataclass(frozen=True)
class Share(Watcher):
    """Reports one model's progress as its part of the whole."""

    whole: Watcher
    title: str
    start: float
    width: float

    def progress(self, share: float) -> None:
        self.whole.progress(self.start + share * self.width)

    def learning(self, history: History) -> None:
        history.title = self.title
        self.whole.learning(history)
