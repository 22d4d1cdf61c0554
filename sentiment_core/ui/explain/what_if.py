"""Strike words out or edit the text, and see the answer move."""

import string
from dataclasses import replace

import regex
import streamlit as st

from sentiment_core.explainers.flipping import MOST_EDITS, Flip, smallest_flip
from sentiment_core.explainers.methods import check_explainable
from sentiment_core.explainers.perturbation import LONG_TEXT, Perturber, without
from sentiment_core.models.library import load_model
from sentiment_core.text import LINK, split_words
from sentiment_core.ui import words
from sentiment_core.ui.answer import before_and_after
from sentiment_core.ui.explain.subject import Subject
from sentiment_core.ui.text_list import on_phone

_ONE_LINE = 140  # characters
_MARKDOWN = regex.compile(f"[{regex.escape(string.punctuation)}]")


def _pill(place: int, text: str) -> str:
    """A pill's label is read as Markdown, and is what tells it from another with the same word."""
    short = regex.sub(LINK, "(link)", " ".join(text.split()))
    # An invisible joiner after each mark keeps :codes: and arrows from turning into symbols.
    escaped = _MARKDOWN.sub("\\\\\\g<0>\u2060", short[:50] + "…" * (len(short) > 50))
    return "\u2060" + escaped + "\u200b" * place


@st.fragment
def what_if(subject: Subject) -> None:
    key = f"edited {hash(subject.text)}"
    pills, outcome = st.container(key="strike"), st.container()
    if len(subject.text) <= _ONE_LINE and "\n" not in subject.text and not on_phone():
        text = st.text_input("Or edit the text", subject.text, key=key, live=True)
    else:
        text = st.text_area("Or edit the text, then click outside it", subject.text, key=key)
    with pills, words.mistakes_explained():
        check_explainable(text)
        long = len(split_words(text)) > LONG_TEXT
        parts = Perturber.of(subject.model, text, by_sentence=long)
        spans = [(parts.words[g[0]].start, parts.words[g[-1]].end) for g in parts.groups]
        struck = st.pills(
            f"Click a {'passage' if long else 'word'} to strike it out",
            range(len(spans)),
            selection_mode="multi",
            format_func=lambda place: _pill(place, text[slice(*spans[place])]),
            key=f"struck {hash(text)}",
        )
        changed = without(text, (spans[place] for place in sorted(struck))) if struck else text
        with outcome:
            after = replace(subject, text=changed).chances
            before_and_after(subject.chances, after, changed != subject.text)
    if text.strip():
        _search(replace(subject, text=text))


@st.cache_data(max_entries=100, show_spinner="Trying small changes")
def _flip(source: str, version: str, text: str) -> Flip | None:
    return smallest_flip(load_model(source), text)


def _search(subject: Subject) -> None:
    words.subtitle("What would change its mind?")
    if len(split_words(subject.text)) > LONG_TEXT:
        words.aside(f"This search is for texts of up to {LONG_TEXT} words. Paste in one passage.")
    elif st.button("Find the smallest change"):
        if found := _flip(subject.source, subject.version, subject.text):
            words.notice(f"{found} This was checked by running the model on:")
            words.quotation(found.text)
        else:
            words.notice(f"No change of up to {MOST_EDITS} words was found that flips the answer.")
        words.aside(
            "The search removes words, swaps common ones for their opposites, and adds “not”."
        )
