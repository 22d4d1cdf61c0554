"""What every page has: its style, the navigation, a title, and plain words for mistakes."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from sentiment_core.files import ASSETS
from sentiment_core.process import tune
from sentiment_core.ui import identity, links, models, words
from sentiment_core.ui.warm_up import warm_up
from sentiment_core.workspace import Workspace

START, SCORE, EXPLAIN = "app.py", "pages/Score.py", "pages/Explain.py"
MAP, INSIGHTS = "pages/Map.py", "pages/Insights.py"
DATA, TRAIN = "pages/Data.py", "pages/Train.py"
COMPARE, STUDIES = "pages/Compare.py", "pages/Studies.py"
STORAGE = "pages/Storage.py"
_PAGES = [
    (START, "Start", ":material/upload_file:"),
    (SCORE, "Score", ":material/bar_chart:"),
    (INSIGHTS, "Insights", ":material/lightbulb:"),
    (EXPLAIN, "Explain", ":material/ink_highlighter:"),
    (MAP, "Map", ":material/scatter_plot:"),
    (DATA, "Data", ":material/table_view:"),
    (TRAIN, "Train", ":material/model_training:"),
    (COMPARE, "Compare", ":material/balance:"),
    (STUDIES, "Studies", ":material/science:"),
    (STORAGE, "Storage", ":material/database:"),
]


@contextmanager
def page(title: str, purpose: str) -> Iterator[Workspace]:
    tune()  # for `streamlit run`
    # Given as SVG text: an icon given by name is fetched from Google.
    icon = (ASSETS / "icon.svg").read_text(encoding="utf-8")
    tab = title if title == "Sentiment Lens" else f"{title} · Sentiment Lens"
    st.set_page_config(tab, icon, layout="wide")
    st.html(ASSETS / "style.css")
    with st.container(horizontal=True, gap="xsmall", key="navigation"):
        for script, name, symbol in _PAGES:
            st.page_link(script, label=name, icon=symbol)
    st.title(title, anchor=False)
    words.aside(purpose)
    workspace = None
    with words.mistakes_explained():
        workspace = identity.current_workspace()
        with st.container(key="unseen"):
            script = (ASSETS / "skip_link.js").read_text(
                encoding="utf-8"
            ) + identity.cookie_script()
            st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)
        with st.container(key="link_notes"):  # always there, so that what follows keeps its place
            links.follow_link(workspace)
            models.drop_missing_model(workspace)
    if workspace is None:
        st.stop()
    try:
        with words.mistakes_explained():
            yield workspace
    finally:
        warm_up()
