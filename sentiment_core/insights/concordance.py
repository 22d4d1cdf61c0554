"""Find a word, with the words on either side of it."""

import pandas as pd
import regex

_CONTEXT = 60  # characters


def in_context(texts: pd.Series, query: str, most: int) -> tuple[pd.DataFrame, pd.Index]:
    """Each text's first match, for the first `most` texts; and every matching text's index."""
    words = query.split()
    likely = texts[texts.str.contains(max(words, key=len), case=False, regex=False)]
    # "art" finds "artful" and not "start". Scripts without spaces have no such edge.
    edge = r"(?<![\p{Latin}\d])" if words[0][0].isalnum() else ""
    pattern = regex.compile(edge + r"\s+".join(map(regex.escape, words)), regex.IGNORECASE)
    matches = likely.map(pattern.search).dropna()
    lines = [
        (
            "…" * (m.start() > _CONTEXT) + m.string[max(0, m.start() - _CONTEXT) : m.start()],
            m[0],
            m.string[m.end() : m.end() + _CONTEXT] + "…" * (len(m.string) > m.end() + _CONTEXT),
        )
        for m in matches.head(most)
    ]
    return pd.DataFrame(lines, matches.index[:most], ["before", "match", "after"]), matches.index
