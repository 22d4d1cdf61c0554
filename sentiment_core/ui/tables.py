"""Tables on a page, and their downloads."""

from collections.abc import Callable, Sequence

import pandas as pd
import regex
import streamlit as st

from sentiment_core.data.writing import EXCEL_ROWS, table_bytes
from sentiment_core.ui import words

WRAPPING_ROW = 66  # Streamlit wraps a cell's text only in rows higher than 64
_MIME = {
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".csv": "text/csv",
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


def download_text(
    label: str, build: Callable[[], str], file_name: str, key: str | None = None
) -> None:
    st.download_button(
        label, build, file_name, key=key, on_click="ignore", icon=":material/download:"
    )


def download_buttons(
    build: Callable[[], pd.DataFrame], name: str, rows: int, headers: Sequence[str] = ()
) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if rows <= EXCEL_ROWS:
            download_button("Download for Excel", build, name, ".xlsx", headers, primary=True)
        else:
            words.aside(f"Excel holds at most {EXCEL_ROWS:,} rows, so this comes as CSV.")
        download_button("Download as CSV", build, name, ".csv", headers)


def download_button(
    label: str,
    build: Callable[[], pd.DataFrame],
    name: str,
    suffix: str = ".xlsx",
    headers: Sequence[str] = (),
    primary: bool = False,
    key: str | None = None,
) -> None:
    st.download_button(
        label,
        lambda: table_bytes(build(), suffix, headers),
        file_name=f"{_NOT_FOR_NAMES.sub(' ', name).strip()[-120:]}{suffix}",
        mime=_MIME[suffix],
        key=key,
        on_click="ignore",
        type="primary" if primary else "secondary",
        icon=":material/download:",
    )
