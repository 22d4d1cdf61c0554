"""Sentiment Lens: what people feel, why the model says so, and how far to trust it."""

from sentiment_core.errors import LensError
lazy from sentiment_core.data.reading import read_table
lazy from sentiment_core.explainers.methods import explain
lazy from sentiment_core.maps.projection import project
lazy from sentiment_core.models.library import load_model

__all__ = ["LensError", "explain", "load_model", "project", "read_table"]
