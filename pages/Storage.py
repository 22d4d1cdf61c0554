"""See what is stored, publish some of it to visitors, and delete any of it."""

from html import escape
from pathlib import Path

import streamlit as st

from sentiment_core.files import size_of
from sentiment_core.models.starters import DEFAULT_MODEL
from sentiment_core.sharing import storage
from sentiment_core.sharing.publishing import set_published
from sentiment_core.sharing.visitors import KEPT_HOURS
from sentiment_core.ui import frame, models, words
from sentiment_core.ui.choices import forget_choices, last_explained
from sentiment_core.wording import in_bytes, quoted
from sentiment_core.workspace import PUBLISHED, SAMPLE_NAME, VISITOR_QUOTA, Workspace


def delete(workspace: Workspace, thing: storage.Stored) -> None:
    thing.delete()
    forget_choices()
    last_explained(workspace.root).clear()
    if thing.kind == storage.MODELS and models.current_model(workspace) == thing.name:
        models.use_model(workspace, DEFAULT_MODEL)
    if not workspace.is_visitor:  # the copies in memory go too; visitors share these caches
        st.cache_resource.clear()
        st.cache_data.clear()
    words.announce(f"Deleted {quoted(thing.name)}.")
    st.rerun()


def publish(thing: storage.Stored, folder: Path, wanted: bool) -> None:
    set_published(folder, wanted)
    if thing.kind == storage.FILES and not wanted:
        st.toast("Visitors who have opened it keep their copies, until their work is deleted.")


def line(workspace: Workspace, thing: storage.Stored) -> None:
    key = f"{thing.kind} {thing.key}"
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        with st.container():
            size = in_bytes(thing.size).replace(" ", "&nbsp;")
            st.html(f"<b>{escape(thing.name)}</b> · {size}")
        if thing.folder and not workspace.is_visitor and thing.name != SAMPLE_NAME:
            was = st.session_state[f"publish {key}"] = (thing.folder / PUBLISHED).exists()
            st.toggle(
                "Visitors may use it",  # a switch reads its Markdown aloud, so it gets no name
                key=f"publish {key}",
                on_change=publish,
                args=(thing, thing.folder, not was),
            )
        label = f"Delete {words.for_screen_readers(thing.name)}"
        with st.popover(label, key=f"delete {key} {thing.size}"):
            words.aside(thing.loss)
            if st.button("Yes, delete", key=f"sure {key}"):
                delete(workspace, thing)


with frame.page("Storage", "") as workspace:
    things, used = storage.inventory(workspace), in_bytes(size_of(workspace.root))
    if not things:
        words.headline("None of your work is stored yet.")
        st.page_link(frame.START, label="Open a file, or the sample", icon=":material/upload_file:")
    elif workspace.is_visitor:
        words.headline(f"You are using {used} of your {in_bytes(VISITOR_QUOTA)}.")
    else:
        words.headline(f"Your work takes {used}.")
    words.aside(
        f"It is on the host's computer, where other visitors cannot see it, and is deleted "
        f"{KEPT_HOURS} hours after your last visit."
        if workspace.is_visitor
        else f"It is in {workspace.root}. A visitor who opens a file that you let them use gets "
        "their own copy of all of it."
    )
    words.news()
    if not workspace.is_visitor:
        things += storage.downloads()
    for kind in dict.fromkeys(thing.kind for thing in things):
        st.subheader(kind, anchor=False)
        for thing in things:
            if thing.kind == kind:
                line(workspace, thing)
