"""One answer or theme, over time or by any column."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from sentiment_core.data.dates import AmbiguousDatesError
from sentiment_core.insights.differences import Differences
from sentiment_core.insights.periods import UNITS
from sentiment_core.palette import PURPLE, colours
from sentiment_core.ui import words
from sentiment_core.ui.insights import findings, plots
from sentiment_core.ui.insights.opening import Opened
from sentiment_core.ui.reading import ask_date_order
from sentiment_core.ui.tables import show_table
from sentiment_core.wording import capitalised

_HOLLOW = "The bars are 95% ranges. A hollow point has under 30 comments"


def _pick_outcome(opened: Opened) -> int:
    outcomes = opened.found.comments.outcomes
    titles = [capitalised(outcome.phrase) for outcome in outcomes]
    key = f"outcome {opened.view.themes.key} {opened.view.model}"
    return titles.index(st.selectbox("Show", titles, key=key, persist_state="session"))


def _draw(
    opened: Opened,
    outcome: int,
    tested: Differences,
    table: pd.DataFrame,
    plot: Callable[[pd.DataFrame, str, str], None],
) -> None:
    shown = opened.found.comments.outcomes[outcome]
    lately = [tested.finding(tested.tests[0])] if tested.noun == "change" and not outcome else []
    if notable := [*lately, *tested.notable(outcome, besides_first=bool(lately))]:
        findings.sentences(opened, notable, f"{tested.noun} {outcome} {len(table)}")
    else:
        words.subtitle(f"No clear {tested.noun} in the share of {shown.phrase}.")
    colour = colours(opened.view.labels)[shown.value] if shown.column == "answer" else PURPLE
    plot(table, f"Share by {'period' if tested.noun == 'change' else 'group'}", colour)


def _counts(table: pd.DataFrame, name: str) -> None:
    percents = (100 * table[["Share", "Low", "High"]]).round(1).add_suffix(" (%)")
    shown = table[["Name", "Comments", "Count"]].join(percents).join(table["Note"])
    with st.expander("The counts"):
        show_table(shown.rename(columns={"Name": name}), f"Counts by {name.lower()}", download=True)


def over_time(opened: Opened) -> None:
    found, reading, table = opened.found, opened.reading, opened.view.table
    left, right = st.columns([3, 1])
    if table.date_column:
        unit = found.periods.unit if found.periods else opened.unit or None
        right.selectbox("By", UNITS, index=None, **reading.bound("period", unit))
    if not (found.periods and found.changes):
        words.notice(found.note_on_dates)
        _offer_date_order(opened)
        return
    with left:
        outcome = _pick_outcome(opened)
    counts = found.by_period(outcome)
    _draw(opened, outcome, found.changes, counts, plots.over_time)
    words.aside(f"{_HOLLOW}, or is only part of a {found.periods.unit}. {found.note_on_dates}")
    _counts(counts, "Period")


def _offer_date_order(opened: Opened) -> None:
    try:
        _ = opened.view.table.date_column and opened.view.table.dates()
    except AmbiguousDatesError:
        ask_date_order(opened.reading, None)


def by_group(opened: Opened) -> None:
    found, table = opened.found, opened.view.table
    others = [name for name in table.frame.columns if name != table.text_column]
    if not others:
        words.notice("The file has no other column to group the comments by.")
        return
    left, right = st.columns(2)
    names = list(dict.fromkeys([*opened.mixes, *others]))
    column = left.selectbox(
        "Group by",
        names,
        0 if opened.mixes else None,
        key=f"group by {opened.reading.file.id}",
        persist_state="session",
    )
    if column is None:
        return
    with right:
        outcome = _pick_outcome(opened)
    counts = found.by_group(column, outcome)
    _draw(opened, outcome, found.gaps(column), counts, plots.by_group)
    words.aside(f"{_HOLLOW}.")
    _counts(counts, "Group")


def allow_for(opened: Opened) -> None:
    table = opened.view.table
    st.multiselect(
        "Allow for the changing mix of",
        [name for name in table.frame.columns if name != table.text_column],
        help="A change or gap counts as clear only if it also holds within each of these groups.",
        placeholder="No column",
        **opened.reading.bound("allow for", opened.mixes),
    )
