"""A word cloud on a page."""

import pandas as pd
import streamlit as st

from sentiment_core.insights.terms import TermCounts
from sentiment_core.insights.word_cloud import word_cloud
from sentiment_core.ui import words
from sentiment_core.ui.tables import download_text

_MOST_TERMS = 40
_picture = st.cache_data(max_entries=100, show_spinner=False)(word_cloud)


def cloud(terms: TermCounts, group: str, colour: str, key: str) -> pd.DataFrame:
    """Of the terms that set the group apart, which it returns; or alone, of its commonest."""
    distinctive = terms.distinctive(group, _MOST_TERMS)
    alone = len(terms.sizes) == 1
    weights = terms.commonest(False, _MOST_TERMS) if alone else distinctive["strength"]
    if weights.empty:
        words.aside("No word stands out.")
        return distinctive[:0]
    picture = _picture(weights.to_dict(), colour)
    st.image(picture, width="stretch", alt=f"Word cloud: {', '.join(weights.index[:5])}")
    download_text("Download the picture", lambda: picture, "Word cloud.svg", f"cloud {key} {group}")
    return distinctive[:0] if alone else distinctive
