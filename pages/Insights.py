"""What is wrong, whether it is getting worse, and how sure that is."""

from pathlib import PurePath

import streamlit as st

from sentiment_core.data.table import Table
from sentiment_core.ui import frame, models, results, tables, words
from sentiment_core.ui import reading as how
from sentiment_core.ui.insights import breakdowns, checking, comparing, findings, second_look
from sentiment_core.ui.insights.opening import Opened, open_insights
from sentiment_core.workflows.report import Report

STARS = "Stars"
TABS = {
    "Findings": findings.overview,
    "Over time": breakdowns.over_time,
    "By group": breakdowns.by_group,
    "Side by side": comparing.compare,
    "Mixed": second_look.mixed,
    STARS: second_look.stars,
    "Check it on my data": checking.check_it,
}


def downloads(opened: Opened) -> None:
    found, view, file = opened.found, opened.view, opened.reading.file
    stem, mask = PurePath(file.name).stem, opened.reading.corrections.get("mask", True)
    with st.container(horizontal=True, vertical_alignment="center"):
        tables.download_text(
            "Download the report",
            lambda: Report(
                found, file.name, PurePath(view.model).name, opened.check(), mask
            ).html(),
            f"{stem} report.html",
            primary=True,
        )
        tables.download_buttons(
            lambda: view.scored(found.columns),
            f"{stem} scored",
            len(view.table.frame),
            view.table.headers,
            lambda: found.summary_lines(view.model),
            primary=False,
        )


def show_insights(reading: how.Reading, table: Table) -> Opened | None:
    if not (opened := open_insights(reading, table)):
        return None
    words.headline(opened.found.headline)
    words.aside(f"{opened.found.summary.headline} Scored by the model “{opened.view.model}”.")
    results.advise(reading, table, opened.view.scoring, opened.view.model)
    downloads(opened)
    tabs = {title: draw for title, draw in TABS.items() if title != STARS or opened.found.clashes}
    with words.open_tab(tabs, "insights tab", reading.file.id) as draw:
        draw(opened)
    return opened


with frame.page("Insights", "") as workspace:
    if file := how.open_table(workspace):
        reading, table = file
        how.show_source(reading, table)
        opened = None
        with st.container(), words.mistakes_explained():
            opened = show_insights(reading, table)
        st.page_link(
            frame.MAP, label="Rename or merge the themes on the Map", icon=":material/edit:"
        )
        with st.expander("Preview the file, or change the columns, the model or the report"):
            how.preview(reading, table, several=False)
            models.pick_model(workspace, workload=results.workload(reading, table))
            if opened:
                breakdowns.allow_for(opened)
            st.toggle(
                "Mask e-mail addresses, and phone and card numbers, in the report",
                **reading.bound("mask", reading.corrections.get("mask", True)),
            )
