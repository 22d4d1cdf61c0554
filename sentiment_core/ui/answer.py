"""The model's answer for one text."""

from html import escape
from typing import TYPE_CHECKING

import streamlit as st

from sentiment_core.palette import colours
from sentiment_core.ui import words
from sentiment_core.ui.frame import EXPLAIN
from sentiment_core.ui.links import EXPLAINED_TEXT
from sentiment_core.ui.models import WANTED_MODEL
from sentiment_core.wording import capitalised, percent

if TYPE_CHECKING:
    from sentiment_core.models.classifier import Classifier

_MOST_LABELS = 8


def open_in_explain(text: str, model: str = "") -> None:
    st.session_state[WANTED_MODEL] = model
    st.session_state[EXPLAINED_TEXT] = text
    st.switch_page(EXPLAIN)


def show_answer(model: Classifier, text: str, is_named: bool = False) -> str | None:
    """Returns the answer, or None where the model cannot read the text.

    `is_named`: a headline above already gives the answer.
    """
    from sentiment_core.models.classifier import UNSURE_BELOW
    from sentiment_core.workflows.scoring import note_for

    if note := note_for(text, model):
        words.notice(f"{note}.")
        return None
    chances = dict(zip(model.labels, model.predict_proba([text])[0].tolist(), strict=True))
    best = _likeliest(chances)[0]
    sure = percent(chances[best])
    if is_named:
        words.aside(f"The model is {'only ' * (chances[best] < UNSURE_BELOW)}{sure} sure.")
    elif chances[best] < UNSURE_BELOW:
        words.headline(f"Perhaps {best}, but the model is unsure ({sure}).")
    else:
        words.headline(f"{capitalised(best)}, and the model is {sure} sure.")
    chance_bars(chances)
    return best


def _likeliest(chances: dict[str, float]) -> list[str]:
    return sorted(chances, key=lambda label: -chances[label])[:_MOST_LABELS]


def _bars(*sides: dict[str, float]) -> str:
    shown, cells = {label for chances in sides for label in _likeliest(chances)}, []
    for label, colour in colours(list(sides[0])).items():
        if label in shown:
            cells.append(f"<span>{escape(label)}</span>")
            cells += [
                f'<span class="lens-track"><span style="width:{chances[label]:.1%};'
                f'background:{colour}"></span></span><span>{percent(chances[label])}</span>'
                for chances in sides
            ]
    return "".join(cells)


def chance_bars(chances: dict[str, float]) -> None:
    st.html(f'<div class="lens-chances">{_bars(chances)}</div>')


def before_and_after(before: dict[str, float], after: dict[str, float], changed: bool) -> None:
    old, new = _likeliest(before)[0], _likeliest(after)[0]
    if not changed:
        words.subtitle("Nothing is changed yet.")
    elif old == new:
        words.subtitle(f"Still {old}: from {percent(before[old])} to {percent(after[old])}.")
    else:
        words.subtitle(f"The answer flips from {old} to {new}.")
    heads = "<span></span><b>Before</b><b>After</b>"
    st.html(f'<div class="lens-change" role="status">{heads}{_bars(before, after)}</div>')
