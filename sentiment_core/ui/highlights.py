"""Draw an explanation on the original text."""

from html import escape

import pandas as pd
import streamlit as st

from sentiment_core.explainers.explanation import Explanation
from sentiment_core.explainers.methods import METHODS, explain_every_label
from sentiment_core.models.library import load_model, locate
from sentiment_core.ui import charts, words
from sentiment_core.ui.palette import for_and_against
from sentiment_core.ui.tables import download_button
from sentiment_core.workspace import Workspace

_FAINTEST = 0.1  # of the strongest word; anything weaker is left plain
_FULL_COLOUR = 0.05  # so that a text in which nothing matters is not painted boldly


def highlighted(why: Explanation) -> str:
    """Solid or dotted underlines say what the colours say, for those who cannot see them."""
    strongest = max([_FULL_COLOUR, *map(abs, why.scores)])
    pieces, position = [], 0
    for word, score in zip(why.spans, why.scores, strict=True):
        if abs(score) >= _FAINTEST * strongest:
            pieces.append(escape(why.text[position : word.start]))
            pieces.append(
                _mark(word.text, score / strongest, why.label, f"{score * 100:+.1f} points")
            )
            position = word.end
    pieces.append(escape(why.text[position:]))
    return f'<div class="lens-text" dir="auto" tabindex="0">{"".join(pieces)}</div>'


def _mark(text: str, strength: float, label: str, tip: str = "") -> str:
    colour = for_and_against(label)[strength < 0]
    opacity = round(255 * (0.1 + 0.5 * abs(strength)))
    line = "dotted" if strength < 0 else "solid"
    style = f"background:{colour}{opacity:02x};border-bottom:3px {line} {colour}"
    return f'<mark style="{style}" title="{tip}">{escape(text)}</mark>'


def legend(label: str) -> None:
    towards = _mark(f"pushes towards “{label}”", 0.7, label)
    away = _mark("pushes away from it", -0.7, label)
    st.html(f'<p class="lens-legend">{towards} {away} Stronger colour, stronger push.</p>')


@st.cache_data(max_entries=200, show_spinner=False)
def _explanations(source: str, version: str, text: str, method: str) -> dict[str, Explanation]:
    return explain_every_label(load_model(source), text, method)


def side_by_side(workspace: Workspace, model_name: str, text: str, label: str) -> None:
    legend(label)
    shown = []
    for column, (name, method) in zip(
        st.columns(len(METHODS), gap="large"), METHODS.items(), strict=True
    ):
        with column:
            st.subheader(method.title, anchor=False)
            words.aside(method.description)
            with st.spinner("Testing the words", show_time=True):
                why = _explanations(*locate(model_name, workspace), text, name)[label]
            st.html(highlighted(why))
            charts.strongest_words(why)
            shown.append(why)
    if shown[0].is_grouped:
        words.aside(
            "This text is long, so its most telling sentences were tested word by word, "
            "and the rest a passage at a time. Paste in one passage to see its words."
        )
    if not shown[0].spans:
        words.aside("This text has no words to highlight.")
        return
    scores = {METHODS[why.method].title: why.scores for why in shown}
    table = pd.DataFrame({"Word": shown[0].words, "Label": label, **scores})
    download_button("Download the word scores", lambda: table, "Word scores")
