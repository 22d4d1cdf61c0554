"""What a user waits for, through the browser and the command, on a small and a large file."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from common import corpus, served, timed
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=300_000)
PROGRAM = [sys.executable, "-m", "sentiment_core"]


def typed_seconds(page, count):
    """From the last key to the answer, including the box's own 0.25 s pause."""
    page.get_by_role("link", name="Start").click()
    waits = []
    for number in range(count):
        word, label = [("love", "Positive"), ("hate", "Negative")][number % 2]
        page.get_by_label("Try a sentence").fill(f"I {word} shop number {number}")
        waits.append(timed(lambda label=label: shown(page, f"{label}, and the model"))[0])
    return f"median {median(waits):.2f} s, slowest {max(waits):.2f} s"


def shown(page, text):
    page.wait_for_function("text => document.body.innerText.includes(text)", arg=text, timeout=3e5)


def upload(page, path):
    page.get_by_role("link", name="Start").click()
    shown(page, "Try a sentence")
    page.locator("input[type=file]").set_input_files(path)
    return timed(lambda: shown(page, "Download for Excel"))[0]


def explain_seconds(page):
    page.get_by_role("link", name="Explain").click()
    return timed(lambda: expect(page.locator(".lens-text")).to_have_count(3))[0]


with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    os.environ["SENTIMENT_LENS_HOME"] = folder
    rows = corpus("banking77", "test")[["text", "label"]]
    small, large = Path(folder, "small.csv"), Path(folder, "large.csv")
    rows.sample(1000, random_state=0).to_csv(small, index=False)
    corpus("tweets", "test")[["text", "label"]].head(10_000).to_csv(large, index=False)
    for path in (small, large):
        command = [*PROGRAM, "score", path, "-o", Path(folder, "out.xlsx")]
        seconds, _ = timed(lambda c=command: subprocess.run(c, check=True, capture_output=True))
        print(f"command, score {path.stem}: {seconds:.1f} s")
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    with served(["sentiment_core", "--no-browser", "--port"], folder) as address:
        page = browser.new_page()
        page.goto(address)
        time.sleep(8)  # as long as it takes to find a file
        for path in (small, large):
            print(f"browser, upload to result, {path.stem}: {upload(page, path):.1f} s")
        print(f"browser, occlusion, SHAP and LIME: {explain_seconds(page):.1f} s")
        print(f"typed sentence: {typed_seconds(page, 10)}")
        page.get_by_role("link", name="Train").click()
        page.get_by_role("button", name="Train", exact=True).click()
        shown(page, "epoch 1 of")
        print(f"typed sentence, while a transformer trains: {typed_seconds(page, 10)}")
        page.get_by_role("link", name="Train").click()
        page.get_by_role("button", name="Cancel").click()
        shown(page, "was cancelled")
