"""The methods side by side, each checked against the model."""

from contextlib import nullcontext
from dataclasses import replace

import pandas as pd
import streamlit as st

from sentiment_core.explainers import painting, reasons
from sentiment_core.explainers.explanation import Explanation
from sentiment_core.explainers.faithfulness import Faithfulness
from sentiment_core.explainers.methods import METHODS, methods_for
from sentiment_core.ui import charts, model_charts, words
from sentiment_core.ui.explain import inside
from sentiment_core.ui.explain.subject import Subject
from sentiment_core.ui.tables import download_button, download_text, show_table
from sentiment_core.ui.turns import in_turn, is_crowded
from sentiment_core.wording import percent, quoted

QUICKEST = "occlusion"
_USUAL = 3
_IN_FULL = "text explained in full"
_OWN_METHOD = {"gnn": "gnn-explainer", "attention-lstm": "attention", "capsnet": "attention"}


def is_brief(subject: Subject) -> bool:
    """In a crowd, the slow methods and the charts wait to be asked for."""
    crowded = is_crowded(subject.workspace)
    if not crowded:
        st.session_state[_IN_FULL] = subject.text
    return bool(st.session_state.get(_IN_FULL) != subject.text)


def _briefly(subject: Subject) -> None:
    found = subject.explained(QUICKEST, subject.answer)
    st.html(painting.legend(found.label, False) + painting.highlighted(found))
    words.aside(
        f"Many people are asking, so this is the quickest way. {METHODS[QUICKEST].description}"
    )
    st.button(
        "Show the other ways, and check them",
        on_click=st.session_state.__setitem__,
        args=(_IN_FULL, subject.text),
    )


def why(subject: Subject) -> None:
    if is_brief(subject):
        _briefly(subject)
        return
    model, suited = subject.model, methods_for(subject.model)
    own = [name for name in suited if name == _OWN_METHOD.get(model.info.kind)]
    left, right = st.columns([3, 1], vertical_alignment="bottom")
    chosen = left.pills(
        "Ways of explaining",
        suited,
        selection_mode="multi",
        default=[*suited[:_USUAL], *own],
        format_func=lambda name: METHODS[name].title,
        wrap=True,
        key=f"methods {suited} {own}",
        persist_state="session",
    )
    label = right.selectbox("For and against", model.labels, model.labels.index(subject.answer))
    if not subject.explained(QUICKEST, label).spans:
        words.aside("This text has no words to highlight.")
        return
    methods = [name for name in suited if name in chosen] or suited[:1]
    st.html(painting.legend(label, not all(METHODS[name].signed for name in methods)))
    _explain(subject, methods, label)


def _explain(subject: Subject, methods: list[str], label: str, depth: int = 0) -> None:
    whys = _side_by_side(subject, methods, label, depth)
    if whys[0].is_grouped:
        _choose_a_passage(subject, whys, depth)
    else:
        for each in whys:
            inside.look_inside(each)
    with in_turn(), st.spinner("Checking the highlights"):
        checks = {name: subject.checked(name, label) for name in methods}
    if not depth:
        _trust(whys, checks)
    with st.container(horizontal=True):
        about = (whys, checks, subject.name, label == subject.answer, subject.warning)
        download_text(
            "Download as a web page",
            lambda: painting.standalone_page(*about),
            "Explanation.html",
            key=f"page {depth}",
        )
        download_button(
            "Download the scores",
            lambda: painting.score_table(whys),
            "Scores",
            key=f"table {depth}",
        )


def _side_by_side(
    subject: Subject, methods: list[str], label: str, depth: int
) -> list[Explanation]:
    """Every place is laid out first, so that the quick methods need not wait for the slow."""
    across = 2 if len(methods) == 4 else min(len(methods), 3)
    places = {}
    for column, name in words.in_columns(methods, across):
        with column:
            words.subtitle(METHODS[name].title)
            places[name] = st.container()
    for name in sorted(methods, key=lambda name: name != QUICKEST):
        with places[name]:
            with (
                nullcontext() if name == QUICKEST else in_turn(),
                st.spinner("Testing the words", show_time=True),
            ):
                found = subject.explained(name, label)
            st.html(painting.highlighted(found))
            _describe(found, str(depth))
    return [subject.explained(name, label) for name in methods]


def _describe(found: Explanation, key: str) -> None:
    description = METHODS[found.method].description
    if not found.is_grouped:
        words.aside(f"{description} {reasons.completeness(found)}")
        if found.signed:
            charts.strongest_words(found, key)
        return
    words.aside(f"{description.replace('word', 'passage')} {reasons.completeness(found)}")
    for passage, score in found.strongest(3) if found.signed else []:
        if abs(score) >= 0.01:
            words.point(f"{100 * score:+.1f} points", quoted(passage, 130))


def _choose_a_passage(subject: Subject, whys: list[Explanation], depth: int) -> None:
    ranked = [text for text, _ in whys[0].strongest(len(whys[0].groups))]
    with st.container(border=True):
        words.subtitle("Word by word")
        place = st.selectbox(
            "This text is long, so it goes a sentence or a few at a time. "
            "Choose one to see its words.",
            range(len(ranked)),
            index=None,
            placeholder="The strongest come first",
            format_func=lambda place: f"{place + 1}. {quoted(ranked[place])}",
            key=f"passage {hash(subject.text)}",
        )
        if place is not None:
            part, label = replace(subject, text=ranked[place]), whys[0].label
            words.aside(f"Read on its own, this is {percent(part.chances[label])} {label}.")
            _explain(part, [each.method for each in whys], label, depth + 1)


def _trust(whys: list[Explanation], checks: dict[str, Faithfulness]) -> None:
    first = whys[0]
    unit = "Passages" if first.is_grouped else "Words"
    words.bullets("Can I trust the highlights?", reasons.trust_in_words(whys, checks))
    if len(first.groups) < 2:
        return
    left, right = st.columns(2, gap="large")
    with left:
        for each in whys:
            words.point(
                METHODS[each.method].title, reasons.check_in_words(each, checks[each.method])
            )
    with right:
        curves = {METHODS[name].title: (c.removed, c.curve) for name, c in checks.items()}
        curves["At random"] = (checks[first.method].removed, checks[first.method].random_curve)
        model_charts.lines(
            curves, "Deletion curves", f"{unit} removed, the strongest first",
            f"Chance of {charts.plain(first.label, 24)}", markers=True, shares="y",
        )  # fmt: skip
    with st.expander("Advanced: faithfulness in numbers"):
        words.aside(
            "Both are falls in probability. Comprehensiveness: without the top fifth; higher is "
            "better. Sufficiency: with only the top fifth; lower is better."
        )
        lines = [
            (METHODS[name].title, c.comprehensiveness, c.sufficiency, c.curve[0] - c.without_random)
            for name, c in checks.items()
        ]
        columns = ["Method", "Comprehensiveness", "Sufficiency", "Comprehensiveness at random"]
        show_table(pd.DataFrame(lines, columns=columns).round(3), "Faithfulness", download=True)
