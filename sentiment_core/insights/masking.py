"""Hide e-mail addresses, and phone and card numbers, in text that will be passed on."""

import regex

_EMAIL = regex.compile(
    r"(?<![\w.+%'-])[\w.+%'-]{1,64}(?:\s?[@\uff20]\s?|\s?[\[(]at[\])]\s?)"
    r"[\w-]{1,63}(?:(?:\.|\s?[\[(]dot[\])]\s?)[\w-]{1,63})+",
    regex.IGNORECASE,
)
_GAP = r"[\s.()/\p{Pd}\u2212\u200b-\u200d]{0,3}"
_NUMBER = regex.compile(rf"[+(]{{0,2}}\d(?:{_GAP}[\d*•]){{6,}}")
_DATE_OR_SUM = regex.compile(
    r"(?:19|20)\d\d([-/.])[01]?\d\1[0-3]?\d|[0-3]?\d([-/.])[0-3]?\d\2(?:19|20)\d\d"
    r"|(?:19|20)\d\d ?\p{Pd} ?(?:19|20)\d\d|\d{1,6}\.\d\d"
)


def masked(text: str) -> str:
    """Any run of seven digits or more goes, unless it is a date or a sum of money."""
    text = _EMAIL.sub("[e-mail]", text)
    return _NUMBER.sub(
        lambda run: run[0] if _DATE_OR_SUM.fullmatch(run[0].lstrip("(")) else "[number]", text
    )
