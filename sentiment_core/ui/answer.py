"""The model's answer for one text."""

from html import escape
from typing import TYPE_CHECKING

import streamlit as st

from sentiment_core.ui import words
from sentiment_core.ui.frame import EXPLAIN
from sentiment_core.ui.models import WANTED_MODEL
from sentiment_core.ui.palette import colours
from sentiment_core.wording import percent

if TYPE_CHECKING:
    from sentiment_core.models.classifier import Classifier

EXPLAINED_TEXT = "explained text"
_MOST_LABELS = 8


def open_in_explain(text: str, model: str = "") -> None:
    st.session_state[WANTED_MODEL] = model
    st.session_state[EXPLAINED_TEXT] = text
    st.switch_page(EXPLAIN)


def show_answer(model: "Classifier", text: str) -> str | None:
    """Returns the answer, or None where the model cannot read the text."""
    from sentiment_core.workflows.scoring import UNSURE_BELOW, note_for

    if note := note_for(text, model):
        words.notice(f"{note}.")
        return None
    chances = dict(zip(model.labels, model.predict_proba([text])[0].tolist(), strict=True))
    likeliest = sorted(chances, key=lambda label: -chances[label])
    best = likeliest[0]
    if chances[best] < UNSURE_BELOW:
        words.headline(f"Perhaps {best}, but the model is unsure ({percent(chances[best])}).")
    else:
        words.headline(
            f"{best[:1].upper()}{best[1:]}, and the model is {percent(chances[best])} sure."
        )
    bars = "".join(
        f'<span>{escape(label)}</span><span class="lens-track"><span '
        f'style="width:{chances[label]:.1%};background:{colour}"></span></span>'
        f"<span>{percent(chances[label])}</span>"
        for label, colour in colours(model.labels).items()
        if label in likeliest[:_MOST_LABELS]
    )
    st.html(f'<div class="lens-chances">{bars}</div>')
    return best
