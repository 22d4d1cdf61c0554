"""Slow work on a page goes one at a time, so that a room's quick answers stay quick."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from sentiment_core.wording import counted

_waiting: list[object] = []
_changed = threading.Condition()


@contextmanager
def in_turn() -> Iterator[None]:
    """Whoever moves on to something else gives up their place."""
    note, ticket = st.empty(), object()
    _waiting.append(ticket)
    try:
        while ahead := _waiting.index(ticket):
            # Drawing is also where Streamlit stops a script that the user has left.
            note.caption(f"Waiting for its turn, behind {counted(ahead, 'other')}…")
            with _changed:
                _changed.wait_for(lambda: _waiting.index(ticket) != ahead, 1)
        note.empty()
        yield
    finally:
        with _changed:
            _waiting.remove(ticket)
            _changed.notify_all()
