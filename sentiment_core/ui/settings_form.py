"""A model's settings as widgets, drawn from their descriptions in the catalog."""

from typing import Any

import streamlit as st

from sentiment_core.models.catalog import architecture
from sentiment_core.models.settings import Setting


def settings_form(kind: str, saved_models: list[str]) -> dict[str, Any]:
    """The settings that differ from their defaults."""
    options = architecture(kind).options
    defaults, described, changed = options(), options.described(), dict[str, Any]()
    # A kind's own settings come last in its class, and matter most.
    names = list(reversed(described))
    for start in range(0, len(names), 3):
        for column, name in zip(
            st.columns(3, vertical_alignment="bottom"), names[start : start + 3], strict=False
        ):
            with column:
                default = getattr(defaults, name)
                value = _widget(f"{kind} {name}", described[name], default, saved_models)
                changed |= {} if value in (default, None) else {name: value}
    return changed


def _widget(key: str, about: Setting, default: Any, saved_models: list[str]) -> Any:
    common: dict[str, Any] = {"key": key, "help": about.help or None, "persist_state": "session"}
    if isinstance(default, bool):
        return st.toggle(about.title, default, **common)
    if about.between:
        low, high = (type(default)(end) for end in about.between)
        style = "%g" if isinstance(default, float) else None
        if default == 0:  # which stands for "choose for me"
            common["placeholder"] = "Automatic"
        return st.number_input(about.title, low, high, default or None, format=style, **common)
    if about.names_models:
        return ",".join(st.multiselect(about.title, saved_models, **common))
    choices = list(about.among or about.suggestions)
    return st.selectbox(
        about.title, choices, choices.index(default), accept_new_options=not about.among, **common
    )
