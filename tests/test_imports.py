import inspect
import subprocess
import sys

import sentiment_core


def modules_after(statement):
    code = f"import sys; {statement}; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", code], text=True).split())


def test_the_start_page_needs_no_heavy_library():
    loaded = modules_after("from sentiment_core.ui import answer, files, frame, models")
    assert not loaded & {"torch", "pandas", "sklearn", "transformers"}


def test_training_needs_none_of_the_apps_libraries():
    loaded = modules_after(
        "import sentiment_core.training.estimates, sentiment_core.training.trainer;"
        "from sentiment_core.models.kinds import bilstm, capsnet, gnn, svm"
    )
    app_only = {"streamlit", "chardet", "platformdirs", "python_calamine", "wordfreq", "shap"}
    assert not loaded & app_only


def test_the_public_functions_show_their_signatures():
    first = {"explain": "model", "load_model": "name", "project": "vectors", "read_table": "path"}
    for name, parameter in first.items():
        assert next(iter(inspect.signature(getattr(sentiment_core, name)).parameters)) == parameter
