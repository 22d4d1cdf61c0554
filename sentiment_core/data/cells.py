"""What a single cell, or a column's name, looks like."""

import re
import unicodedata

from sentiment_core.text import word_texts


def _names(words: str) -> frozenset[str]:
    return frozenset(words.split())


TEXT_NAMES = _names(
    "text comment review feedback body message content sentence tweet post answer response "
    "verbatim remark opinion headline complaint description note suggestion reason utterance "
    "kommentar commentaire comentario commento texte texto avis"
)
LABEL_NAMES = _names("label sentiment class polarity target category emotion intent gold")
RATING_NAMES = _names("star rating score rate recommend nps csat satisfaction overall grade")
DATE_NAMES = _names("date time timestamp created submitted posted day datum fecha at when")
# Words that turn "review" into "review id", or "name" into something nobody wants scored.
OTHER_NAMES = _names(
    "id no number name title url link email address author user username product reply "
    "version type status location phone agent source channel count length prediction predicted"
)
_QUALIFIERS = _names("customer client guest student employee your open free other full raw the")
_ROLE_NAMES = TEXT_NAMES | LABEL_NAMES | RATING_NAMES | {"date", "timestamp", "id"}

_NUMBER = re.compile(r"[-+\u2212(]?[$€£]?\s?\d[\d\s.,']*(?:[eE][-+]?\d+)?\s?[%$€£)]?")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_DATE = re.compile(
    rf"(?:[a-z]{{3,9}},? )?(?:\d{{4}}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:\d\d){{1,2}}"
    rf"|{_DAY}[- ]{_MONTH}[-, ]+(?:\d\d){{1,2}}|{_MONTH} {_DAY},? (?:[\d:]{{8}} \S+ )?\d{{4}})"
    r"(?:[T ,]+(?:at )?\d\d?[:.][\d:.]+ ?(?:[ap]m)? ?[a-z]{0,4} ?(?:[-+][\d:]+)?)?",
    re.IGNORECASE,
)
_NAME_WORD = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*")


def is_number(cell: str) -> bool:
    return len(cell) < 40 and bool(_NUMBER.fullmatch(cell.strip()))


def is_date(cell: str) -> bool:
    return len(cell) < 60 and bool(_DATE.fullmatch(cell.strip()))


def word_count(cell: str) -> int:
    """Words that could carry an opinion, which numbers, codes, links and addresses do not."""
    if is_date(cell) or ("@" in cell[1:] and " " not in cell.strip()):
        return 0
    return sum(not re.search(r"[\d_]|://|^www\.", word) for word in word_texts(cell[:500]))


def is_prose(cell: str) -> bool:
    return word_count(cell) >= 3


def name_words(name: str) -> set[str]:
    """`reviewText`, `REVIEW_TEXT` and `Reviews text` all give review and text."""
    words = _NAME_WORD.findall(unicodedata.normalize("NFKC", name[:300]))
    return {
        word.lower() if word.lower() in _ROLE_NAMES | OTHER_NAMES else _singular(word)
        for word in words
    }


def _singular(word: str) -> str:
    return word.lower().removesuffix("s")


def is_column_name(cell: str) -> bool:
    """True of names such as "Customer comments", and not of a comment such as "No comment"."""
    words = name_words(cell)
    known = _ROLE_NAMES | _QUALIFIERS | OTHER_NAMES - {"no"}
    return bool(words & _ROLE_NAMES) and words <= known
