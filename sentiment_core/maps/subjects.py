"""What a text is about, once brands, handles, boilerplate and bare praise are taken out."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise

import regex
from wordfreq import get_frequency_dict, zipf_frequency

from sentiment_core.data.cleaning import clean, stop_words
from sentiment_core.text import (
    EMOJI,
    EMOTICON,
    HANDLE,
    LINK,
    NEGATION,
    lower_words,
    lowered,
    split_words,
)

# These say how someone feels, and nothing of what about.
_VERDICTS = frozenset(
    regex.findall(
        r"\w+",
        "good great nice best better excellent amazing awesome wonderful fantastic perfect "
        "perfectly brilliant super superb cool fine ok okay wow love loved loves loving lovely "
        "bad worst worse terrible horrible awful poor useless rubbish sucks hate happy pleased "
        "satisfied disappointed disappointing outstanding fabulous incredible impressive "
        "absolutely really very extremely totally thanks thank thx",
    )
)
# These are kept in a sentence, but give it no subject by themselves.
_EMPTY = frozenset(
    regex.findall(
        r"[\w'/]+",
        "n/a na nil none nothing no nope yes yeah idk know sure comment comments applicable think "
        "app apps application product item device thing things stuff purchase experience company "
        "like liked likes enjoy enjoying enjoyed just far well job star stars i'm i've it's its "
        "that's is are was does did got lot bit overall pretty quite too but ever hi hello lol "
        "guys especially actually definitely truly enough far way use used using make makes "
        "see seen say said get gets going come came want need omg today",
    )
)
_NOISE = regex.compile(rf"{LINK}|{HANDLE}|{EMOJI}|{EMOTICON}|^RT\b|#")
_SEGMENT = regex.compile(r"(?<=[.!?:])\s+|\s+[-\u2013\u2014|]+\s+|\s*\n\s*")
_NEGATION, _STRETCHED = regex.compile(NEGATION), regex.compile(r"(.)\1{2,}")
_LETTERS = regex.compile(r"\p{L}{2,}")
_CONTRACTION = regex.compile(r"'(?:s|d|ll|re|ve|m)$")
_LOOKED_AT, _LONGEST = 5_000, 1_500  # texts, and the characters of each
_FEWEST, _EDGE_WORDS, _LONGEST_EMPTY = 6, 4, 8


@lru_cache(maxsize=100_000)
def _is_one_of(word: str, known: frozenset[str]) -> bool:
    """Also where it is stretched or misspelt, as in "goood" and "excelent"."""
    if {word, _STRETCHED.sub(r"\1", word), _STRETCHED.sub(r"\1\1", word)} & known:
        return True
    rare = len(word) > 2 and zipf_frequency(word, "en", "small") < 3.6
    return rare and bool(get_close_matches(word, known, 1, 0.82))


def is_verdict(word: str) -> bool:
    return _is_one_of(word, _VERDICTS)


@lru_cache(maxsize=100_000)
def has_content(word: str) -> bool:
    """`word` is in lower case."""
    bare = _CONTRACTION.sub("", word)
    plain = bare in _EMPTY or bare in stop_words() or _NEGATION.search(word) or is_verdict(word)
    return not plain and any(c.isalpha() for c in word) and (len(word) > 1 or not word.isascii())


def _plain(texts: Sequence[str]) -> list[list[str]]:
    """Each text's sentences and lines."""
    parts = (clean(_SEGMENT.split(text[:_LONGEST]), ["html"]) for text in texts)
    return [[" ".join(_NOISE.sub(" ", part).split()) for part in each] for each in parts]


@dataclass(frozen=True)
class Noise:
    """What one file says so often that it would drown its subjects."""

    brands: frozenset[str]
    boilerplate: tuple[str, ...]  # the longest first

    @classmethod
    def of(cls, texts: Sequence[str], names: Collection[str] = ()) -> Noise:
        """`texts` are distinct, and in random order. `names` are values from other columns."""
        sample = _plain(texts[:_LOOKED_AT])
        boilerplate = _boilerplate(sample)
        parts = [[part for part in each if part not in boilerplate] for each in sample]
        return cls(_brands(parts, {name.lower() for name in names}), boilerplate)

    def is_brand(self, word: str) -> bool:
        return _is_one_of(word.removesuffix("'s"), self.brands)

    def subjects(self, texts: Sequence[str]) -> list[str]:
        """Empty for a text that is about nothing."""
        return [self._subject(" ".join(parts)) for parts in _plain(texts)]

    def _subject(self, text: str) -> str:
        for phrase in self.boilerplate:
            text = text.replace(phrase, " ")
        words = split_words(text)
        pieces, position, content = [], 0, len(words) > _LONGEST_EMPTY
        for word in words:
            spelt = lowered(word.text)
            if self.is_brand(spelt) or is_verdict(spelt):
                pieces.append(text[position : word.start])
                position = word.end
            else:
                content = content or has_content(spelt)
        return " ".join(f"{' '.join(pieces)} {text[position:]}".split()) if content else ""


def unknown_words(texts: Sequence[str]) -> list[bool]:
    """Which texts are mostly of words that neither English nor the rest of the file has."""
    english, held = get_frequency_dict("en", "small"), Counter[str]()
    for text in texts:
        held.update(set(_LETTERS.findall(text.lower())))
    known = {word for word, count in held.items() if count > 2 or word in english}
    found = (_LETTERS.findall(text.lower()) for text in texts)
    return [sum(w in known for w in words) < 0.4 * len(words) for words in found]


def _boilerplate(texts: list[list[str]]) -> tuple[str, ...]:
    """First or last sentences that many texts carry, and endings that very many do.

    A common complaint is repeated too, but unlike a signature it is often all that a text says.
    """
    edges = Counter(p for parts in texts if len(parts) > 1 for p in {parts[0], parts[-1]})
    found = {
        p for p, n in edges.items() if p.count(" ") >= 2 and n >= max(_FEWEST, 0.05 * len(texts))
    }
    whole = [" ".join(parts) for parts in texts]
    for size in range(_EDGE_WORDS, 4 * _EDGE_WORDS):
        endings = Counter(
            " ".join(text.split()[-size:]) for text in whole if text.count(" ") > size
        )
        found |= {end for end, n in endings.items() if n >= max(_FEWEST, 0.25 * len(texts))}

    def is_added_on(phrase: str) -> bool:
        rests = [lower_words(text.replace(phrase, " ")) for text in whole if phrase in text]
        return sum(any(map(has_content, rest)) for rest in rests) >= 0.8 * len(rests)

    return tuple(sorted(filter(is_added_on, found), key=lambda phrase: (-len(phrase), phrase)))


def _looks_named(word: str) -> bool:
    """A well-known word in capitals, such as PIN, is a subject and not a name."""
    return word[0].isupper() and not (word.isupper() and zipf_frequency(word, "en", "small") > 3.5)


def _brands(texts: list[list[str]], names: set[str]) -> frozenset[str]:
    """Common names. One that is often a whole answer, as a tool is in a survey, is a subject."""
    holding, alone, inside, capitals = (Counter[str]() for _ in range(4))
    pairs: list[tuple[str, str]] = []
    for parts in texts:
        sentences = [[word.text for word in split_words(part)] for part in parts]
        spelt = [lowered(word) for words in sentences for word in words]
        holding.update(set(spelt))
        pairs += pairwise(spelt)
        alone.update(spelt if len(spelt) <= 2 and all(map(has_content, spelt)) else [])
        for words in sentences:
            if not all(word[0].isupper() for word in words if len(word) > 3):  # not a title
                inside.update(map(lowered, words[1:]))
                capitals.update(lowered(word) for word in words[1:] if _looks_named(word))

    def is_brand(word: str, count: int) -> bool:
        if not has_content(word) or alone[word] > 0.12 * count:
            return False
        named = inside[word] >= _FEWEST and capitals[word] >= 0.4 * inside[word]
        # A column of categories holds subjects, such as "refund", and not names.
        if word in names and (named or not zipf_frequency(word, "en", "small")):
            return True
        # A name that English knows, such as Python or London, is more often a subject.
        least = 0.08 if zipf_frequency(word, "en", "small") else 0.03
        return named and count >= max(_FEWEST, least * len(texts))

    brands = {word for word, count in holding.items() if is_brand(word, count)}
    # A name that mostly follows a brand is one of its products.
    after = Counter(word for before, word in pairs if before in brands and has_content(word))
    products = {
        word
        for word, count in after.items()
        if count >= max(_FEWEST, 0.25 * inside[word]) and capitals[word] >= 0.3 * inside[word]
    }
    # The word that a brand often comes with, such as "bank", is part of its name.
    trades = {
        word
        for (before, word), count in Counter(pair for pair in pairs if pair[0] in brands).items()
        if has_content(word) and max(_FEWEST, 0.25 * holding[before]) <= count <= 6 * capitals[word]
    }
    return frozenset(brands | products | trades)
