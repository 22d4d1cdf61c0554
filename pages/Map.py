"""See what a file's comments are about, as a map and as a list of themes."""

from pathlib import PurePath

import streamlit as st

from sentiment_core.data.table import Table
from sentiment_core.ui import frame, models, results, tables, words
from sentiment_core.ui import reading as how
from sentiment_core.ui.map import editing, exploring, opening, theme_list
from sentiment_core.ui.text_list import on_phone

TABS = {
    "Map": exploring.explore,
    "Themes": theme_list.theme_list,
    "Word clouds": theme_list.word_clouds,
    "Change the themes": editing.edit_themes,
}


def show_map(reading: how.Reading, table: Table) -> None:
    if not (view := opening.open_view(reading, table)):
        return
    top, above, tabs, below = (st.container() for _ in range(4))
    with below if on_phone() else above:
        opening.theme_controls(view.themes)
    themed = view.themes.themed
    with top:
        words.headline(themed.headline())
        words.aside(themed.set_apart)
        if themed.warning:
            words.notice(themed.warning)
    with tabs, words.open_tab(TABS, "map tab", reading.file.id) as draw:
        draw(view)
    name = f"{PurePath(reading.file.name).stem} scored"
    words.aside("The whole file, with each row's answer and theme:")
    tables.download_buttons(view.scored, name, len(table.frame), table.headers, view.summary_lines)
    st.page_link(frame.INSIGHTS, label="Next: see the findings", icon=":material/lightbulb:")


with frame.page("Map", "") as workspace:
    if opened := how.open_table(workspace):
        reading, table = opened
        how.show_source(reading, table)
        with st.container(), words.mistakes_explained():
            show_map(reading, table)
        with st.expander("Preview the file, or change the columns or the model"):
            how.preview(reading, table, several=False)
            models.pick_model(workspace, workload=results.workload(reading, table))
