"""One set of colours for every page: blue and orange, which colour-blind readers tell apart."""

from collections.abc import Sequence
from itertools import cycle

BLUE, ORANGE, GREY = "#3f8fdf", "#e8801a", "#98a1ab"
PURPLE = "#8f6bc9"
_SENTIMENTS = {
    "positive": BLUE,
    "negative": ORANGE,
    "neutral": GREY,
    "at random": GREY,
    "right": BLUE,
    "wrong": ORANGE,
}
_OTHERS = [BLUE, ORANGE, "#19a382", "#cc79a7", "#d9bc1e", "#6cc0ee", PURPLE, "#a8683f", GREY]


def colours(labels: Sequence[str]) -> dict[str, str]:
    """A sentiment keeps its colour, whatever labels are beside it."""
    taken = [_SENTIMENTS.get(label.lower()) for label in labels]
    spare = cycle(colour for colour in _OTHERS if colour not in taken)
    return {label: colour or next(spare) for label, colour in zip(labels, taken, strict=True)}


def for_and_against(label: str) -> tuple[str, str]:
    """A word that pushes towards "negative" is orange, as that label is everywhere else."""
    return (ORANGE, BLUE) if label.lower() == "negative" else (BLUE, ORANGE)


def scale(values: Sequence[str]) -> dict[str, str]:
    """For values in order, such as stars or dates: from orange, through grey, to blue."""
    steps = ["#b85400", ORANGE, "#e9b36f", GREY, "#8dbdea", BLUE, "#1f5fae"]
    last = max(len(values) - 1, 1)
    return {
        value: steps[round(place * (len(steps) - 1) / last)] for place, value in enumerate(values)
    }
