"""Words as offsets into a text that is never altered."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

import regex

MAX_TEXT_CHARACTERS = 200_000

LINK = r"(?:https?://|www\.)\S+"
HANDLE = r"(?<!\w)@\w+"
HTML_TAG = r"</?[a-zA-Z][a-zA-Z0-9]*(?:\s+[\w-]+=[^<>]{0,500})?\s*/?>"
EMOJI = r"(?=[\p{Extended_Pictographic}\p{Regional_Indicator}])\X"
EMOTICON = r"(?<!\w)(?:[:;=]['-]?[()DP]+|<3)(?!\w)"
# These scripts put no spaces between words, so each character stands for one.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}]"
_LETTERS = rf"[[\w]--{_UNSPACED}--[\u200d\ufe0f]]+"
_WORD = regex.compile(
    rf"(?P<markup>{HTML_TAG}|&#?\w{{2,8}};)|{LINK}|{EMOJI}|{EMOTICON}|{_UNSPACED}"
    rf"|[@#]?{_LETTERS}(?:(?:['\u2019/]|(?<=\d)[.,](?=\d)){_LETTERS})*|[!?]+",
    regex.VERSION1,
)
_TOKEN = regex.compile(rf"{_WORD.pattern}|[\p{{P}}\p{{Sm}}\p{{Sc}}]", regex.VERSION1)
_NOT_CONTENT = regex.compile(rf"{LINK}|[^\w\p{{Extended_Pictographic}}]")


@dataclass(frozen=True)
class Word:
    text: str
    start: int
    end: int


def split_words(text: str) -> list[Word]:
    """Words, numbers, links, emoji and runs of ! or ?; markup and other punctuation are not."""
    return [Word(m[0], m.start(), m.end()) for m in _WORD.finditer(text) if not m["markup"]]


def word_texts(text: str) -> list[str]:
    return [m[0] for m in _WORD.finditer(text) if not m["markup"]]


def lower_words(text: str) -> list[str]:
    """Words as the models that count them spell them."""
    return word_texts(text.lower().replace("\u2019", "'"))


def lower_tokens(text: str) -> list[str]:
    """The same words, and the punctuation between them."""
    return [m[0] for m in _TOKEN.finditer(text.lower().replace("\u2019", "'")) if not m["markup"]]


def is_word(token: str) -> bool:
    return _WORD.match(token) is not None


def fingerprints(texts: Iterable[str]) -> list[int]:
    """Short hashes that are equal for texts differing only in case, links and punctuation."""
    bare = (_NOT_CONTENT.sub("", text.casefold()).encode(errors="replace") for text in texts)
    return [int.from_bytes(hashlib.blake2b(b, digest_size=8).digest(), signed=True) for b in bare]
