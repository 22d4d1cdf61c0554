"""Name each cluster: with a stock name where one fits, or else with phrases of its own texts."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np
import regex
from wordfreq import available_languages, top_n_list

from sentiment_core.data.language import languages_of, mostly_english
from sentiment_core.data.splits import Rows
from sentiment_core.maps.projection import Points
from sentiment_core.maps.stock_names import StockNames
from sentiment_core.maps.subjects import Noise, has_content
from sentiment_core.maps.themes import unit
from sentiment_core.text import NEGATION, lower_words, lowered, word_texts
from sentiment_core.wording import capitalised

_CLAUSE_END = regex.compile(r"[.,;:!?()\"](?:\s|$)|\s(?:and|but|or|because)\s", regex.IGNORECASE)
_NEGATION = regex.compile(NEGATION)
_LINKS = {"of", "to", "for", "in", "on", "with", "by", "the", "my", "a"}
_PARTICLES = {"up", "out", "off"}
_LEAST_FIT, _LEAST_COVERED, _LEAST_HOLDING = 0.22, 0.15, 0.05
_LEAST_STOCK_FIT, _AGAINST_A_LIST = 0.16, 0.75
_FILLER_WORDS = 120  # a language's commonest
_SHORTLIST, _MOST_WORDS, _LOOKED_AT = 30, 5, 600


def _is_phrase(words: Sequence[str], telling: Sequence[bool]) -> bool:
    """It starts and ends on a word that says something, as "not working" and "set up" do."""
    opens = telling[0] or (len(words) > 1 and bool(_NEGATION.search(words[0])))
    closes = telling[-1] or (len(words) > 1 and words[-1] in _PARTICLES and telling[-2])
    inner = zip(words[1:-1], telling[1:-1], strict=True)
    return opens and closes and all(t or w in _LINKS or _NEGATION.search(w) for w, t in inner)


def _phrases(text: str, noise: Noise, filler: Collection[str]) -> set[str]:
    found = set()
    for clause in _CLAUSE_END.split(text[:_LOOKED_AT]):
        words = [word.lstrip("#") for word in lower_words(clause)]
        telling = [
            has_content(w)
            and w not in filler
            and not w[0].isdigit()
            and not noise.is_brand(w)
            and not w.startswith(("@", "http", "www."))
            for w in words
        ]
        for size in (1, 2, 3):
            for start in range(len(words) - size + 1):
                if _is_phrase(run := words[start : start + size], telling[start : start + size]):
                    found.add(" ".join(run))
    return found


def _filler_of_other_languages(texts: Sequence[str]) -> set[str]:
    sample = texts[:: len(texts) // 400 + 1]
    found = set() if mostly_english(sample) else set(languages_of(sample, least_share=0.1))
    known = found & set(available_languages("small")) - {"en"}
    return {word for language in known for word in top_n_list(language, _FILLER_WORDS, "small")}


def _stems(phrase: str) -> set[str]:
    return {word.rstrip("s")[:4] for word in phrase.split() if has_content(word)}


def _misleads(phrase: str, counts: Counter[str]) -> bool:
    """As "not fast" would, where most say "fast"."""
    return bool(_NEGATION.search(phrase)) and counts[phrase] < 0.4 * counts[phrase.split()[-1]]


def names_for(
    texts: Sequence[str], vectors: Points, clusters: Rows, noise: Noise, stock: StockNames
) -> list[str]:
    """A phrase must be common in its cluster, rare outside it, and close to it in meaning.

    A cluster that no phrase describes gets no name.
    """
    embed, everyone = stock.embed, vectors.mean(axis=0)
    filler = _filler_of_other_languages(texts)
    held = [_phrases(text, noise, filler) for text in texts]
    overall, names = Counter(phrase for own in held for phrase in own), list[str]()
    usual_names = []
    for number in range(clusters.max() + 1):
        rows = np.flatnonzero(clusters == number)
        counts = Counter(phrase for row in rows for phrase in held[row])
        evidence = {
            phrase: count
            / overall[phrase]
            * (count / len(rows)) ** 0.7
            * (1.5 if " " in phrase else 1)
            for phrase, count in counts.items()
            if (count > 1 or len(rows) < 8) and not _misleads(phrase, counts)
        } or dict.fromkeys(counts, 1.0)
        shortlist = sorted(evidence, key=lambda phrase: (-evidence[phrase], phrase))[:_SHORTLIST]
        centre = unit(vectors[rows].mean(axis=0))
        likeness = embed(shortlist) @ centre if shortlist else np.zeros(0)
        scores = {
            p: evidence[p] * max(like, 0.01) ** 1.5
            for p, like in zip(shortlist, likeness, strict=True)
        }
        ranked = sorted(scores, key=lambda phrase: -scores[phrase])
        common = [p for p in ranked if counts[p] >= max(3, _LEAST_HOLDING * len(rows))]
        name = _name(common or ranked, scores, names)
        fit = float((vectors[rows] @ embed([name])[0]).mean()) if name else 0
        stems = _stems(name.replace(",", ""))
        covered = np.mean([any(_stems(phrase) & stems for phrase in held[row]) for row in rows])
        names.append(name if fit >= _LEAST_FIT and covered >= _LEAST_COVERED else "")
        own = vectors[rows].mean(axis=0) - 0.5 * everyone  # what sets the cluster apart
        usual = stock.best([texts[int(row)][:_LOOKED_AT] for row in rows], own)
        stock_fit, own_fit = embed([usual, names[-1]]) @ own
        # A list of words always fits its rows a little better than a name, and reads worse.
        needed = own_fit * (_AGAINST_A_LIST if "," in name or " " not in name else 1)
        better = stock_fit >= max(_LEAST_STOCK_FIT, needed * bool(names[-1]))
        usual_names.append(usual if better else "")
    spelling = _spellings(texts)
    return [
        usual or capitalised(regex.sub(r"[^\s,]+", lambda w: spelling.get(w[0], w[0]), name))
        for usual, name in zip(usual_names, names, strict=True)
    ]


def _spellings(texts: Sequence[str]) -> dict[str, str]:
    """Each word as it is most often written inside a sentence, such as "PIN" and "GitHub"."""
    inside = (
        word_texts(part)[1:] for text in texts for part in _CLAUSE_END.split(text[:_LOOKED_AT])
    )
    counts = Counter(word for words in inside for word in words)
    return {lowered(word): word for word, count in reversed(counts.most_common()) if count > 2}


def _name(ranked: list[str], scores: dict[str, float], taken: list[str]) -> str:
    """The best phrase, and one or two more that add something to it."""
    for place, first in enumerate(ranked):
        # A lone word gives way to a phrase around it that is nearly as good.
        longer = (
            p for p in ranked if first in p.split() and " " in p and scores[p] > 0.5 * scores[first]
        )
        parts = [next(longer, first)]
        for phrase in ranked[place + 1 :]:
            words = sum(len(part.split()) for part in parts)
            new = not _stems(phrase) & set().union(*map(_stems, parts))
            worth = scores[phrase] > (0.15 if words == 1 else 0.4) * scores[first]
            if new and worth and len(parts) < 3 and words + len(phrase.split()) <= _MOST_WORDS:
                parts.append(phrase)
        name = ", ".join(parts)
        if name not in taken:
            return name
    return ""
