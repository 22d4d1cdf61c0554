"""Choose the models, test them, and match their labels to the file's."""

from pathlib import Path
from typing import Any

import streamlit as st

from sentiment_core.data.dataset import Labelled, labelled_rows
from sentiment_core.data.table import Table
from sentiment_core.files import digest_of
from sentiment_core.jobs.compare import comparing_run
from sentiment_core.jobs.run import Run
from sentiment_core.jobs.score import is_short
from sentiment_core.models.library import model_entries
from sentiment_core.models.starters import DEFAULT_MODEL, OFFLINE_MODEL, STARTERS
from sentiment_core.training.history import Watcher
from sentiment_core.ui import frame, preparing, runs, words
from sentiment_core.ui.reading import Reading
from sentiment_core.workflows.comparing import Contender, Contest, Entrant, hold_contest
from sentiment_core.workflows.comparison import (
    Comparison,
    compare,
    likely_matches,
    needs_mapping,
    same_names,
)

_MOST_MODELS, _AT_FIRST = 12, 4
_IGNORED = "(none: take its next choice)"


@st.cache_resource(max_entries=3, show_spinner="Preparing the rows")
def _labelled(key: str, _table: Table, _reading: Reading) -> Labelled:
    return labelled_rows(_table, preparing.preparation(_reading).labels)


def labelled(reading: Reading, table: Table) -> Labelled:
    return _labelled(preparing.cache_key(reading), table, reading)


def pick_models(reading: Reading, labels: list[str]) -> list[str]:
    """At first, the newest models that were trained on these labels, and the starters that fit."""
    entries = model_entries(reading.workspace)
    own = [
        e.name for e in entries if e.name not in STARTERS and not needs_mapping(e.labels, labels)
    ]
    starters = [
        entry.name
        for entry in entries
        if entry.name in (DEFAULT_MODEL, OFFLINE_MODEL)
        and sum(map(bool, same_names(entry.labels, labels).values())) >= 2
    ]
    names = [entry.name for entry in entries]
    usual = [*own[:_AT_FIRST], *starters[: 1 if own else 2]]
    chosen = []
    for name in reading.corrections.get("compared", usual):
        with words.mistakes_explained():  # mistyped, or since deleted
            chosen.append(Contender.named(name, reading.workspace).name)
    if len(chosen) < len(reading.corrections.get("compared", [])):
        reading.correct("compared", chosen)
    st.multiselect(
        "Models to compare",
        list(dict.fromkeys([*names, *chosen])),
        max_selections=_MOST_MODELS,
        accept_new_options=not reading.workspace.is_visitor,
        placeholder="Choose models",
        help=None
        if reading.workspace.is_visitor
        else "Starters, your own models, or any Hugging Face classifier typed as owner/name.",
        **reading.bound("compared", chosen),
    )
    if not chosen:
        words.notice(
            f"No model has this file's labels ({', '.join(labels[:6])}). Choose any above, and you "
            "will be asked which labels go together. Or train one on this file."
        )
    if len(chosen) < 2 or not own:
        st.page_link(frame.TRAIN, label="Train a model on this file", icon=":material/add:")
    return chosen


@st.cache_resource(max_entries=3, show_spinner=False)
def _contest(folder: Path, _data: Labelled) -> Contest:
    run = Run(folder)
    contenders = [Contender(*each) for each in run.settings["models"]]
    return hold_contest(_data, contenders, run.workspace, Watcher())


@st.cache_resource(max_entries=3, show_spinner=False)
def _comparison(key: str, _contest: Contest, _choices: dict[str, Any]) -> Comparison:
    return compare(_contest, _choices["mappings"], _choices["keep"])


def comparison_of(
    reading: Reading, table: Table, names: list[str]
) -> tuple[Comparison, str] | None:
    """The comparison and a key for it; None while it is being made or needs an answer."""
    workspace, data = reading.workspace, labelled(reading, table)
    contenders = [Contender.named(name, workspace) for name in names]
    plan = preparing.preparation(reading).labels
    run = comparing_run(workspace, reading.file.path, table, plan, contenders)
    runs.stop_superseded(run)
    if not runs.finished(run, is_short(table, [table.text_column], *names), other_model=False):
        return None
    contest = _contest(run.folder, data)
    choices = _matched(reading, contest)
    if choices is None:
        return None
    key = digest_of([str(run.folder), choices])
    return _comparison(key, contest, choices), key


def _matched(reading: Reading, contest: Contest) -> dict[str, Any] | None:
    """Models with the same labels share one answer."""
    wanted, stored = contest.data.labels, reading.corrections.get("matched labels", {})
    alike: dict[str, list[Entrant]] = {}
    for entrant in contest.entrants:
        if needs_mapping(entrant.labels, wanted):
            alike.setdefault(digest_of([entrant.labels, wanted]), []).append(entrant)
    keep, settled = (
        stored.get("keep", False),
        all(len(set(stored.get(key, {}).values()) - {""}) > 1 for key in alike),
    )
    if alike:
        if not settled:
            words.headline("Some labels differ from your file's. Match up at least two.")
        with (
            st.expander("How the models' labels match yours", not settled),
            st.form("labels", border=False),
        ):
            answers = {key: _ask(key, each, wanted, stored.get(key)) for key, each in alike.items()}
            answers_keep = st.toggle(
                "Count rows that a model has no label for as its mistakes",
                keep,
                help="Otherwise they are left out for every model.",
            )
            if st.form_submit_button("Compare with these labels", type="primary"):
                reading.correct("matched labels", {**stored, **answers, "keep": answers_keep})
                st.rerun()
    if not settled:
        return None
    mappings = {each.name: stored[key] for key, group in alike.items() for each in group}
    return {"mappings": mappings, "keep": keep}


def _ask(
    key: str, entrants: list[Entrant], wanted: list[str], earlier: dict[str, str] | None
) -> dict[str, str]:
    words.subtitle(", ".join(entrant.name for entrant in entrants))
    mapping, options = dict(earlier or likely_matches(entrants[0].labels, wanted)), [*wanted, ""]
    for start in range(0, len(mapping), 3):
        for column, label in zip(st.columns(3), list(mapping)[start : start + 3], strict=False):
            with column:
                words.aside(f"Its “{label}” is your")
                mapping[label] = st.selectbox(
                    f"Your label for its label {list(mapping).index(label) + 1}",
                    options,
                    options.index(mapping[label]),
                    format_func=lambda name: name or _IGNORED,
                    key=f"match {key} {label}",
                    label_visibility="collapsed",
                )
    return mapping
