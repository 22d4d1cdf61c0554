"""Bring a file in: dropped, pasted, the sample, or one from before."""

import streamlit as st

from sentiment_core.errors import LensError
from sentiment_core.sharing.visitors import KEPT_HOURS
from sentiment_core.ui import words
from sentiment_core.ui.choices import choose, chosen
from sentiment_core.workspace import (
    PUBLISHED,
    SAMPLE_NAME,
    VISITOR_FILE,
    StoredFile,
    Workspace,
    sample_content,
)

SAMPLE_NOTE = "The sample is invented and model-labelled: an AI wrote its comments and labels."
_OPENED = "files opened"  # part of the widgets' keys, so that each file is opened only once


def current_file(workspace: Workspace) -> StoredFile | None:
    try:
        return workspace.file(chosen(workspace, "file", ""))
    except LensError:  # none has been opened, or it has since been deleted
        return None


def upload_limit(workspace: Workspace, for_visitors: int = VISITOR_FILE) -> int | None:
    """In megabytes; None leaves the server's."""
    return for_visitors // 2**20 if workspace.is_visitor else None


def _published(workspace: Workspace) -> list[StoredFile]:
    files = workspace.host.files() if workspace.is_visitor else []
    return [file for file in files if (file.path.parent / PUBLISHED).exists()]


def _copied(workspace: Workspace, name: str, content: bytes) -> str:
    from sentiment_core.sharing.publishing import copy_in  # loads pandas

    return copy_in(workspace, name, content).id


def drop_zone(workspace: Workspace, then: str | None = None) -> None:
    """`then` is the page to go to with the file; by default, this one."""
    opened = st.session_state.get(_OPENED, 0)
    with st.container(key="drop_zone"):
        upload = st.file_uploader(
            "Drop a file of comments here",
            key=f"upload {opened}",
            max_upload_size=upload_limit(workspace),
        )
    kept = "It stays on this computer."
    if workspace.is_visitor:
        kept = (
            f"It goes to the host's computer, for {KEPT_HOURS} hours. Other visitors cannot see it."
        )
    words.aside(f"Excel, CSV, TSV, text, ODS, JSON or Parquet. {kept}")
    if upload:
        with words.mistakes_explained():
            _open(workspace, workspace.add_file(upload.name, upload.getvalue()).id, then)
    with st.container(horizontal=True):
        if st.button("Try the sample", type="primary", help=SAMPLE_NOTE):
            _open(workspace, _copied(workspace, SAMPLE_NAME, sample_content()), then)
        for file in _published(workspace):
            if st.button(f"Open {words.as_plain_label(file.name)}", key=f"published {file.id}"):
                _open(workspace, _copied(workspace, file.name, file.path.read_bytes()), then)
        with st.popover("Paste comments"):
            _paste_box(workspace, then)
        if earlier := {file.id: file.name for file in workspace.files()}:
            with st.popover("Open an earlier file"):
                if file_id := st.selectbox(
                    "File", earlier, None, format_func=earlier.__getitem__, key=f"earlier {opened}"
                ):
                    _open(workspace, file_id, then)


def _paste_box(workspace: Workspace, then: str | None) -> None:
    with st.form("paste", border=False):
        pasted = st.text_area("One comment a line, or cells copied from a spreadsheet", height=180)
        submitted = st.form_submit_button("Use these comments", type="primary")
    if submitted and not pasted.strip():
        words.notice("Paste some comments into the box first.")
    elif submitted:
        # The byte order mark settles the encoding, however short the text.
        content = pasted.encode("utf-8-sig", errors="replace")
        _open(workspace, workspace.add_file("Pasted comments.txt", content).id, then)


def _open(workspace: Workspace, file_id: str, then: str | None) -> None:
    choose(workspace, "file", file_id)
    st.session_state[_OPENED] = st.session_state.get(_OPENED, 0) + 1
    if then:
        st.switch_page(then)
    st.rerun()
