"""What the user has open. Each tab has its own, and a new tab starts from the last ones made."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import streamlit as st

from sentiment_core.errors import LensError
from sentiment_core.workspace import Workspace


def chosen(workspace: Workspace, name: str, default: Any = None) -> Any:
    if "choices" not in st.session_state:
        st.session_state["choices"] = workspace.choices()
    return st.session_state["choices"].get(name, default)


def choose(workspace: Workspace, name: str, value: Any, remember: bool = True) -> None:
    if chosen(workspace, name) != value:
        st.session_state["choices"][name] = value
        if remember:
            with suppress(LensError, OSError):  # on a full disk, it still holds in this tab
                workspace.remember(**{name: value})


def forget_choices() -> None:
    """They are then read from the workspace again."""
    st.session_state.pop("choices", None)


@st.cache_resource(max_entries=400, ttl=3600, show_spinner=False)
def last_explained(workspace_root: Path) -> dict[str, str]:
    """The text and model, for a reload. In memory, so that neither disk nor address holds them."""
    return {}
