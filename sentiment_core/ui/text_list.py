"""A table of comments in which a click opens the comment on the Explain page."""

from typing import Any

import pandas as pd
import streamlit as st

from sentiment_core.ui import words
from sentiment_core.ui.answer import open_in_explain
from sentiment_core.ui.tables import WRAPPING_ROW, download_button
from sentiment_core.wording import counted

SHOWN_ROWS, _SHOWN_CHARACTERS = 10_000, 600


def on_phone() -> bool:
    return "Mobi" in st.context.headers.get("User-Agent", "")


def comment_column(width: int) -> Any:
    return st.column_config.TextColumn(width=240 if on_phone() else width)


def how_many(rows: pd.DataFrame) -> str:
    cut = f"The first {SHOWN_ROWS:,} of " if len(rows) > SHOWN_ROWS else ""
    unscored = int((rows["Answer"] == "").sum()) if "Answer" in rows else 0
    among = f", {unscored:,} of them not scored" * bool(unscored)
    return f"{cut}{counted(len(rows), 'comment')}{among}. Click one to see why it got its answer."


def clickable(rows: pd.DataFrame, key: str, description: str, model: str = "", **look: Any) -> None:
    """`rows` has a Comment column. With `model`, Explain opens with that model chosen."""
    shown = rows.head(SHOWN_ROWS)
    columns = {
        "Comment": comment_column(560),
        "Confidence": st.column_config.NumberColumn(format="%.0f%%", width=95),
        "Row": st.column_config.NumberColumn(width=55),
        **look.pop("column_config", {}),
    }
    brief = shown.assign(Comment=shown["Comment"].str.slice(0, _SHOWN_CHARACTERS))
    # The keyboard enters at the first column, so that one opens nothing: the right arrow does.
    order = dict.fromkeys([*["Row"] * (not on_phone()), *look.pop("column_order", shown.columns)])
    brief = brief if "Row" in brief else brief.assign(Row=range(1, len(brief) + 1))
    clicked = st.dataframe(
        brief.assign(Confidence=brief["Confidence"] * 100) if "Confidence" in brief else brief,
        column_config=columns,
        column_order=list(order),
        hide_index=True,
        height=min(len(shown), 8) * WRAPPING_ROW + 38,
        row_height=WRAPPING_ROW,
        placeholder="",
        on_select="rerun",
        selection_mode="single-cell",
        key=key,
        alt=description,
        **look,
    )
    for position, column in clicked["selection"].get("cells", []):
        if column != "Row":
            open_in_explain(shown["Comment"].iloc[position], model)


def text_list(rows: pd.DataFrame, name: str, key: str, model: str = "") -> None:
    if rows.empty:
        words.aside("There are none.")
        return
    words.aside(how_many(rows))
    clickable(rows, key, name, model)
    download_button(
        "Download these comments", lambda: rows, name, key=f"download {key}", rows=len(rows)
    )
