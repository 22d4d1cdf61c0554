"""Slow work on a page goes one at a time, so that a room's quick answers stay quick."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from sentiment_core.wording import counted
from sentiment_core.workspace import Workspace

_waiting: list[object] = []
_changed = threading.Condition()
_asked_at: dict[Workspace, float] = {}
_CROWD, _RECENT_SECONDS = 4, 30


def is_crowded(workspace: Workspace) -> bool:
    """Also notes that this person is asking. The owner, on the projector, is never held back."""
    now = time.monotonic()
    with _changed:
        _asked_at[workspace] = now
        for gone in [who for who, at in _asked_at.items() if now - at > _RECENT_SECONDS]:
            del _asked_at[gone]
        return workspace.is_visitor and len(_asked_at) >= _CROWD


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
