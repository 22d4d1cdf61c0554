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
NEGATION = (
    r"(?i:\b(?:not|no|never|none|nothing|nobody|neither|nor|cannot|hardly|without"
    r"|(?:do|does|did|is|was|ca|wo|would|could)nt)\b|n['\u2019]t\b)"
)
CONTRAST = r"(?i:\b(?:but|however|(?:al)?though|yet|despite|whereas)\b)"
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


Span = tuple[int, int]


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


def lowered(text: str) -> str:
    """Keeps every character in its place: a dotted capital I alone would become two."""
    return text.replace("\u0130", "i").lower().replace("\u2019", "'")


def lower_words(text: str) -> list[str]:
    """Words as the models that count them spell them."""
    return word_texts(lowered(text))


def lower_tokens(text: str) -> list[str]:
    """The same words, and the punctuation between them."""
    return [m[0] for m in _TOKEN.finditer(lowered(text)) if not m["markup"]]


def token_places(text: str, punctuation: bool) -> list[Span]:
    """Where each of `lower_tokens` stands, or each of `lower_words`."""
    pattern = _TOKEN if punctuation else _WORD
    return [m.span() for m in pattern.finditer(lowered(text)) if not m["markup"]]


def is_word(token: str) -> bool:
    return _WORD.match(token) is not None


def fingerprints(texts: Iterable[str]) -> list[int]:
    """Short hashes that are equal for texts differing only in case, links and punctuation."""
    bare = (_NOT_CONTENT.sub("", text.casefold()).encode(errors="replace") for text in texts)
    return [int.from_bytes(hashlib.blake2b(b, digest_size=8).digest(), signed=True) for b in bare]
