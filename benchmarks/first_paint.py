"""From starting the server to a painted first page, against a one-line Streamlit app."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright


def paint(browser, command, ready, folder):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", *command, str(port)],
        cwd=folder,
        env=os.environ | {"SENTIMENT_LENS_HOME": folder},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    with browser.new_page() as page:
        while process.poll() is None:
            with socket.socket() as client:
                if client.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.01)
        page.goto(f"http://127.0.0.1:{port}")
        page.wait_for_function("text => document.body.innerText.includes(text)", arg=ready)
        seconds = time.perf_counter() - start
    process.kill()
    process.wait()
    return seconds


with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    Path(folder, "one.py").write_text("import streamlit; streamlit.write('One line')")
    quiet = [
        "--server.headless=true",
        "--server.address=127.0.0.1",
        "--browser.gatherUsageStats=false",
    ]
    apps = {
        "ours": (["sentiment_core", "--no-browser", "--port"], "Or try a sentence"),
        "one line": (["streamlit", "run", "one.py", *quiet, "--server.port"], "One line"),
    }
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    rounds = [[paint(browser, *app, folder) for app in apps.values()] for _ in range(5)]
ours, baseline = map(median, zip(*rounds, strict=True))
print(f"ours {ours:.2f} s, one line {baseline:.2f} s, {ours / baseline:.2f}x its time")
