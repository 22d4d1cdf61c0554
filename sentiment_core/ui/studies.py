"""A study's figures beside its paper's, and a way to run it again."""

from pathlib import Path

import pandas as pd
import streamlit as st

from sentiment_core.evaluation.provenance import in_words
from sentiment_core.evaluation.report import settings_in_words
from sentiment_core.jobs import worker
from sentiment_core.jobs.run import Run, State
from sentiment_core.jobs.study import TASK, study_results, study_run
from sentiment_core.studies.results import Results, Row
from sentiment_core.studies.sources import KAGGLE_FILE, SOURCES
from sentiment_core.studies.study import Study
from sentiment_core.training.history import History
from sentiment_core.ui import model_charts, runs, words
from sentiment_core.ui.confusion import confusion_table
from sentiment_core.ui.curves import learning_curves
from sentiment_core.ui.tables import show_table
from sentiment_core.wording import counted, duration, listed
from sentiment_core.workspace import Workspace

_UNLIKE = "Our data or method differs from the paper's as listed below, so compare with care."
_RECORDED = "Recorded with Sentiment Lens"


def _own_runs(workspace: Workspace, study: Study) -> list[Run]:
    return [run for run in Run.all(workspace, TASK) if run.settings["study"] == study.name]


def pick_results(workspace: Workspace, study: Study) -> Results:
    """The recorded ones, unless the user has run the study too."""
    done = [run for run in _own_runs(workspace, study) if run.status().state == State.DONE]
    own = {
        f"Your {'quick' if r.quick else 'full'} run of {r.date}, seed {r.seed}": r
        for r in map(study_results, done)
    }
    titles = [_RECORDED, *own]
    title = st.selectbox("Results", titles, len(own), width=420) if own else _RECORDED
    results = own.get(title) or Results.recorded(study.name)
    words.headline(results.headline)
    origin = (
        "You ran this"
        if title in own
        else "These results are recorded, not run just now: they were made"
    )
    part = " The quick form learns from a small part of the corpus, so expect less." * results.quick
    words.aside(f"{origin} on {results.date}.{part} {_UNLIKE}")
    return results


def side_by_side(study: Study, results: Results) -> None:
    lines = [
        *((r.title, "Ours", r.accuracy, *r.interval) for r in results.rows),
        *((r.title, "The paper's", r.paper, None, None) for r in results.rows if r.paper),
    ]
    frame = pd.DataFrame(lines, columns=["Model", "From", "Accuracy", "Low", "High"])
    model_charts.intervals(frame, "Model", "From", f"{study.title}, ours and the paper's")
    words.bullets("What it shows", results.findings)
    show_table(pd.DataFrame(map(_line, results.rows)), f"{study.title} study", download=True)
    words.aside(f"Timed on: {results.hardware}.")
    sizes = results.sizes
    split = (
        f"We learn from {counted(sizes['train'], 'row')}, tune on {sizes['validation']:,} and test "
        f"on {sizes['test']:,}, of which {sizes['repeats']:,} repeat one of the others but for "
        "case, links and punctuation. “Without repeats” leaves those out."
    )
    best = "The best of several models is picked after the test, which flatters it slightly."
    words.bullets("Where we differ from the paper", [*study.differences, split, best])


def _line(row: Row) -> dict[str, object]:
    low, high = row.interval
    return {
        "Model": row.title,
        "Paper %": row.paper and round(100 * row.paper, 1),
        "Ours %": round(100 * row.accuracy, 1),
        "95% interval": f"{100 * low:.1f} to {100 * high:.1f}",
        "Without repeats %": round(100 * row.without_repeats, 1),
        "Macro F1": round(row.macro_f1, 3),
        "AUC": round(row.auc, 3),
        "Loss": round(row.loss, 3),
        "Seeds": len(row.by_seed),
        "Training seconds": round(row.seconds),
    }


def curves(study: Study, results: Results) -> None:
    ensembles = {entry.title for entry in study.entries if entry.members}
    histories = {row.title: History.of(row.history) for row in results.rows if row.history}
    words.subtitle("How the networks learnt")
    if odd := [entry.title for entry in study.entries if entry.kind in {"capsnet", "fasttext"}]:
        words.aside(f"The loss of {listed(odd)} is of another kind, on its own scale.")
    model_charts.training_curves(histories)
    words.subtitle("One model in detail")
    rows = {row.title: row for row in results.rows}
    row = rows[st.selectbox("Model", rows, width=420)]
    confusion_table(pd.DataFrame(row.confusion, results.labels, results.labels), "study", False)
    if row.history:
        learning_curves(histories[row.title], f"{results.study} {row.title}")
    if len(row.by_seed) > 1:
        seeds = listed([f"{share:.1%}" for share in row.by_seed])
        words.aside(f"Accuracy by seed: {seeds}. The counts and curves are the first seed's.")
    what = "Its members' weights" if row.title in ensembles else "Settings"
    words.aside(f"{what}: {settings_in_words(row.settings, row.history)}.")


def run_it(workspace: Workspace, study: Study) -> None:
    words.subtitle("Run it yourself")
    recorded = Results.recorded(study.name)
    if workspace.is_visitor:
        words.aside("Only the host can run a study here. On your own computer, the command is:")
        st.code(recorded.command, language=None, wrap_lines=True)
        return
    for run in _own_runs(workspace, study):
        if run.begun and run.status().state != State.DONE:
            with st.container(border=True):
                runs.finished(run, short=False, other_model=False)
                if not run.status().active:
                    st.button("Discard", key=f"discard {run.folder.name}", on_click=run.discard)
    trained = [row for row, e in zip(recorded.rows, study.entries, strict=True) if not e.members]
    whole = duration(sum(row.seconds * len(row.by_seed) for row in trained))
    downloads = bool(SOURCES[study.corpus].addresses)
    if not downloads:
        words.aside(
            f"First download {KAGGLE_FILE} from the Kaggle competition nlp-getting-started."
        )
    with st.form(f"run {study.name}", border=False):
        size = st.radio(
            "Size", ["Quick: a few minutes", f"Full: it took us {whole}"], horizontal=True
        )
        folder = st.text_input(
            "Folder that holds the corpus",
            placeholder="Leave empty to download it"
            if downloads
            else f"The folder of Kaggle's {KAGGLE_FILE}",
        )
        if st.form_submit_button("Run the study", type="primary"):
            data = Path(folder.strip()) if folder.strip() else None
            run = study_run(workspace, study.name, size.startswith("Quick"), data)
            if not run.status().active and run.status().state != State.DONE:
                worker.start(run)
            st.rerun()
    software = in_words(recorded.versions)
    words.aside(f"The recorded results came from this command, with {software}:")
    st.code(recorded.command, language=None, wrap_lines=True)
