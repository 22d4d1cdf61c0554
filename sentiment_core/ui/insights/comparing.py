"""Two periods of a file, or two files, side by side."""

import streamlit as st

from sentiment_core.insights.differences import Differences, over_time
from sentiment_core.insights.groups import group_columns
from sentiment_core.insights.periods import Periods
from sentiment_core.jobs.map import atlas_of, map_run
from sentiment_core.jobs.run import Run
from sentiment_core.jobs.score import is_short, scoring_run
from sentiment_core.ui import results, runs, words
from sentiment_core.ui.files import upload_limit
from sentiment_core.ui.insights import findings
from sentiment_core.ui.insights.opening import Opened
from sentiment_core.ui.reading import Reading, source_line
from sentiment_core.ui.tables import show_table
from sentiment_core.workflows.insights import comments_of
from sentiment_core.workflows.theming import Themed
from sentiment_core.workspace import StoredFile

_PERIODS, _FILES = "Two periods", "This file and another"


def compare(opened: Opened) -> None:
    periods = opened.found.periods
    way = st.radio("Compare", [_PERIODS, _FILES], horizontal=True) if periods else _FILES
    tested = _two_periods(opened, periods) if periods and way == _PERIODS else _two_files(opened)
    if tested is None:
        return
    first = tested.finding(tested.tests[0])
    findings.sentences(opened, [first, *tested.notable(besides_first=True)], f"compared {way}")
    show_table(tested.table(), "The comparison", download=True)


def _two_periods(opened: Opened, periods: Periods) -> Differences | None:
    names, sides = periods.names, []
    for column, title, usual in zip(
        st.columns(2, gap="large"), ("Earlier", "Later"), periods.stretches()[0], strict=True
    ):
        first, last = column.select_slider(
            title, names, (names[usual[0]], names[usual[-1]]), key=f"{title} {opened.key}"
        )
        sides.append(list(range(names.index(first), names.index(last) + 1)))
    if set(sides[0]) & set(sides[1]):
        words.notice("The two periods overlap. Move one, so that no comment is in both.")
        return None
    earlier, later = sorted(sides)
    return over_time(opened.found.comments, periods, [(earlier, later)])


def _other_file(opened: Opened) -> StoredFile | None:
    reading = opened.reading
    workspace, upload_key = reading.workspace, f"upload beside {reading.file.id}"

    def keep_upload() -> None:
        if upload := st.session_state[upload_key]:
            with words.mistakes_explained():
                reading.correct("beside", workspace.add_file(upload.name, upload.getvalue()).id)

    others = {file.id: file for file in workspace.files() if file.id != reading.file.id}
    chosen = reading.corrections.get("beside")
    left, right = st.columns(2, gap="large")
    left.file_uploader(
        "Drop the other file here",
        key=upload_key,
        on_change=keep_upload,
        max_upload_size=upload_limit(workspace),
    )
    if others:
        right.selectbox(
            "Or choose an earlier one",
            others,
            index=None,
            format_func=lambda file_id: others[file_id].name,
            **reading.bound("beside", chosen if chosen in others else None),
        )
    return others.get(chosen or "")


def _two_files(opened: Opened) -> Differences | None:
    if not (file := _other_file(opened)):
        return None
    workspace, view = opened.reading.workspace, opened.view
    other = Reading(workspace, file)
    table = other.table()
    columns = [table.text_column]
    words.aside(f"{source_line(other, table, columns)} It is sorted into this file's themes.")
    scoring = scoring_run(workspace, file.id, table, columns, view.model)
    mapping = map_run(workspace, file, table)
    short = is_short(table, columns, view.model)
    if not (runs.finished(scoring, short) and runs.finished(mapping, False, other_model=False)):
        return None
    tested, warning = _against(opened.key, scoring, mapping, opened, other)
    if warning:
        words.notice(warning)
    return tested


@st.cache_resource(max_entries=2, show_spinner="Comparing the files")
def _against(
    key: str, scoring: Run, mapping: Run, _opened: Opened, _other: Reading
) -> tuple[Differences | None, str]:
    found, table, answers = _opened.found, _other.table(), results.cached_answers(scoring.folder)
    if (answers["prediction"] == "").all():
        return None, "No comment in the other file could be scored."
    # Under one rule for both files, or a stricter fit alone would make every theme seem smaller.
    themed = Themed(atlas_of(mapping), found.themed.themes, found.themed.from_elsewhere)
    comments = comments_of(table, answers, themed, group_columns(table))
    name, other_name = _opened.reading.file.name, _other.file.name
    other_name += " (the other)" * (name == other_name)
    warning = Themed(themed.atlas, themed.themes, from_elsewhere=True).warning
    return found.against(name, comments, other_name), warning
