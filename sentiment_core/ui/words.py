"""Sentences on a page. They may quote the user's text, so none is read as Markdown or HTML."""

import re
import string
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from html import escape
from typing import Literal

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from sentiment_core.errors import LensError, faults_in_plain_words

_NEWS = "news"


def headline(text: str) -> None:
    st.html(f'<p class="lens-headline" role="status">{escape(text)}</p>')


def subtitle(text: str) -> None:
    st.html(f'<h3 class="lens-subtitle">{escape(text)}</h3>')


def aside(text: str) -> None:
    if text:
        st.html(f'<p class="lens-aside">{escape(text)}</p>')


def point(title: str, text: str) -> None:
    st.html(f'<p class="lens-point"><b>{escape(title)}.</b> {escape(text)}</p>')


def quotation(text: str) -> None:
    st.html(f'<div class="lens-text" dir="auto">{escape(text)}</div>')


def notice(text: str, tone: Literal["note", "problem"] = "note") -> None:
    role = "alert" if tone == "problem" else "note"
    st.html(f'<p class="lens-notice lens-{tone}" role="{role}">{escape(text)}</p>')


def bullets(title: str, items: list[str]) -> None:
    if items:
        points = "".join(f"<li>{escape(item)}</li>" for item in items)
        st.html(f'<div class="lens-notice"><b>{escape(title)}</b><ul>{points}</ul></div>')


def as_plain_label(text: str) -> str:
    """For a widget's label, which is always read as Markdown."""
    return re.sub(f"([{re.escape(string.punctuation)}])", "\\\\\\1\u2060", " ".join(text.split()))


def for_screen_readers(text: str) -> str:
    """Part of a widget's label that is not shown: the style sheet hides struck-out emphasis."""
    return f"~~*({as_plain_label(text)})*~~"


def in_columns[Item](items: Sequence[Item], across: int) -> list[tuple[DeltaGenerator, Item]]:
    """A column for each item, in as many rows as it takes."""
    columns = [c for _ in range(0, len(items), across) for c in st.columns(across, gap="medium")]
    return list(zip(columns, items, strict=False))


@contextmanager
def open_tab[Item](tabs: Mapping[str, Item], key: str, about: str = "") -> Iterator[Item]:
    """Only the open tab is drawn. While `about` stays the same, it is open again on coming back."""
    kept = f"last {key} {about}"
    if about and key not in st.session_state and st.session_state.get(kept) in tabs:
        st.session_state[key] = st.session_state[kept]
    places = dict(zip(tabs, st.tabs(list(tabs), key=key, on_change="rerun"), strict=True))
    title = st.session_state[kept] = next(title for title in tabs if places[title].open)
    with places[title], mistakes_explained():
        yield tabs[title]


def announce(text: str) -> None:
    """Say something once, on the page as it is next drawn."""
    st.session_state[_NEWS] = text


def news() -> None:
    with st.container():  # always there, so that what follows keeps its place
        if text := st.session_state.pop(_NEWS, ""):
            notice(text)


@contextmanager
def mistakes_explained() -> Iterator[None]:
    try:
        with faults_in_plain_words():
            yield
    except LensError as error:
        notice(str(error), "problem")
