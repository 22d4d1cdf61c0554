"""Tables on a page, and their downloads."""

from collections.abc import Callable, Sequence

import pandas as pd
import regex
import streamlit as st

from sentiment_core.data.excel import EXCEL_ROWS, Lines
from sentiment_core.data.writing import table_bytes
from sentiment_core.ui import words

WRAPPING_ROW = 66  # Streamlit wraps a cell's text only in rows higher than 64
_MIME = {
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".csv": "text/csv",
    ".html": "text/html",
}
_NOT_FOR_NAMES = regex.compile(r"[^\w ()-]+")


def show_table(
    frame: pd.DataFrame, description: str, wide: str = "", download: bool = False
) -> None:
    widths = {wide: st.column_config.TextColumn(width="large")} if wide else {}
    for name, column in frame.select_dtypes(float).items():  # so that 82.0 lines up with 81.4
        places = next((n for n in range(4) if column.round(n).equals(column)), 4)
        widths[str(name)] = st.column_config.NumberColumn(format=f"%.{places}f")
    st.dataframe(
        frame,
        hide_index=True,
        placeholder="",
        alt=description,
        column_config=widths,
        row_height=WRAPPING_ROW if wide else None,
    )
    if download:
        download_button("Download this table", lambda: frame, description, key=f"get {description}")


def _file_name(name: str, suffix: str) -> str:
    return f"{_NOT_FOR_NAMES.sub(' ', name).strip()[-120:]}{suffix}"


def _button(
    label: str, build: Callable[[], str | bytes], name: str, key: str | None, primary: bool
) -> None:
    stem, dot, suffix = name.rpartition(".")
    st.download_button(
        label,
        build,
        file_name=_file_name(stem, dot + suffix),
        mime=_MIME.get(dot + suffix),
        key=key,
        on_click="ignore",
        type="primary" if primary else "secondary",
        icon=":material/download:",
    )


def download_text(
    label: str,
    build: Callable[[], str],
    file_name: str,
    key: str | None = None,
    primary: bool = False,
) -> None:
    _button(label, lambda: build().encode(errors="replace"), file_name, key, primary)


def download_buttons(
    build: Callable[[], pd.DataFrame],
    name: str,
    rows: int,
    headers: Sequence[str] = (),
    summary: Callable[[], Lines] = list,
    primary: bool = True,
) -> None:
    with st.container(horizontal=True, vertical_alignment="center", width="content"):
        if rows <= EXCEL_ROWS:
            _button(
                "Download for Excel",
                lambda: table_bytes(build(), ".xlsx", headers, summary),
                f"{name}.xlsx",
                None,
                primary,
            )
        else:
            words.aside(f"Excel holds at most {EXCEL_ROWS:,} rows, so this comes as CSV.")
        _button(
            "Download as CSV",
            lambda: table_bytes(build(), ".csv", headers),
            f"{name}.csv",
            None,
            False,
        )


def download_button(
    label: str,
    build: Callable[[], pd.DataFrame],
    name: str,
    key: str | None = None,
    headers: Sequence[str] = (),
    rows: int = 0,
) -> None:
    """Give `rows` where there may be more than Excel holds."""
    suffix = ".xlsx" if rows <= EXCEL_ROWS else ".csv"
    label += " (as CSV: too many for Excel)" * (rows > EXCEL_ROWS)
    _button(label, lambda: table_bytes(build(), suffix, headers), name + suffix, key, primary=False)
