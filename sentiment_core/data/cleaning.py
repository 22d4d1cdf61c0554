"""Steps that tidy a text before a model reads it. A model saves the names of its own."""

import html
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import regex

from sentiment_core.errors import LensError
from sentiment_core.text import EMOJI, HANDLE, HTML_TAG, LINK

_TAG, _LINK, _HANDLE, _EMOJI = map(regex.compile, (HTML_TAG, LINK, HANDLE, EMOJI))
_REPEATED_EMOJI = regex.compile(rf"({EMOJI})\1+")
# Unicode's older names describe the ink: the red heart is a "heavy black heart".
_GLYPH_STYLE = regex.compile(r"\b(?:heavy|black|white) ")
_PUNCTUATION = regex.compile(r"(?!(?<=\w)['\u2019]\w)[\p{P}\p{Sm}\p{Sc}]")
_NUMBER = regex.compile(r"(?<!\w)\d+(?:[.,:]\d+)*(?!\w)")
_LETTERS = regex.compile(r"\p{L}+(?:['\u2019]\p{L}+)?")
# The usual stop list holds words that carry an opinion, or turn one round.
_MEANINGFUL = regex.findall(
    r"\w+",
    "not no nor never none nothing nobody nowhere neither cannot cant couldnt hasnt without but "
    "however although though yet too very enough less least against well alone empty full fire "
    "bill call cry serious top thin thick interest sincere system amount detail",
)


def _without_html(text: str) -> str:
    return html.unescape(_TAG.sub(" ", text))


def _plain_links(text: str) -> str:
    return _HANDLE.sub("@user", _LINK.sub("http", text))


def _named_emoji(text: str) -> str:
    """Most encoders read every emoji as one unknown token, but know the words in its name."""
    if text.isascii():
        return text
    return _EMOJI.sub(
        lambda emoji: f" {_GLYPH_STYLE.sub('', unicodedata.name(emoji[0][0], '').lower())} ",
        _REPEATED_EMOJI.sub(r"\1", text),
    )


@cache
def stop_words() -> frozenset[str]:
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    return frozenset(ENGLISH_STOP_WORDS).difference(_MEANINGFUL)


def _unless_stop_word(word: str) -> str:
    return "" if word.lower() in stop_words() else word


def _lemma(word: str) -> str:
    from simplemma import lemmatize

    # "didn't" would become "do", and lose its "not".
    return lemmatize(word, "en") if word.isalpha() else word


def _stem(word: str) -> str:
    from snowballstemmer import stemmer

    return str(stemmer("english").stemWord(word))  # a stemmer cannot be shared between threads


def _each_word(change: Callable[[str], str]) -> Callable[[str], str]:
    remembered = lru_cache(maxsize=200_000)(change)
    return lambda text: _LETTERS.sub(lambda word: remembered(word[0]), text)


@dataclass(frozen=True)
class Step:
    title: str
    apply: Callable[[str], str]


# In the order that they run.
STEPS = {
    "html": Step("Remove HTML", _without_html),
    "links": Step("Simplify links and handles", _plain_links),
    "emoji": Step("Spell out emoji", _named_emoji),
    "case": Step("Lower case", str.lower),
    "numbers": Step("Remove numbers", lambda text: _NUMBER.sub(" ", text)),
    "punctuation": Step("Remove punctuation", lambda text: _PUNCTUATION.sub(" ", text)),
    "stop-words": Step("Remove filler words (stop words)", _each_word(_unless_stop_word)),
    "lemmas": Step("Use dictionary forms (lemmas)", _each_word(_lemma)),
    "stemming": Step("Cut word endings (stemming)", _each_word(_stem)),
}
DEFAULT_STEPS = ("html", "links", "emoji")


def clean(texts: Sequence[str], steps: Sequence[str]) -> list[str]:
    if unknown := set(steps) - set(STEPS):
        raise LensError(f'No cleaning step is called "{min(unknown)}". Use: {", ".join(STEPS)}.')
    if not steps:
        return list(texts)
    cleaned = [tidy(text) for text in texts]
    for name, step in STEPS.items():
        if name in steps:
            cleaned = [step.apply(text) for text in cleaned]
    return [" ".join(text.split()) for text in cleaned]


def tidy(text: str) -> str:
    """Full-width and decorative letters become the plain ones that a model knows."""
    return " ".join(unicodedata.normalize("NFKC", text).split())
