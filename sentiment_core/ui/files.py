"""Bring a file in: dropped, pasted, the sample, or one from before."""

import streamlit as st

from sentiment_core.errors import LensError
from sentiment_core.files import ASSETS
from sentiment_core.ui import words
from sentiment_core.ui.choices import choose, chosen
from sentiment_core.workspace import StoredFile, Workspace

SAMPLE_NAME = "Fernway Kitchen sample.csv"
SAMPLE_NOTE = "The sample is invented and model-labelled: a year of comments on a recipe-box firm."
_OPENED = "files opened"  # part of the widgets' keys, so that each file is opened only once


def current_file(workspace: Workspace) -> StoredFile | None:
    try:
        return workspace.file(chosen(workspace, "file", ""))
    except LensError:  # none has been opened, or it has since been deleted
        return None


def drop_zone(workspace: Workspace, then: str | None = None) -> None:
    """`then` is the page to go to with the file; by default, this one."""
    opened = st.session_state.get(_OPENED, 0)
    with st.container(key="drop_zone"):
        upload = st.file_uploader("Drop a file of comments here", key=f"upload {opened}")
    words.aside("Excel, CSV, TSV, text, ODS, JSON or Parquet. It stays on this computer.")
    if upload:
        _open(workspace, workspace.add_file(upload.name, upload.getvalue()).id, then)
    with st.container(horizontal=True):
        if st.button("Try the sample", type="primary", help=SAMPLE_NOTE):
            sample = (ASSETS / "sample.csv").read_bytes()
            _open(workspace, workspace.add_file(SAMPLE_NAME, sample).id, then)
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
