"""Cut a comment where its opinion may turn."""

import regex

from sentiment_core.text import HTML_TAG, lower_words

# In "The soup, however, was cold", the clause goes on.
_NO_VERB_NEXT = r"(?!,? (?:is|was|are|were|has|had)\b)"
_TURNS = (
    rf"but|(?:however|(?:even |al)?though){_NO_VERB_NEXT}|(?<!not |n't )yet(?= \w)|despite|whereas"
    r"|while|except|in spite of|(?:ruined|spoiled|spoilt|marred|let down) by"
    r"|unfortunately|sadly|other than that|apart from|aside from"
    r"|pero|aunque|mais|aber|jedoch|però|mas|porém"
)
_FIRM = regex.compile(
    rf"(?<!\b(?:mr|mrs|ms|dr|st|vs|e\.g|i\.e))[.!?;…]+(?:\s+|$)|\.{{2,}}|[。\uff01\uff1f\uff1b\n]"
    rf"|\s[-\u2013\u2014]+\s|--+|\u2014|{HTML_TAG}"
    rf"|(?<!\b(?:nothing|anything|all|no one|not only [^,.]{{1,60}}|a|worth|the) )\b(?:{_TURNS})\b",
    regex.IGNORECASE,
)
# A comma or "and" may only join a list, so these cut only between parts that can stand alone.
_LOOSE = regex.compile(
    rf"(?={_NO_VERB_NEXT},\s(?!which\b|who\b))"
    r"|(?=\sand (?:the|my|our|their|its?|i|we|they|he|she|you|there)\b)",
    regex.IGNORECASE,
)
_JOINT = regex.compile(r"^[\s,:]*(?:and\s)?|[\s,:]+$", regex.IGNORECASE)
_ARTICLES = {"the", "a", "an", "my", "our", "their", "this"}
_LOOKED_AT, _FEWEST_WORDS = 4_000, 2


def clauses(text: str) -> list[str]:
    """Each is a stretch of the text, without the word that turns it."""
    found: list[str] = []
    for sentence in _FIRM.split(text[:_LOOKED_AT]):
        parts: list[str] = []
        for piece in _LOOSE.split(sentence):
            if parts and min(map(_length, (parts[-1], piece))) < _FEWEST_WORDS:
                parts[-1] += piece
            else:
                parts.append(piece)
        found += [_JOINT.sub("", part) for part in parts]
    return [clause for clause in found if any(character.isalpha() for character in clause)]


def _length(piece: str) -> int:
    """A bare subject, such as "the soup", counts as one word."""
    return sum(word not in _ARTICLES for word in lower_words(_JOINT.sub("", piece)))
