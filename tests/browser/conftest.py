import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=90_000)


@contextmanager
def served(command, folder, environment):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    arguments = [*command, "--no-browser", "--port", str(port)]
    with subprocess.Popen(arguments, cwd=folder, env=os.environ | environment) as process:
        try:
            while process.poll() is None:
                with socket.socket() as client:
                    if client.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()


@pytest.fixture(scope="session")
def browser(missing):
    names = [
        os.environ.get("SENTIMENT_LENS_CHROMIUM", ""),
        "chromium",
        "chromium-browser",
        "google-chrome",
    ]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        missing("no Chromium found: install it, or set SENTIMENT_LENS_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def open_app(browser, tmp_path):
    """Start the app on an empty workspace, and check that its pages call no other host."""
    hosts = set()
    with ExitStack() as stack:

        def start(command=(sys.executable, "-m", "sentiment_core"), **environment):
            address = stack.enter_context(served(command, tmp_path, environment))
            page = stack.enter_context(browser.new_page(viewport={"width": 1280, "height": 2000}))
            page.set_default_timeout(90_000)
            page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
            page.goto(address)
            return page

        yield start
    assert hosts - {None} == {"127.0.0.1"}
