import os
from pathlib import Path

import pytest
from hypothesis import settings

from sentiment_core import load_model, read_table
from sentiment_core.data.dataset import Preparation, prepare
from sentiment_core.errors import DownloadError
from sentiment_core.models import shelf
from sentiment_core.models.store import save_model
from sentiment_core.process import tune
from sentiment_core.training.history import Watcher
from sentiment_core.workflows.training import Recipe, train
from sentiment_core.workspace import Workspace

tune()  # the workers inherit it, and their threads then do not spin on each other's cores
settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def missing():
    """Skip for want of something on a user's computer; in CI that is a failure."""
    return pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.setenv("SENTIMENT_LENS_HOME", str(tmp_path / "home"))
    return Workspace.default()


@pytest.fixture(scope="session")
def inputs():
    return Path(__file__).parent / "inputs"


@pytest.fixture(scope="session")
def offline():
    return load_model("sentiment-offline")


@pytest.fixture(scope="session")
def default_model(missing):
    try:
        return load_model("sentiment")
    except DownloadError:
        missing("the default encoder could not be downloaded")


@pytest.fixture(params=["offline", "default_model"])
def starter(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def saved(tmp_path):
    """Write text or bytes to a file, and give its path."""

    def save(content, name="comments.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def dataset(saved):
    def build(frame, seed=0, **choices):
        return prepare(read_table(saved(frame.to_csv(index=False))), Preparation(**choices), seed)

    return build


@pytest.fixture
def trained(workspace, tmp_path_factory):
    """Train on a data set, and save the model under a name."""

    def build(data, kind, name="model", watcher=None, work=None, seed=0, **settings):
        work = work or tmp_path_factory.mktemp("work")
        model = train(data, Recipe(kind, settings, seed), workspace, work, watcher or Watcher())
        save_model(model, shelf.new_folder(name, workspace))
        return model

    return build
