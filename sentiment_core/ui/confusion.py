"""A confusion matrix, as a table whose cells can be clicked."""

from typing import Any

import pandas as pd
import streamlit as st

from sentiment_core.data.table import distinct_names
from sentiment_core.palette import BLUE, ORANGE
from sentiment_core.ui.tables import download_button

_CORNER = "Label ↓  Answer →"


def confusion_table(counts: pd.DataFrame, key: str, clickable: bool) -> tuple[int, int] | None:
    """The true label and the answer of the clicked cell, by their places."""
    names = distinct_names(counts.columns, [_CORNER])
    table = pd.DataFrame(
        {_CORNER: counts.index, **dict(zip(names, counts.to_numpy().T, strict=True))}
    )
    shares = counts.to_numpy() / counts.sum(axis=1).clip(lower=1).to_numpy()[:, None]
    shading = [
        ["", *(_shade(share, row == column) for column, share in enumerate(line))]
        for row, line in enumerate(shares)
    ]
    picking: dict[str, Any] = {"on_select": "rerun", "selection_mode": "single-cell"}
    event = st.dataframe(
        table.style.apply(lambda _: pd.DataFrame(shading, columns=table.columns), axis=None),
        hide_index=True,
        column_config={_CORNER: st.column_config.Column(pinned=True)},
        key=f"matrix {key}",
        alt="How often each label got each answer",
        **(picking if clickable else {}),
    )
    download_button("Download the counts", lambda: table, "Confusion matrix", key=f"counts {key}")
    cells = event["selection"].get("cells", []) if clickable else []
    return next(((row, names.index(name)) for row, name in cells if name in names), None)


def _shade(share: float, right: bool) -> str:
    red, green, blue = bytes.fromhex((BLUE if right else ORANGE)[1:])
    weight = "font-weight: bold;" if right else ""
    return f"background-color: rgba({red}, {green}, {blue}, {0.6 * share**0.6:.2f}); {weight}"
