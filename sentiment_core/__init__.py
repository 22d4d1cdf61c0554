"""Sentiment Lens: what people feel, why the model says so, and how far to trust it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sentiment_core.errors import LensError

if TYPE_CHECKING:
    from sentiment_core.data.reading import read_table
    from sentiment_core.explainers.methods import explain
    from sentiment_core.maps.projection import project
    from sentiment_core.models.library import load_model

__all__ = ["LensError", "explain", "load_model", "project", "read_table"]

# Imported on first use, so that the first page paints before pandas or torch has loaded.
_HOMES = {
    "explain": "explainers.methods",
    "load_model": "models.library",
    "project": "maps.projection",
    "read_table": "data.reading",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
