"""The user's finished models: how each did, and what can be done with it."""

from pathlib import Path, PurePath

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from sentiment_core.errors import LensError
from sentiment_core.evaluation.report import Report
from sentiment_core.files import checked_record
from sentiment_core.jobs.train import view_of
from sentiment_core.models import library, shelf
from sentiment_core.models.catalog import CATALOG
from sentiment_core.models.library import ModelEntry, model_entries
from sentiment_core.models.starters import DEFAULT_MODEL
from sentiment_core.training.history import History
from sentiment_core.ui import frame, words
from sentiment_core.ui.curves import changing_answers, learning_curves
from sentiment_core.ui.files import upload_limit
from sentiment_core.ui.models import WANTED_MODEL, current_model, use_model
from sentiment_core.ui.tables import download_button, show_table
from sentiment_core.wording import duration, listed, percent
from sentiment_core.workspace import VISITOR_QUOTA, Workspace

SHOWN_MODEL = "model to show"


def own_models(workspace: Workspace) -> None:
    own = library.own_models(workspace)
    entries = {entry.name: entry for entry in model_entries(workspace) if entry.name in own}
    st.subheader("Your models", anchor=False)
    words.news()
    if entries:
        wanted = st.session_state.pop(SHOWN_MODEL, st.session_state.get("own model"))
        st.session_state["own model"] = wanted if wanted in entries else next(iter(entries))
        name = st.selectbox(
            "Model", entries, key="own model", format_func=lambda n: _title(entries[n])
        )
        with st.container(border=True), words.mistakes_explained():
            top = st.container()
            if problem := _problem(*library.locate(name, workspace)):
                words.notice(problem, "problem")
                _delete(workspace, name)
            else:
                _actions(workspace, name)
                _results(workspace, entries[name], top)
    else:
        words.aside("None yet. A model that you train or import appears here, and on every page.")
    _import_box(workspace)


@st.cache_data(max_entries=50, show_spinner=False)
def _problem(folder: str, version: str) -> str:
    from sentiment_core.models.store import open_model

    try:
        open_model(Path(folder))
    except LensError as error:
        return str(error)
    return ""


def _title(entry: ModelEntry) -> str:
    accuracy = entry.report.get("accuracy")
    return (
        f"{entry.name} ({percent(accuracy)} right)" if isinstance(accuracy, float) else entry.name
    )


def _results(workspace: Workspace, entry: ModelEntry, top: DeltaGenerator) -> None:
    report = Report.of(entry.report)
    with top:
        words.headline(f"{entry.name}: {report.headline[0].lower()}{report.headline[1:]}")
        words.aside(report.context)
    scores = pd.DataFrame(
        [
            (s.label, s.rows, round(100 * s.recall), round(100 * s.precision))
            for s in report.by_label
        ],
        columns=[
            "Label",
            "Test rows",
            "% it finds (recall)",
            "% right when it says so (precision)",
        ],
    )
    show_table(scores, "Scores for each label")
    if report.tried:
        words.aside("What was tried, judged on validation rows. The lowest loss wins.")
        rows = [
            (t["name"], round(100 * t["accuracy"]), round(t["loss"], 3), "kept" * t["kept"])
            for t in report.tried
        ]
        show_table(
            pd.DataFrame(rows, columns=["Model", "% right", "Loss", "Result"]), "Models tried"
        )
    if report.history:
        history = checked_record(History, report.history, "Its learning curves are damaged.")
        words.aside(f"How {history.title or 'it'} learnt, on the {history.device}:")
        learning_curves(history, entry.name)
        changing_answers(view_of(workspace, history))
    members = listed([f"{member['name']} ({member['weight']:.0%})" for member in report.members])
    kind = CATALOG[entry.kind].title if entry.kind in CATALOG else entry.kind
    made_of = f" of {members}" if members else ""
    facts = f"{kind}{made_of}. Macro F1, where each label counts the same: {report.macro_f1:.2f}."
    words.aside(
        " ".join(
            [
                facts,
                f"Trained in {duration(report.seconds)} with seed {report.seed}.",
                *report.notes,
            ]
        )
    )
    download_button("Download the scores", lambda: scores, f"{entry.name} scores")


def _actions(workspace: Workspace, name: str) -> None:
    with st.container(horizontal=True):
        for label, page in (("Use it in Score", frame.SCORE), ("Use it in Explain", frame.EXPLAIN)):
            if st.button(label, type="primary" if page == frame.SCORE else "secondary"):
                use_model(workspace, name)
                st.session_state.pop(WANTED_MODEL, None)
                st.switch_page(page)
        if st.button("Compare it with others"):
            st.switch_page(frame.COMPARE)
        st.download_button(
            "Export",
            lambda: shelf.export(name, workspace),
            f"{name}{shelf.EXTENSION}",
            "application/zip",
            help="One file, to import on another computer. It may hold words from your comments.",
            on_click="ignore",
        )
        with st.popover("Rename", key=f"rename {name}"), words.mistakes_explained():
            form = st.form(f"new name {name}", border=False)
            new_name = form.text_input("New name", name)
            if form.form_submit_button("Save the name"):
                st.session_state[SHOWN_MODEL] = shelf.rename(name, new_name, workspace)
                _replace_choice(workspace, name, st.session_state[SHOWN_MODEL])
        _delete(workspace, name)


def _delete(workspace: Workspace, name: str) -> None:
    with st.popover("Delete", key=f"delete {name}"):
        words.aside(f"Delete “{name}”? This cannot be undone.")
        if st.button("Delete for good"):
            shelf.delete(name, workspace)
            in_use = f" Score and Explain now use “{DEFAULT_MODEL}”."
            words.announce(f"Deleted “{name}”.{in_use * (current_model(workspace) == name)}")
            _replace_choice(workspace, name, DEFAULT_MODEL)


def _replace_choice(workspace: Workspace, old: str, new: str) -> None:
    if current_model(workspace) == old:
        use_model(workspace, new)
    st.rerun()


def _import_box(workspace: Workspace) -> None:
    imported = st.session_state.setdefault("models imported", 0)  # a new key empties the box
    with st.expander("Import a model"), words.mistakes_explained():
        if upload := st.file_uploader(
            "A .lens file exported from Sentiment Lens",
            key=f"import {imported}",
            max_upload_size=upload_limit(workspace, VISITOR_QUOTA),
        ):
            name = shelf.free_name(PurePath(upload.name).stem, workspace)
            with st.spinner("Checking the model"):
                shelf.import_model(upload.getvalue(), name, workspace)
            words.announce(f"Imported as “{name}”.")
            st.session_state.update({SHOWN_MODEL: name, "models imported": imported + 1})
            st.rerun()
