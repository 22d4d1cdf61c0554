"""Choose a model, and offer the offline one when it cannot be downloaded."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import streamlit as st

from sentiment_core.errors import DownloadError, LensError
from sentiment_core.models.library import load_model, locate, model_entries
from sentiment_core.models.starters import DEFAULT_MODEL, OFFLINE_MODEL, STARTERS
from sentiment_core.ui import words
from sentiment_core.ui.choices import choose, chosen, last_explained
from sentiment_core.workspace import Workspace

if TYPE_CHECKING:
    from sentiment_core.models.classifier import Classifier
    from sentiment_core.workflows.waiting import Workload

WANTED_MODEL = "model for this text"  # from another page; it does not become the usual model
_BAD_NAME = "bad model name"


def current_model(workspace: Workspace) -> str:
    for_the_file = chosen(workspace, _for_the_file(workspace))
    return str(for_the_file or chosen(workspace, "model", DEFAULT_MODEL))


def _for_the_file(workspace: Workspace) -> str:
    return f"model for {chosen(workspace, 'file')}"


def use_model(workspace: Workspace, name: str, remember: bool = True) -> None:
    choose(workspace, _for_the_file(workspace), None, remember)
    choose(workspace, "model", name, remember)
    last_explained(workspace.root).pop("model", None)


def use_for_this_file(workspace: Workspace, name: str) -> None:
    """What suits one file, such as a model for its language, must not follow to the next."""
    choose(workspace, _for_the_file(workspace), name)


def drop_missing_model(workspace: Workspace) -> None:
    """It may have been deleted in another tab, or withdrawn by the host."""
    name = current_model(workspace)
    try:
        locate(name, workspace)
    except LensError:
        use_model(workspace, DEFAULT_MODEL)
        words.notice(f"The model “{name}” is no longer here, so “{DEFAULT_MODEL}” is in use.")


def pick_model(workspace: Workspace, instead: str = "", workload: Workload | None = None) -> str:
    """`instead` is shown in place of the usual model, until the user chooses one."""
    names = [entry.name for entry in model_entries(workspace)]
    current = st.session_state["model"] = instead or current_model(workspace)

    def title(name: str) -> str:
        if name not in STARTERS:
            return name
        wait = f", {workload.in_full(name)}" if workload else ""
        return f"{STARTERS[name].purpose} ({name}{wait})"

    st.selectbox(
        "Model",
        list(dict.fromkeys([*names, current])),
        key="model",
        format_func=title,
        accept_new_options=not workspace.is_visitor,
        on_change=_take_choice,
        args=(workspace,),
        help=None
        if workspace.is_visitor
        else "For any other, type a Hugging Face classifier as owner/name, or a folder.",
    )
    if problem := st.session_state.pop(_BAD_NAME, None):
        words.notice(problem, "problem")
    return current


def _take_choice(workspace: Workspace) -> None:
    """A mistyped name is reported, and the model stays as it was."""
    try:
        locate(st.session_state["model"] or "", workspace)
        use_model(workspace, st.session_state["model"])
        st.session_state.pop(WANTED_MODEL, None)
    except LensError as error:
        st.session_state[_BAD_NAME] = str(error)


@contextmanager
def way_back_to_default(workspace: Workspace) -> Iterator[None]:
    try:
        yield
    except LensError as error:
        words.notice(str(error), "problem")
        offer_other_model(workspace, isinstance(error, DownloadError))


def ready_model(workspace: Workspace, name: str = "") -> Classifier | None:
    waiting = "Getting the model ready. The first time, it is downloaded."
    with way_back_to_default(workspace), st.spinner(waiting):
        return load_model(name or current_model(workspace), workspace)
    return None


def offer_other_model(workspace: Workspace, needs_download: bool) -> None:
    if current_model(workspace) != DEFAULT_MODEL:
        st.button("Use the default model", on_click=use_model, args=(workspace, DEFAULT_MODEL))
    if needs_download:
        arguments = (workspace, OFFLINE_MODEL)
        st.button("Use the offline model", type="primary", on_click=use_model, args=arguments)
