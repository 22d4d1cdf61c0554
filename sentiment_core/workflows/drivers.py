"""Which words drive each answer over a whole file, and which of them look like shortcuts."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import pandas as pd
import regex
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from sentiment_core.data.cleaning import clean
from sentiment_core.data.labels import SENTIMENT_SPELLINGS
from sentiment_core.models.classifier import Classifier
from sentiment_core.text import EMOJI, NEGATION, lower_words
from sentiment_core.wording import counted, percent, quoted
from sentiment_core.workflows.key_words import SEPARATOR, stands_alone

_MOST_TERMS, _FEWEST_ROWS, _TESTED_ROWS, _EXAMPLES = 30, 5, 40, 50
_TAG = regex.compile(r"[@#].+|http.*|.*\d.*")
_NOT_A_SHORTCUT = regex.compile(rf"{NEGATION}|{EMOJI}")


def _pattern(term: str) -> regex.Pattern[str]:
    words = r"\s+".join(regex.escape(word).replace("'", "['\u2019]") for word in term.split())
    return regex.compile(rf"(?<![\p{{Latin}}\d]){words}(?![\p{{Latin}}\d])", regex.IGNORECASE)


@dataclass(frozen=True, eq=False)
class KeyedRows:
    """Scored texts with their key words. The three series share one index."""

    model: Classifier
    texts: pd.Series
    answers: pd.Series
    key_words: pd.Series

    def _as_read(self, texts: pd.Series) -> pd.Series:
        """A model that reads every link alike is driven by links, and not by any one."""
        steps = {"html", "links"} & set(self.model.info.cleaning)
        return pd.Series(clean(texts.tolist(), list(steps)), texts.index, dtype=str)

    @cached_property
    def _terms(self) -> pd.Series:
        """One line for each key phrase of a row, and for each telling word in it."""

        def terms(cell: str) -> list[str]:
            phrases = [lower_words(phrase) for phrase in cell.split(SEPARATOR)]
            negated = [words for words in phrases if regex.search(NEGATION, " ".join(words))]
            # The "good" of "not good" does not drive anything by itself.
            words = [w for each in phrases if each not in negated for w in each if stands_alone(w)]
            return list(dict.fromkeys([*words, *(" ".join(each) for each in phrases if each)]))

        return self._as_read(self.key_words[self.key_words != ""]).map(terms).explode().dropna()

    def drivers(self) -> pd.DataFrame:
        """`examples` are rows, by this index. A repeated text is an example only once."""
        lines = []
        for label in self.model.labels:
            terms = self._terms[(self.answers[self._terms.index] == label).to_numpy()]
            for term, count in Counter(terms.tolist()).most_common(_MOST_TERMS):
                examples = self.texts[terms.index[terms == term]].drop_duplicates().index
                lines.append((label, term, count, examples[:_EXAMPLES].tolist()))
        return pd.DataFrame(lines, columns=["label", "term", "rows", "examples"])

    def shortcuts(self, drivers: pd.DataFrame) -> list[str]:
        """Names, tags and the like, where removing them from some rows changes the answer."""
        opinions, sizes, found = (
            SentimentIntensityAnalyzer().lexicon,
            self.answers.value_counts(),
            [],
        )
        # In a topic model a plain word may well decide a label; in a sentiment model, seldom.
        widespread = 0.25 if self.model.labels[0].lower() in SENTIMENT_SPELLINGS else 0.6
        for line in drivers.itertuples():
            term, rows = line.term, line.examples[:_TESTED_ROWS]
            if (
                " " in term
                or term in opinions
                or _NOT_A_SHORTCUT.search(term)
                or len(rows) < _FEWEST_ROWS
            ):
                continue
            texts, pattern = self._as_read(self.texts[rows]).tolist(), _pattern(term)
            # A text that is little more than the word says nothing of whether it is a shortcut.
            texts = [text for text in texts if len(text.split()) > 3 and pattern.search(text)]
            if len(texts) < _FEWEST_ROWS:
                continue
            common = bool(line.rows >= widespread * sizes[line.label])
            if not (kind := _kind(term, pattern, texts) or "a word with no opinion in it" * common):
                continue
            without = self.model.predict_proba([pattern.sub(" ", text) for text in texts])
            changed = (without.argmax(axis=1) != self.model.labels.index(line.label)).mean()
            if changed >= 0.4:
                found.append(
                    f"{quoted(term)} looks like {kind}, yet is key to {counted(line.rows, 'row')} "
                    f"called {quoted(line.label)}. Without it the answer changes in "
                    f"{percent(changed)} of {len(texts)} tried."
                )
        return found


def _kind(term: str, pattern: regex.Pattern[str], texts: list[str]) -> str:
    """By how the term is written in these texts; empty for an ordinary word."""
    if _TAG.fullmatch(term):
        return "a tag, a link or a number"
    matches = [match for text in texts if (match := pattern.search(text))]
    sides = [(m.string[: m.start()].rstrip(), m.string[m.end() :].lstrip()) for m in matches]
    set_apart = [
        b.endswith(("[", "(", "|", " -")) or a.startswith(("]", ":", "|")) for b, a in sides
    ]
    if sum(set_apart) >= 0.7 * len(matches):
        return "a source tag"
    inside = [m[0] for m, (b, _) in zip(matches, sides, strict=True) if b and b[-1] not in ".!?"]
    named = len(inside) >= 3 and sum(word[0].isupper() for word in inside) >= 0.7 * len(inside)
    return "a name" if named else ""
