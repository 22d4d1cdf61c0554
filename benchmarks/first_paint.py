"""From starting the server to a painted first page, against a one-line Streamlit app."""

import shutil
import tempfile
import time
from pathlib import Path
from statistics import median

from common import served
from playwright.sync_api import sync_playwright


def paint(browser, command, ready, folder):
    start = time.perf_counter()
    with served(command, folder) as address, browser.new_page() as page:
        page.goto(address)
        page.wait_for_function("text => document.body.innerText.includes(text)", arg=ready)
        return time.perf_counter() - start


with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    Path(folder, "one.py").write_text("import streamlit; streamlit.write('One line')")
    quiet = [
        "--server.headless=true",
        "--server.address=127.0.0.1",
        "--browser.gatherUsageStats=false",
    ]
    apps = {
        "ours": (["sentiment_core", "--no-browser", "--port"], "Try a sentence"),
        "one line": (["streamlit", "run", "one.py", *quiet, "--server.port"], "One line"),
    }
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    rounds = [[paint(browser, *app, folder) for app in apps.values()] for _ in range(5)]
ours, baseline = map(median, zip(*rounds, strict=True))
print(f"ours {ours:.2f} s, one line {baseline:.2f} s, {ours / baseline:.2f}x its time")
