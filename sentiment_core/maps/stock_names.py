"""Names that analysts often give to themes, offered only where a cluster's own words agree."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from sentiment_core.data.cleaning import clean, stop_words
from sentiment_core.files import ASSETS
from sentiment_core.maps.projection import Points
from sentiment_core.text import lower_words

Embed = Callable[[Sequence[str]], Points]
# These frame a subject, and claim nothing about the rows.
_FRAMING = {
    "quality",
    "level",
    "control",
    "options",
    "choice",
    "availability",
    "time",
    "times",
    "use",
}
_TRIED, _FEWEST_ROWS, _LEAST_SHARE, _NEARLY = 10, 4, 0.1, 0.75


@lru_cache(maxsize=100_000)
def _root(word: str) -> str:
    """Rougher than a stem, so that "ease" meets "easy"."""
    return clean([word], ["stemming"])[0].rstrip("ie")


@dataclass(frozen=True, eq=False)
class StockNames:
    names: list[str]
    vectors: Points
    embed: Embed

    @classmethod
    def read(cls, embed: Embed) -> StockNames:
        names = (ASSETS / "subjects.txt").read_text(encoding="utf-8").splitlines()
        return cls(names, embed(names), embed)

    def best(self, texts: Sequence[str], direction: Points) -> str:
        """The nearest to `direction` whose every word is borne out: by meaning alone, comments on
        any meal would be "School meals"."""
        held = [set(map(_root, lower_words(text))) for text in texts]
        least = max(_FEWEST_ROWS, _LEAST_SHARE * len(texts))

        def is_said(part: str) -> bool:
            words = [word for word in lower_words(part) if word not in stop_words()]
            claims = set(map(_root, [word for word in words if word not in _FRAMING] or words))
            return bool(claims) and sum(claims <= roots for roots in held) >= least

        for place in np.argsort(-self.vectors @ direction)[:_TRIED]:
            # In "Taste and flavour", one half will do where the other is as near in meaning.
            halves = self.names[place].split(" and ")
            said = np.array([is_said(half) for half in halves])
            if said.any():
                likeness = self.embed(halves) @ direction
                if (said | (likeness >= _NEARLY * likeness[said].max())).all():
                    return self.names[int(place)]
        return ""
