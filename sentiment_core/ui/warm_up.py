"""Load the slow libraries and the default model while the user reads the first page."""

import threading
from contextlib import suppress
from functools import cache
from importlib import import_module

from sentiment_core.errors import LensError
from sentiment_core.explainers.methods import explain, methods_for
from sentiment_core.jobs.compiling import compile_meanwhile
from sentiment_core.models.library import load_model
from sentiment_core.workspace import Workspace

_AFTER_SECONDS = 0.5  # imports hold the interpreter, and would delay the first paint


@cache
def warm_up() -> None:
    timer = threading.Timer(_AFTER_SECONDS, _load)
    timer.daemon = True
    timer.start()


def _load() -> None:
    scoring = import_module("sentiment_core.workflows.scoring")
    with suppress(LensError):  # the page that needs the model will say what is wrong
        model = load_model()
        scoring.note_for("Tout est prêt", model)
        for method in methods_for(model):
            explain(model, "All ready", method)
    with suppress(LensError, OSError):
        compile_meanwhile(Workspace.default())
