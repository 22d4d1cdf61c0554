"""Small changes to an English text that a person might make."""

from collections.abc import Sequence
from dataclasses import dataclass

import regex

from sentiment_core.text import Word
from sentiment_core.wording import quoted

_PAIRS = regex.findall(
    r"(\w+)/(\w+)",
    "good/bad great/terrible best/worst better/worse love/hate loved/hated like/dislike "
    "liked/disliked happy/unhappy easy/hard fast/slow quickly/slowly early/late cheap/expensive "
    "fresh/stale clean/dirty friendly/rude helpful/useless amazing/awful excellent/poor "
    "delicious/disgusting nice/nasty lovely/horrible always/never right/wrong well/badly "
    "works/fails worked/failed pleased/disappointed reliable/unreliable tasty/bland hot/cold "
    "safe/unsafe beautiful/ugly interesting/boring wonderful/dreadful perfect/flawed",
)
_OPPOSITES = dict(_PAIRS) | {second: first for first, second in _PAIRS}
_TAKE_NOT = {"am", "is", "are", "was", "were", "will", "would", "it's", "i'm", "they're", "that's"}
_TAKE_DO_NOT = {"love", "like", "hate", "enjoy", "recommend", "regret", "trust"}


@dataclass(frozen=True)
class Edit:
    word: Word
    becomes: str  # empty to remove it

    def __str__(self) -> str:
        if not self.becomes:
            return f"remove {quoted(self.word.text)}"
        return f"change {quoted(self.word.text)} to {quoted(self.becomes)}"


def edited(text: str, edits: Sequence[Edit]) -> str:
    for edit in sorted(edits, key=lambda edit: -edit.word.start):
        text = text[: edit.word.start] + edit.becomes + text[edit.word.end :]
    return " ".join(text.split())


def _spelt(word: Word) -> str:
    return word.text.lower().replace("\u2019", "'")


def removals(words: Sequence[Word]) -> list[Edit]:
    return [Edit(word, "") for word in words]


def opposites(words: Sequence[Word]) -> list[Edit]:
    found = [(word, _OPPOSITES[_spelt(word)]) for word in words if _spelt(word) in _OPPOSITES]
    return [Edit(word, new.title() if word.text[0].isupper() else new) for word, new in found]


def negations(words: Sequence[Word]) -> list[Edit]:
    found = []
    for before, word, after in zip([None, *words], words, words[1:], strict=False):
        if _spelt(word) in _TAKE_NOT and _spelt(after) not in {"not", "never", "no"}:
            found.append(Edit(word, f"{word.text} not"))
        elif _spelt(word) in _TAKE_DO_NOT and before and _spelt(before) in {"i", "we"}:
            found.append(Edit(word, f"do not {word.text}"))
    return found
