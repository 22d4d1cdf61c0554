"""Tell when a text is in a language that a model cannot read.

A language identifier alone takes short or misspelt English for something else, so a text is
called foreign only where the words themselves say so too.
"""

import math
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

import regex

from sentiment_core.text import HANDLE, HTML_TAG, LINK

_NOT_LANGUAGE = regex.compile(rf"{LINK}|{HANDLE}|#\w+|{HTML_TAG}|&\w+;")
_WORD = regex.compile(r"\p{Han}|[[\p{L}\p{M}]--[\p{Han}\ufe0f\u20e3]]{2,}", regex.VERSION1)
_OTHER_SCRIPT = regex.compile(r"[\p{L}--[\p{Latin}\p{Common}]]", regex.VERSION1)
_LOOKED_AT = 1000  # characters
_RARE = 2.5  # on the Zipf scale, where 3 is once in a million words and 6 once in a thousand


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


@cache
def _frequencies(language: str) -> dict[str, float]:
    import wordfreq

    code = {"no": "nb", "tl": "fil", "hr": "sh", "bs": "sh", "sr": "sh"}.get(language, language)
    known = code in wordfreq.available_languages("small")
    return wordfreq.get_frequency_dict(code, "small") if known else {}


def _commonness(words: list[str], language: str) -> float:
    found = _frequencies(language)
    return sum(math.log10(found[word]) + 9 if word in found else _RARE for word in words)


def is_foreign(text: str, languages: Sequence[str]) -> bool:
    """An empty `languages` stands for a model that reads any."""
    if not languages:
        return False
    plain = unicodedata.normalize("NFKC", text[:_LOOKED_AT]).lower()
    words = _WORD.findall(_NOT_LANGUAGE.sub(" ", plain))
    if not words:
        return False
    vocabularies = [_frequencies(language) for language in languages]
    letters = "".join(words)
    # Counted in letters, as short words such as "de" and "no" belong to many languages.
    known = max(sum(len(word) for word in words if word in found) for found in vocabularies)
    other_script = not letters.isascii() and len(_OTHER_SCRIPT.findall(letters)) > known
    if known > 0.85 * len(letters):
        return False
    ranked = _identifier().rank(" ".join(words))
    if ranked[0][0] in languages:
        return False
    if other_script:
        return all(chance < 0.1 for language, chance in ranked if language in languages)
    if sum(chance for language, chance in ranked if language in languages) > 0.03:
        return False
    distinct = list(set(words))
    # Languages with no word list: many words, and few of them ours.
    many = len(distinct) >= (5 if ranked[0][1] > 0.5 else 8)
    if many and known < 0.4 * len(letters):
        return True
    if len(distinct) == 1 and letters.isascii():
        return False  # "excelent" is Romanian, but far more often a slip
    ours = max(_commonness(distinct, language) for language in languages)
    theirs = max(_commonness(distinct, language) for language, _ in ranked[:3])
    return theirs - ours >= min(4, 2 * len(distinct)) and theirs / len(distinct) >= 4


def mostly_english(texts: Sequence[str]) -> bool:
    sample = texts[:: len(texts) // 400 + 1]
    return sum(is_foreign(text, ["en"]) for text in sample) <= 0.3 * len(sample)


def languages_of(texts: Sequence[str], least_share: float) -> list[str]:
    """The languages that at least this share of the texts are written in."""
    counts = Counter(_identifier().classify(text[:_LOOKED_AT])[0] for text in texts)
    return sorted(code for code, count in counts.items() if count >= least_share * len(texts))


def languages_to_read(texts: Sequence[str]) -> list[str]:
    """What a model trained on these can read; none, meaning any, where that is not clear."""
    sample = list(texts[:: len(texts) // 400 + 1])
    foreign = [text for text in sample if is_foreign(text, ["en"])]
    languages = ["en"] if len(foreign) < 0.9 * len(sample) else []
    if len(foreign) > 0.1 * len(sample):
        languages += languages_of(foreign, least_share=0.03)
    missed = sum(is_foreign(text, languages) for text in foreign)
    return sorted(set(languages)) if missed <= 0.1 * len(sample) else []
