"""The same text in other models, and the training rows that are most like it."""

from pathlib import Path

import pandas as pd
import streamlit as st

from sentiment_core.explainers import painting
from sentiment_core.explainers.methods import METHODS
from sentiment_core.models import shelf
from sentiment_core.models.library import load_model, model_entries
from sentiment_core.models.starters import DEFAULT_MODEL, OFFLINE_MODEL, PAPERS_NETWORKS, STARTERS
from sentiment_core.ui import frame, words
from sentiment_core.ui.answer import chance_bars
from sentiment_core.ui.explain.subject import Subject
from sentiment_core.ui.text_list import text_list
from sentiment_core.ui.turns import in_turn
from sentiment_core.wording import listed, quoted
from sentiment_core.workflows.similar import TrainingRows

_MOST_MODELS, _ACROSS = 6, 3


def other_models(subject: Subject) -> None:
    entries = model_entries(subject.workspace)
    alike = [
        e.name
        for e in reversed(entries)
        if e.labels == subject.model.labels and e.name not in STARTERS
    ]
    usual = list(
        dict.fromkeys([subject.name, *alike, DEFAULT_MODEL, OFFLINE_MODEL, *PAPERS_NETWORKS])
    )
    left, right = st.columns([3, 1], vertical_alignment="bottom")
    names = left.multiselect(
        "Models",
        list(dict.fromkeys([*(entry.name for entry in entries), subject.name])),
        usual[:_ACROSS],
        max_selections=_MOST_MODELS,
        accept_new_options=not subject.workspace.is_visitor,
        key=f"beside {subject.name}",
    )
    for_any = [name for name, method in METHODS.items() if not method.needs]
    method = right.selectbox("Explained by", for_any, format_func=lambda name: METHODS[name].title)
    verdict, answers = st.container(), dict[str, list[str]]()
    for column, name in words.in_columns(names, _ACROSS):
        with column, words.mistakes_explained():
            words.subtitle(name)
            with in_turn(), st.spinner("Asking the model", show_time=True):
                other = Subject.of(subject.workspace, name, subject.text)
                why = other.explained(method, other.answer)
            chance_bars(other.chances)
            st.html(painting.highlighted(why))
            words.aside(other.in_a_sentence(method))
            answers.setdefault(why.label.lower(), []).append(quoted(name))
    with verdict:
        if len(answers) > 1:
            sides = [f"{label} ({listed(who)})" for label, who in answers.items()]
            words.notice(f"The models disagree: {'; '.join(sides)}.")
        elif answers and len(names) > 1:
            words.notice(f"They all say {next(iter(answers))}.")
        words.aside("Solid underlines push towards each model's own answer, and dotted ones away.")


@st.cache_resource(max_entries=2, show_spinner=False)
def _training_rows(source: str, path: Path) -> TrainingRows:
    return TrainingRows(load_model(source), pd.read_parquet(path))


def similar_rows(subject: Subject) -> None:
    path = shelf.training_rows_path(Path(subject.source), subject.workspace)
    if path is None or not path.exists():
        words.aside("Only for a model that you trained here can its training rows be shown.")
        st.page_link(frame.TRAIN, label="Train a model of your own", icon=":material/add:")
        return
    with st.spinner("Reading the training rows"):
        known = _training_rows(subject.source, path)
        rows, strange = known.most_like(subject.text), known.unknown_words(subject.text)
    counts = rows["Its label"].value_counts()
    mix = listed([f"{count} labelled {quoted(label)}" for label, count in counts.items()])
    words.subtitle(f"Of the {len(rows)} training rows that it finds most alike, {mix}.")
    if strange:
        named = listed([quoted(word) for word in strange[:8]])
        words.notice(f"It met {named} seldom or never in training, so these rows may be unrelated.")
    text_list(rows, "Similar training rows", f"similar {hash(subject.text)}", subject.name)
