"""Labels that look wrong: correct them, and take the corrected file away."""

from functools import partial
from pathlib import PurePath

import pandas as pd
import streamlit as st

from sentiment_core.data.dataset import classes_of
from sentiment_core.data.table import Table
from sentiment_core.data.writing import table_bytes
from sentiment_core.files import digest_of
from sentiment_core.ui import frame, preparing, words
from sentiment_core.ui.choices import choose
from sentiment_core.ui.reading import Reading
from sentiment_core.ui.tables import WRAPPING_ROW, download_buttons
from sentiment_core.ui.text_list import comment_column
from sentiment_core.wording import counted, percent
from sentiment_core.workflows.corrections import Corrections
from sentiment_core.workflows.cross_validation import CrossValidation

_MOST_SHOWN = 500
_CORRECT = "Correct label"


def wrong_labels(reading: Reading, table: Table, found: CrossValidation) -> None:
    doubted = found.likely_wrong_labels()
    corrections = Corrections.of(reading.workspace, reading.file.id, table)
    words.subtitle(f"{counted(len(doubted), 'label')} to check")
    if doubted.empty:
        words.aside("The best model never confidently contradicts your labels.")
    else:
        cut = f" The surest {_MOST_SHOWN} are shown." * (len(doubted) > _MOST_SHOWN)
        words.aside(
            f"“{found.best}” had not seen these rows, and is sure of another label. It is "
            f"wrong on {percent(1 - found.accuracy(found.best).value)} of rows, so read each. "
            f"To correct a row, double-click its “{_CORRECT}”.{cut}"
        )
        _editor(doubted.head(_MOST_SHOWN), found.data.labels, corrections)
    if count := len(corrections.read()):
        words.aside(
            f"{counted(count, 'correction')} saved. Your file itself is not changed. "
            "Below is a copy of it with the corrected labels."
        )
        _take_away(reading, table, corrections)


def _editor(rows: pd.DataFrame, labels: list[str], corrections: Corrections) -> None:
    key = f"corrections {corrections.path.stem} {digest_of(rows.index.tolist())}"

    def save() -> None:
        edits = st.session_state[key]["edited_rows"].items()
        corrections.update(
            {int(rows.index[int(place)]): edit.get(_CORRECT) for place, edit in edits}
        )

    shown = rows.rename(columns={"Answer": "Model's answer"})
    shown.insert(0, _CORRECT, pd.Series(corrections.read(), dtype=object).reindex(rows.index))
    st.data_editor(
        shown.assign(Confidence=100 * rows["Confidence"]).reset_index(drop=True),
        column_config={
            _CORRECT: st.column_config.SelectboxColumn(options=labels, width=130),
            "Comment": comment_column(500),
            "Confidence": st.column_config.NumberColumn(format="%.0f%%"),
        },
        disabled=shown.columns[1:].tolist(),
        hide_index=True,
        placeholder="",
        height=min(len(rows), 7) * WRAPPING_ROW + 38,
        row_height=WRAPPING_ROW,
        key=key,
        on_change=save,
    )


def _take_away(reading: Reading, table: Table, corrections: Corrections) -> None:
    classes = classes_of(table, preparing.preparation(reading).labels)
    corrected = partial(corrections.applied, table, classes)
    name = f"{PurePath(reading.file.name).stem} corrected"
    download_buttons(corrected, name, len(table.frame), table.headers)
    if st.button("Open the corrected copy, and train on it"):
        workspace, rows = reading.workspace, corrected()
        file = workspace.add_file(f"{name}.parquet", table_bytes(rows, ".parquet"))
        roles = {"texts": table.text_column, "label_column": rows.columns[-2]}
        choose(workspace, f"reading {file.id}", roles)
        choose(workspace, "file", file.id)
        st.switch_page(frame.TRAIN)
