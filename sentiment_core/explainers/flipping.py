"""Search for the smallest change that gives another answer."""

from dataclasses import dataclass

import numpy as np

from sentiment_core.explainers.edits import Edit, edited, negations, opposites, removals
from sentiment_core.models.classifier import Classifier
from sentiment_core.text import split_words
from sentiment_core.wording import capitalised, counted, listed, percent

MOST_EDITS = 8
_TRIED_AT_ONCE, _NARROW = 600, 4


@dataclass(frozen=True)
class Flip:
    edits: list[Edit]
    text: str
    label: str
    probability: float
    is_smallest: bool  # every smaller set of such edits was tried

    def __str__(self) -> str:
        change = capitalised(listed([str(edit) for edit in self.edits]))
        size = counted(len(self.edits), "edit")
        proof = (
            f" No fewer than {size} will do it."
            if self.is_smallest
            else " A smaller change may exist."
        )
        outcome = f"{change}, and the answer becomes {self.label} ({percent(self.probability)})."
        return outcome + proof * (len(self.edits) > 1)


def smallest_flip(model: Classifier, text: str) -> Flip | None:
    """By removing words, using their opposites, or adding "not". One word at least is left."""
    words, answer = split_words(text), int(model.predict_proba([text])[0].argmax())
    options = [*removals(words), *opposites(words), *negations(words)]
    beam: list[frozenset[int]] = [frozenset()]
    complete = proved = True
    for size in range(1, MOST_EDITS + 1):
        grown = {
            chosen | {place}: None
            for chosen in beam
            for place, option in enumerate(options)
            if all(options[other].word != option.word for other in chosen)
        }
        sets = [s for s in grown if sum(not options[place].becomes for place in s) < len(words)]
        if not sets:
            return None
        edits = [sorted((options[p] for p in each), key=lambda e: e.word.start) for each in sets]
        chances = model.predict_proba([edited(text, each) for each in edits])
        margins = chances[:, answer] - np.delete(chances, answer, axis=1).max(axis=1)
        order = np.argsort(margins, kind="stable")
        if margins[order[0]] < 0:
            changed = edited(text, edits[order[0]])
            alone = model.predict_proba([changed])[0]  # as the user would run it
            if (new := int(alone.argmax())) != answer:
                return Flip(edits[order[0]], changed, model.labels[new], float(alone[new]), proved)
        width = max(_NARROW, 2 * _TRIED_AT_ONCE // len(options)) if size == 1 else _NARROW
        proved, complete = complete, complete and len(sets) <= width
        beam = [sets[place] for place in order[:width]]
    return None
