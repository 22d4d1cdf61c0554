import os
from pathlib import Path

import pytest
from hypothesis import settings

from sentiment_core import load_model
from sentiment_core.errors import DownloadError
from sentiment_core.workspace import Workspace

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
