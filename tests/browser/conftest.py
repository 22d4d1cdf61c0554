import os
import shutil
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from serving import served

from sentiment_core.jobs.compiling import compile_now
from sentiment_core.sharing.owner import owner_link
from sentiment_core.workspace import Workspace

expect.set_options(timeout=90_000)


@pytest.fixture(scope="session")
def browser(missing, tmp_path_factory):
    names = [
        os.environ.get("SENTIMENT_LENS_CHROMIUM", ""),
        "chromium",
        "chromium-browser",
        "google-chrome",
    ]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        missing("no Chromium found: install it, or set SENTIMENT_LENS_CHROMIUM")
    # Compile UMAP now, or after a new install each app that starts would do so at the same time.
    compile_now(Workspace(tmp_path_factory.mktemp("compiling")))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser):
    """Open an address in a browser of its own, and check that its pages call no other host."""
    hosts = set()
    with ExitStack() as stack:

        def open_address(address):
            context = stack.enter_context(
                browser.new_context(viewport={"width": 1280, "height": 2000})
            )
            context.set_default_timeout(90_000)
            context.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
            page = context.new_page()
            page.goto(address)
            return page

        yield open_address
    assert hosts - {None} == {"127.0.0.1"}


@pytest.fixture
def start_app(tmp_path):
    """Start the app on the test's workspace, and give its address."""
    with ExitStack() as stack:

        def start(command=(sys.executable, "-m", "sentiment_core"), options=(), **environment):
            arguments = [*command, *options, "--no-browser", "--port"]
            return stack.enter_context(served(arguments, tmp_path, environment))[0]

        yield start


@pytest.fixture
def open_app(start_app, visit, workspace):
    """As its owner."""
    return lambda *how, **environment: visit(owner_link(start_app(*how, **environment), workspace))
