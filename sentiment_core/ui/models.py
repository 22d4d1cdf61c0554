"""Choose a model, and offer the offline one when it cannot be downloaded."""

from typing import TYPE_CHECKING

import streamlit as st

from sentiment_core.errors import DownloadError
from sentiment_core.models.library import (
    DEFAULT_MODEL,
    OFFLINE_MODEL,
    STARTERS,
    load_model,
    model_entries,
)
from sentiment_core.ui import words
from sentiment_core.ui.choices import choose, chosen
from sentiment_core.workspace import Workspace

if TYPE_CHECKING:
    from sentiment_core.models.classifier import Classifier


def current_model(workspace: Workspace) -> str:
    return str(chosen(workspace, "model", DEFAULT_MODEL))


def pick_model(workspace: Workspace) -> str:
    names = [entry.name for entry in model_entries(workspace)]
    current = st.session_state["model"] = current_model(workspace)
    st.selectbox(
        "Model",
        list(dict.fromkeys([*names, current])),
        key="model",
        accept_new_options=True,
        on_change=lambda: choose(workspace, "model", st.session_state["model"] or current),
        help="\n\n".join(
            [
                *(f"**{name}**: {about}" for name, about in STARTERS.items()),
                "For any other, type a Hugging Face classifier as owner/name, or a folder.",
            ]
        ),
    )
    return current


def ready_model(workspace: Workspace) -> "Classifier | None":
    try:
        with st.spinner("Getting the model ready. The first time, it is downloaded."):
            return load_model(current_model(workspace), workspace)
    except DownloadError as error:
        words.notice(str(error), "problem")
        offer_offline_model(workspace)
        return None


def offer_offline_model(workspace: Workspace) -> None:
    st.button(
        "Use the offline model",
        type="primary",
        on_click=choose,
        args=(workspace, "model", OFFLINE_MODEL),
    )
