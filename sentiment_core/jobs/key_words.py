"""Finding the key words of a scored file, and what they add up to, as a run."""

import pandas as pd

from sentiment_core.files import read_record, write_record, written_whole
from sentiment_core.jobs.progress import Reporter
from sentiment_core.jobs.run import FORMAT, Run
from sentiment_core.jobs.score import read_answers
from sentiment_core.jobs.source import open_stored
from sentiment_core.models.library import load_model
from sentiment_core.workflows.scoring import texts_of

_COLUMN, _SUMMARY = "key words.parquet", "drivers.json"


def key_words_run(scoring: Run) -> Run:
    """To be started once `scoring` is done."""
    return Run.of(scoring.workspace, "key_words", {"scoring": scoring.folder.name})


def read_key_words(run: Run) -> pd.Series:
    with run.results() as folder:
        return pd.read_parquet(folder / _COLUMN).iloc[:, 0]


def read_drivers(run: Run) -> tuple[pd.DataFrame, list[str]]:
    """The terms that drive each label, and sentences on the likely shortcuts."""
    with run.results() as folder:
        stored = read_record(folder / _SUMMARY, FORMAT)
    return pd.DataFrame(stored["drivers"]), stored["shortcuts"]


def perform(run: Run, reporter: Reporter) -> None:
    (scoring,) = run.sources
    reporter.stage("Getting the model ready")
    from sentiment_core.workflows.drivers import KeyedRows
    from sentiment_core.workflows.key_words import key_word_column

    model, answers = load_model(scoring.settings["model"]), read_answers(scoring)
    table, columns = open_stored(scoring)
    reporter.stage("Finding each row's key words")
    checkpoint = run.folder / "checkpoint.txt"
    column = key_word_column(table, columns, answers, model, reporter.progress, checkpoint)
    with written_whole(run.folder / _COLUMN) as draft:
        column.to_frame().to_parquet(draft)
    reporter.stage("Looking for shortcuts")
    rows = KeyedRows(model, texts_of(table, columns), answers["prediction"], column)
    drivers = rows.drivers()
    summary = {"drivers": drivers.to_dict("list"), "shortcuts": rows.shortcuts(drivers)}
    write_record(run.folder / _SUMMARY, summary, FORMAT)
    checkpoint.unlink(missing_ok=True)
