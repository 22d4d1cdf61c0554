"""Show how a file was read, and let each guess be changed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import streamlit as st

from sentiment_core.data import limits
from sentiment_core.data.dates import AmbiguousDatesError
from sentiment_core.data.reading import read_table
from sentiment_core.data.table import Table
from sentiment_core.errors import LensError
from sentiment_core.jobs.run import Run
from sentiment_core.ui import words
from sentiment_core.ui.choices import choose, chosen
from sentiment_core.ui.files import SAMPLE_NOTE, current_file, drop_zone
from sentiment_core.ui.tables import show_table
from sentiment_core.wording import counted, listed
from sentiment_core.workflows.sampling import MANY_ROWS, SOME_ROWS, random_rows
from sentiment_core.workspace import SAMPLE_NAME, VISITOR_FILE, StoredFile, Workspace

_ROLES = {
    "label_column": "Your own labels (or stars)",
    "rating_column": "Stars",
    "date_column": "Date",
}
_ENCODINGS = {
    "": "Detect it",
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European (Windows)",
    "mac-roman": "Western European (Mac)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "gb18030": "Chinese, simplified",
    "big5": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
}
_LAYOUT = ("sheet", "header_row", "encoding")


@dataclass(frozen=True)
class Reading:
    """The user's corrections to the guesses about one file."""

    workspace: Workspace
    file: StoredFile

    @property
    def corrections(self) -> dict[str, Any]:
        return dict(chosen(self.workspace, f"reading {self.file.id}", {}))

    def table(self) -> Table:
        """Raises LensError where the file cannot be read this way."""
        corrections = self.corrections
        limit = VISITOR_FILE if self.workspace.is_visitor else None
        table = _read(self.file.path, limit, *(corrections.get(name) for name in _LAYOUT))
        if isinstance(table, str):
            raise LensError(table)
        roles = {name: corrections[name] for name in (*_ROLES, "day_first") if name in corrections}
        roles["text_column"] = self.text_columns(table)[0]
        return replace(table, **roles)

    def text_columns(self, table: Table) -> list[str]:
        chosen = self.corrections.get("texts") or table.text_column
        return [chosen] if isinstance(chosen, str) else list(chosen)

    def correct(self, name: str, value: Any) -> None:
        # Another layout has other columns, so the corrections that depend on it are dropped.
        keep = _LAYOUT if name in _LAYOUT else self.corrections
        kept = {key: old for key, old in self.corrections.items() if key in keep}
        if name == "sheet":
            kept.pop("header_row", None)
        choose(self.workspace, f"reading {self.file.id}", {**kept, name: value})

    def start_again(self) -> None:
        choose(self.workspace, f"reading {self.file.id}", {})

    def bound(self, name: str, value: Any) -> dict[str, Any]:
        """Widget arguments that show `value`, and store a change as a correction."""
        key = f"{name} {self.file.id} {isinstance(value, list)}"
        st.session_state[key] = value
        return {"key": key, "on_change": lambda: self.correct(name, st.session_state[key])}


@st.cache_resource(max_entries=3, show_spinner="Reading the file")
def _read(
    path: Path, limit: int | None, sheet: str | None, header_row: int | None, encoding: str | None
) -> Table | str:
    try:
        with limits.at_most(limit):
            return read_table(path, sheet=sheet, header_row=header_row, encoding=encoding or None)
    except LensError as error:
        return str(error)


def open_table(workspace: Workspace) -> tuple[Reading, Table] | None:
    """The open file's table; or else a way to bring a file, under the reason why not."""
    file = current_file(workspace)
    reading = Reading(workspace, file) if file else None
    if reading and (table := _read_or_explain(reading)):
        return reading, table
    drop_zone(workspace)
    return None


def _read_or_explain(reading: Reading) -> Table | None:
    try:
        return reading.table()
    except LensError as error:
        words.notice(f"{reading.file.name}: {error}", "problem")
        if reading.corrections:
            st.button("Undo my changes", type="primary", on_click=reading.start_again)
        with st.expander("Read it another way"):
            _layout_controls(reading, None)
        return None


def source_line(reading: Reading, table: Table, columns: Sequence[str]) -> str:
    named = listed([f"“{name}”" for name in columns])
    what = (
        f"{len(columns)} columns"
        if len(columns) > 2
        else f"the column{'s' * (len(columns) > 1)} {named}"
    )
    sample = f" {SAMPLE_NOTE}" if reading.file.name == SAMPLE_NAME else ""
    return f"From {what} of {reading.file.name} ({counted(len(table.frame), 'row')}).{sample}"


def show_source(
    reading: Reading, table: Table, columns: Sequence[str] = (), more: str = ""
) -> None:
    words.aside(source_line(reading, table, columns or [table.text_column]) + more)
    if len(table.frame) > MANY_ROWS and st.button(
        f"Much quicker: work on a random {SOME_ROWS:,} of them", icon=":material/speed:"
    ):
        _open_random_rows(reading, table)
        st.rerun()


def _open_random_rows(reading: Reading, table: Table) -> None:
    workspace = reading.workspace
    file = random_rows(workspace, reading.file, table)
    kept = {name: value for name, value in reading.corrections.items() if name not in _LAYOUT}
    roles = {role: getattr(table, role) for role in _ROLES} | {"texts": reading.text_columns(table)}
    choose(workspace, f"reading {file.id}", kept | roles)
    choose(workspace, "file", file.id)
    for run in Run.about(workspace, reading.file.id):
        if run.task in {"score", "map"} and run.status().active:
            run.cancel()  # or the new file would wait behind it; it can carry on later


def offer_all_questions(reading: Reading, table: Table) -> None:
    for name in set(reading.text_columns(table)) - set(table.open_questions):
        words.notice(f"“{name}” does not look like written comments, but is counted above.")
    if len(table.open_questions) > 1 and len(reading.text_columns(table)) == 1:
        st.button(
            f"Score all {len(table.open_questions)} columns of text together",
            on_click=reading.correct,
            args=("texts", table.open_questions),
        )


def preview(reading: Reading, table: Table, several: bool) -> None:
    names = list(table.frame.columns)
    if several:
        st.multiselect(
            "Text to score", names, **reading.bound("texts", reading.text_columns(table))
        )
    else:
        st.selectbox("Text", names, **reading.bound("texts", table.text_column))
    for place, (role, title) in zip(st.columns(3), _ROLES.items(), strict=True):
        options = reading.bound(role, getattr(table, role))
        place.selectbox(title, names, index=None, placeholder="None", **options)
    _layout_controls(reading, table)
    words.aside(" ".join([*table.notes, "The first rows, as they were read:"]))
    show_table(table.frame.head(6), "The first rows of the file")


def ask_date_order(reading: Reading, problem: AmbiguousDatesError | None) -> None:
    if problem:
        words.notice(str(problem))
    st.radio(
        "These dates have",
        [True, False],
        index=None,
        format_func=lambda day_first: "the day first" if day_first else "the month first",
        horizontal=True,
        **reading.bound("day_first", reading.corrections.get("day_first")),
    )


def _layout_controls(reading: Reading, table: Table | None) -> None:
    left, middle, _ = st.columns(3)
    left.number_input(
        "Column names are on row",
        min_value=0,
        max_value=1000,
        value=None,
        help="Choose 0 if the file has no column names.",
        placeholder="Detect it",
        **reading.bound(
            "header_row", table.header_row if table else reading.corrections.get("header_row")
        ),
    )
    if table and table.sheets:
        middle.selectbox("Sheet", table.sheets, **reading.bound("sheet", table.sheet))
    elif table is None or table.encoding:
        detected = f"Detected: {table.encoding}" if table else _ENCODINGS[""]
        encoding = reading.corrections.get("encoding", "")
        titles = {**_ENCODINGS, "": _ENCODINGS[""] if encoding else detected}
        middle.selectbox(
            "Encoding",
            titles,
            format_func=titles.__getitem__,
            help="Change this if accents or symbols look wrong.",
            **reading.bound("encoding", encoding),
        )
