"""Rename, merge, remove and add themes, and keep the set for another file."""

import streamlit as st

from sentiment_core.errors import LensError
from sentiment_core.maps.theme_store import SavedThemes
from sentiment_core.maps.themes import ThemeSet
from sentiment_core.ui import words
from sentiment_core.ui.map.state import OpenThemes
from sentiment_core.ui.map.view import View
from sentiment_core.wording import counted, listed, quoted
from sentiment_core.workflows.atlas import MOST_DRAWN
from sentiment_core.workflows.theming import Themed

_BEFORE = "themes before the last change"


def edit_themes(view: View) -> None:
    themes = view.themes
    words.news()
    path, before = st.session_state.get(_BEFORE, (None, None))
    if before and path == themes.edited_path and st.button("Undo the last change"):
        themes.change(st.session_state.pop(_BEFORE)[1])
        st.rerun()
    left, right = st.columns(2, gap="large")
    with left, st.form(f"change {themes.key}"), words.mistakes_explained():
        _change(themes)
    with right, st.form(f"add {themes.key}"), words.mistakes_explained():
        _add(themes)
    with st.form("save themes"), words.mistakes_explained():
        _save(themes)
    if themes.edited_path.exists():
        with st.popover("Undo all my changes"):
            st.button("Go back to the themes as they came", on_click=themes.edited_path.unlink)


def _keep(themes: OpenThemes, changed: ThemeSet, news: str) -> None:
    st.session_state[_BEFORE] = (themes.edited_path, themes.themed.themes)
    themes.change(changed)
    words.announce(news)
    st.rerun()


def _change(themes: OpenThemes) -> None:
    current, sizes = themes.themed.themes, themes.themed.counts
    words.subtitle("Rename, merge or remove")
    chosen = st.multiselect(
        "Themes",
        sorted(current.names, key=lambda name: -sizes.get(name, 0)),
        placeholder="One to rename, or several to merge",
    )
    name = st.text_input("New name")
    with st.container(horizontal=True):
        merge, remove = (
            st.form_submit_button("Rename or merge", type="primary"),
            st.form_submit_button("Remove"),
        )
    if (merge or remove) and not chosen:
        raise LensError("Choose a theme first.")
    named = listed([quoted(each) for each in chosen])
    if merge:
        name = name.strip() or (chosen[0] if len(chosen) > 1 else "")
        _keep(themes, current.merged(chosen, name), f"Made {quoted(name)} of {named}.")
    if remove:
        _keep(themes, current.without(chosen), f"Removed {named}.")


def _add(themes: OpenThemes) -> None:
    atlas, themed = themes.atlas, themes.themed
    words.subtitle("Add a theme of your own")
    description = st.text_input("What is it about?", placeholder="The delivery came late").strip()
    name = st.text_input("Its name, if that should be shorter").strip() or description
    if not st.form_submit_button("Add the theme", type="primary"):
        return
    if not description:
        raise LensError("Describe the theme in a few words first.")
    known = atlas.vectors[atlas.themed[:MOST_DRAWN]]
    changed = themed.themes.with_described(name, atlas.embed([description])[0], known)
    count = Themed(atlas, changed, themed.from_elsewhere, themed.among).counts.get(
        changed.names[-1], 0
    )
    advice = " It is kept for other files; try other words if you expected some." * (not count)
    _keep(themes, changed, f"Added {quoted(name)}, which has {counted(count, 'comment')}.{advice}")


def _save(themes: OpenThemes) -> None:
    words.subtitle("Keep these themes for next month's file")
    title = st.text_input("Name for this set", themes.saved_title, width=420)
    replace = st.checkbox("Replace a set of the same name")
    if st.form_submit_button("Save the set"):
        SavedThemes(themes.reading.workspace).save(themes.themed.themes, title, replace)
        words.announce(
            f"Saved. With another file open, choose {quoted(title)} under “Themes to use”."
        )
        st.rerun()
