"""Striking out a word, from click to redraw, against a bare Streamlit rerun and one prediction."""

import os
import shutil
import tempfile
from pathlib import Path
from statistics import median

from common import announce_hardware, served, timed
from playwright.sync_api import expect, sync_playwright

from sentiment_core import load_model

BARE = """import streamlit as st
words = st.container(key="strike").pills("Words", range(14), selection_mode="multi")
st.html(f'<div class="lens-change">{words}</div>')
"""
# Timed inside the page, so that the test tool's own polling is left out.
CLICK = """async (place) => {
  const read = () => document.querySelector(".lens-change")?.innerHTML, before = read();
  const start = performance.now();
  document.querySelectorAll(".st-key-strike button")[place].click();
  while (!read() || read() === before) await new Promise(requestAnimationFrame);
  return (performance.now() - start) / 1000;
}"""


def clicks(page):
    expect(page.locator(".lens-change")).to_be_visible(timeout=120_000)
    page.wait_for_timeout(4000)
    return median(page.wait_for_timeout(500) or page.evaluate(CLICK, place) for place in range(11))


announce_hardware()
model, text = load_model(), "The recipes are delicious, but my box arrived late and the fish was"
prediction = median(timed(lambda n=n: model.predict_proba([f"{text} {n}"]))[0] for n in range(11))
with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
    chromium = shutil.which(os.environ.get("SENTIMENT_LENS_CHROMIUM", "chromium"))
    page = playwright.chromium.launch(executable_path=chromium).new_page()
    Path(folder, "bare.py").write_text(BARE)
    quiet = [
        "--server.headless=true",
        "--server.address=127.0.0.1",
        "--browser.gatherUsageStats=false",
    ]
    with served(["streamlit", "run", "bare.py", *quiet, "--server.port"], folder) as address:
        page.goto(address)
        bare = clicks(page)
    with served(["sentiment_core", "--no-browser", "--port"], folder) as address:
        page.goto(address.replace("/?", "/Explain?"))
        page.get_by_role("tab", name="What if?").click(timeout=120_000)
        ours = clicks(page)
print(
    f"ours {ours:.3f} s; bare {bare:.3f} s and a prediction {prediction:.3f} s: "
    f"{ours / (bare + prediction):.2f}x"
)
