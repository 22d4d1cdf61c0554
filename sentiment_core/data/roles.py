"""Guess which columns hold the text, the known answers, the stars and the dates."""

from dataclasses import dataclass

import pandas as pd

from sentiment_core.data import cells
from sentiment_core.data.dates import parse_dates
from sentiment_core.data.labels import SENTIMENT_SPELLINGS, star_values

_SAMPLE_CELLS = 400


@dataclass(frozen=True)
class Roles:
    texts: list[str]  # the likeliest first, then any other open questions
    label: str | None
    rating: str | None
    date: str | None


@dataclass(frozen=True)
class _Column:
    name: str
    name_words: set[str]
    filled: int
    sample: pd.Series

    @classmethod
    def of(cls, column: pd.Series) -> _Column:
        present = column[column.str.strip() != ""]
        sample = present.iloc[:: len(present) // _SAMPLE_CELLS + 1].str.strip()
        return cls(str(column.name), cells.name_words(str(column.name)), len(present), sample)

    def called(self, names: frozenset[str]) -> bool:
        return bool(self.name_words & names)

    @property
    def is_question(self) -> bool:
        return len(self.name_words) > 4

    @property
    def named_text(self) -> bool:
        return self.called(cells.TEXT_NAMES) and not self.named_other

    @property
    def named_other(self) -> bool:
        others = cells.OTHER_NAMES | cells.LABEL_NAMES | {"date", "rating", "score"}
        return self.called(others) and not self.is_question

    @property
    def repeats(self) -> bool:
        return bool(self.sample.str.casefold().nunique() <= 0.6 * len(self.sample))

    @property
    def holds_sentiments(self) -> bool:
        return bool(self.sample.str.casefold().isin(SENTIMENT_SPELLINGS).mean() > 0.7)


def guess_roles(frame: pd.DataFrame, has_header: bool) -> Roles:
    everything = [_Column.of(frame[name]) for name in frame.columns]
    columns = [column for column in everything if column.filled]
    texts = _text_columns(columns, blank_comments=any(c.named_text for c in everything))
    others = [column for column in columns if column.name not in texts[:1]]
    rating = next((column.name for column in others if _is_rating(column)), None)
    labels = [column for column in others if column.name != rating]
    return Roles(texts, _label(labels, has_header) or rating, rating, _date(others))


def _text_columns(columns: list[_Column], blank_comments: bool) -> list[str]:
    """Ranked by how much distinct writing they hold, helped or hindered by their names."""
    weights, open_questions = {}, set()
    for column in columns:
        counts = column.sample.drop_duplicates().map(cells.word_count)
        wordy = counts.mean() >= 2
        if (counts > 0).mean() < 0.3 or (column.holds_sentiments and len(columns) > 1):
            continue
        if not (wordy or column.named_text) and (blank_comments or column.named_other):
            continue
        by_name = 3 if column.named_text else 0.2 if column.named_other else 1
        weights[column.name] = counts.sum() * column.filled / len(column.sample) * by_name
        if wordy and not column.repeats and not column.named_other:
            open_questions.add(column.name)
    ranked = sorted(weights, key=lambda name: -weights[name])
    return ranked[:1] + [name for name in weights if name in open_questions - set(ranked[:1])]


def _is_rating(column: _Column) -> bool:
    stars = star_values(column.sample)
    spelt_out = column.sample.str.contains("(?i)star|[★⭐]").mean() > 0.8
    named = column.called(cells.RATING_NAMES)
    return bool((named or spelt_out) and stars.between(0, 10).mean() > 0.8 and stars.max() > 1)


def _label(columns: list[_Column], has_header: bool) -> str | None:
    def likelihood(column: _Column) -> int:
        if column.called(frozenset({"prediction", "predicted", "confidence"})):
            return 0
        few = column.repeats or len(column.sample) < 200
        named = column.called(cells.LABEL_NAMES) or column.name.lower().startswith("is_")
        return (
            3 * column.holds_sentiments
            + 2 * (few and named and not column.is_question)
            + (few and column.repeats and (column.called(frozenset({"label"})) or not has_header))
        )

    best = max(columns, key=likelihood, default=None)
    return best.name if best and likelihood(best) else None


def _date(columns: list[_Column]) -> str | None:
    def holds_dates(column: _Column) -> bool:
        # Bare numbers pass for dates only under a name that says so.
        if column.sample.map(cells.is_date).mean() > 0.7:
            return True
        named = column.called(cells.DATE_NAMES) and not column.is_question
        return named and bool(parse_dates(column.sample, day_first=True).notna().mean() > 0.7)

    dated = [
        column for column in columns if holds_dates(column) and "birth" not in column.name_words
    ]
    best = max(dated, key=lambda column: column.called(cells.DATE_NAMES), default=None)
    return best.name if best else None
