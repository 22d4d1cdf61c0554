"""Steps that tidy a text before a model reads it. A model saves the names of its own."""

import html
import unicodedata
from collections.abc import Callable, Sequence

import regex

from sentiment_core.text import EMOJI, HANDLE, HTML_TAG, LINK

_TAG, _LINK, _HANDLE, _EMOJI = map(regex.compile, (HTML_TAG, LINK, HANDLE, EMOJI))
_REPEATED_EMOJI = regex.compile(rf"({EMOJI})\1+")


def _without_html(text: str) -> str:
    return html.unescape(_TAG.sub(" ", text))


def _plain_links(text: str) -> str:
    return _HANDLE.sub("@user", _LINK.sub("http", text))


def _named_emoji(text: str) -> str:
    """Most encoders read every emoji as one unknown token, but know the words in its name."""
    if text.isascii():
        return text
    return _EMOJI.sub(
        lambda emoji: f" {unicodedata.name(emoji[0][0], '').lower()} ",
        _REPEATED_EMOJI.sub(r"\1", text),
    )


STEPS: dict[str, Callable[[str], str]] = {
    "html": _without_html,
    "links": _plain_links,
    "emoji": _named_emoji,
}
DEFAULT_STEPS = ("html", "links", "emoji")


def clean(texts: Sequence[str], steps: Sequence[str]) -> list[str]:
    if not steps:
        return list(texts)
    # Full-width and decorative letters become the plain ones that a model knows.
    cleaned = [unicodedata.normalize("NFKC", text) for text in texts]
    for name, step in STEPS.items():
        if name in steps:
            cleaned = [step(text) for text in cleaned]
    return [" ".join(text.split()) for text in cleaned]
