"""Cross-validation, the learning curve, and the labels that look wrong."""

from pathlib import Path

import streamlit as st

from sentiment_core.data.dataset import Preparation
from sentiment_core.data.splits import MOST_SEED
from sentiment_core.data.table import Table
from sentiment_core.jobs.cross_validate import cross_validated, cross_validation_run
from sentiment_core.jobs.run import Run
from sentiment_core.models.library import model_entries
from sentiment_core.models.starters import STARTERS
from sentiment_core.training.history import Watcher
from sentiment_core.ui import model_charts, preparing, runs, words
from sentiment_core.ui.compare.wrong_labels import wrong_labels
from sentiment_core.ui.reading import Reading
from sentiment_core.ui.tables import show_table
from sentiment_core.wording import counted, duration
from sentiment_core.workflows import auto
from sentiment_core.workflows.cross_validation import CrossValidation, Design, candidates


@st.cache_resource(max_entries=2, show_spinner="Reading the results")
def _results(folder: Path) -> CrossValidation:
    return cross_validated(Run(folder), Watcher())


def cross_validation(reading: Reading, table: Table) -> None:
    words.aside(
        "Cross-validation trains new models several times over, so that every labelled row is "
        "tested once. It shows whether more labels would help, and which labels look wrong."
    )
    design, preparation = _design(reading, table), preparing.preparation(reading)
    if not design.candidates:
        words.notice("Choose at least one kind of model.")
        return
    seconds = design.seconds(preparing.dataset(reading, table, design.seed))
    run = cross_validation_run(reading.workspace, reading.file.path, table, preparation, design)
    if not run.begun:
        with st.container(horizontal=True, vertical_alignment="center"):
            pressed = st.button("Cross-validate", type="primary")
            words.aside(f"About {duration(seconds)}.")
        if not pressed:
            return
    if runs.finished(run, short=False, other_model=False):
        found = _results(run.folder)
        _accuracy(found, design, preparation)
        wrong_labels(reading, table, found)


def _design(reading: Reading, table: Table) -> Design:
    own = [entry for entry in model_entries(reading.workspace) if entry.name not in STARTERS]
    offered, stored = candidates(own), reading.corrections
    titles = [t for t in stored.get("folded", [auto.SVM.title, auto.MINILM.title]) if t in offered]
    st.multiselect("Kinds of model", offered, **reading.bound("folded", titles))
    left, middle, right = st.columns(3)
    folds, seed = stored.get("folds", 5), stored.get("fold seed", 0)
    left.number_input("Folds", 2, 10, **reading.bound("folds", folds))
    with middle:
        preparing.group_choice(reading, table)
    right.number_input("Seed", 0, MOST_SEED, **reading.bound("fold seed", seed))
    return Design([offered[title] for title in titles], folds, seed)


def _accuracy(found: CrossValidation, design: Design, preparation: Preparation) -> None:
    words.headline(found.headline)
    kept = f" or the same “{preparation.group_column}”" if preparation.group_column else ""
    words.aside(
        f"{design.folds} folds of all {counted(len(found.fold_of), 'labelled row')}, stratified by "
        f"label, with seed {design.seed}. Rows with the same text{kept} stay in one fold. "
        "Intervals and tests allow for the folds' shared training rows (Nadeau and Bengio)."
    )
    show_table(found.table(), "Cross-validation", download=True)
    words.subtitle("Would more labels help?")
    words.notice(found.on_more_labels)
    steps = range(len(found.sizes))
    curves = {t: (found.sizes, [found.accuracy(t, s).value for s in steps]) for t in found.chances}
    model_charts.lines(
        curves, "Learning curve", "Rows to learn from", "Accuracy", markers=True, shares="y"
    )
