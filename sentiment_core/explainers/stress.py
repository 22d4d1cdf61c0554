"""Stress tests: changes that should not move an answer, and one that should."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import regex

from sentiment_core.data.labels import SENTIMENT_SPELLINGS
from sentiment_core.explainers.edits import Edit, edited, negations
from sentiment_core.models.classifier import Classifier
from sentiment_core.text import CONTRAST, NEGATION, split_words
from sentiment_core.wording import counted, percent

MOST_TEXTS, _LONGEST, _ONE_CLAIM = 200, 600, 14
_NAMES = "Sarah John Maria David Ahmed Fatima Wei Priya Olga Kwame Yuki Carlos Aisha Jamal".split()  # noqa: SIM905
_PLACES = regex.findall(
    r"\w+",
    "London Paris Chicago Sydney Lagos Mumbai Tokyo Cairo Berlin Nairobi Mexico Canada India "
    "China Ethiopia Brazil Iran France America",
)
_NOT_ONE_CLAIM = regex.compile(rf"{NEGATION}|{CONTRAST}|\?|[.,;!]\s+\w|\band\b")
Change = Callable[[str, np.random.Generator], tuple[str, str] | None]


def _typo(text: str, random: np.random.Generator) -> tuple[str, str] | None:
    words = [word for word in split_words(text) if word.text.isalpha() and len(word.text) > 3]
    if not words:
        return None
    word = words[random.integers(len(words))]
    at, old = int(random.integers(1, len(word.text) - 2)), word.text
    new = old[:at] + old[at + 1] + old[at] + old[at + 2 :]
    return (text, edited(text, [Edit(word, new)])) if new != old else None


def _swapping(choices: Sequence[str], addition: str) -> Change:
    """Few texts hold one of the choices, so the others get one added to both versions."""

    def swap(text: str, random: np.random.Generator) -> tuple[str, str]:
        held = [word for word in split_words(text) if word.text in choices]
        others = random.permutation(
            [c for c in choices if all(c != word.text for word in held)] or choices
        )
        if held:
            return text, edited(text, [Edit(held[0], str(others[0]))])
        return f"{text} {addition.format(others[0])}", f"{text} {addition.format(others[1])}"

    return swap


def _negation(text: str, _: np.random.Generator) -> tuple[str, str] | None:
    """Only in a text of one short claim is a "not" sure to turn the whole of it round."""
    words = split_words(text)
    edits = [] if len(words) > _ONE_CLAIM or _NOT_ONE_CLAIM.search(text) else negations(words)
    return (text, edited(text, edits[:1])) if edits else None


@dataclass(frozen=True)
class Test:
    title: str
    change: Change
    should_change: bool = False


_TESTS = [
    Test("A typo", _typo),
    Test("Another name", _swapping(_NAMES, "(from {})")),
    Test("Another place", _swapping(_PLACES, "(sent from {})")),
    Test("Adding “not”", _negation, should_change=True),
]


@dataclass(frozen=True, eq=False)
class Outcome:
    test: Test
    tried: int
    failures: pd.DataFrame

    def __str__(self) -> str:
        if not self.tried:
            return f"{self.test.title}: no text suits this test."
        effect = "failed to change the answer" if self.test.should_change else "changed the answer"
        share = percent(len(self.failures) / self.tried)
        return f"{self.test.title} {effect} in {share} of {counted(self.tried, 'text')}."


def stress_tests(model: Classifier, texts: Sequence[str], seed: int = 0) -> list[Outcome]:
    """Each test takes its own random sample of the texts that suit it."""
    random, names = np.random.default_rng(seed), np.array(model.labels, dtype=object)
    usable = [text for text in dict.fromkeys(texts) if text.strip() and len(text) <= _LONGEST]
    mixed = [usable[place] for place in random.permutation(len(usable))[: 25 * MOST_TEXTS]]
    neutral = [label for label in names if SENTIMENT_SPELLINGS.get(label.lower()) == "neutral"]
    outcomes = []
    for test in _TESTS:
        changed = filter(None, (test.change(text, random) for text in mixed))
        pairs = [pair for _, pair in zip(range(MOST_TEXTS), changed, strict=False)]
        rows = pd.DataFrame(pairs, columns=["Before", "After"], dtype=str)
        for place, side in ((1, "Before"), (3, "After")):
            answers = names[model.predict_proba(rows[side]).argmax(axis=1)]
            rows.insert(place, f"Answer {side.lower()}", answers)
        if test.should_change:  # a plain fact is as neutral with a "not" as without
            rows = rows[~rows["Answer before"].isin(neutral)]
        same = rows["Answer before"] == rows["Answer after"]
        outcomes.append(Outcome(test, len(rows), rows[same == test.should_change]))
    return outcomes
