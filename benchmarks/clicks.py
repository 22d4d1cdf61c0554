"""A click on every page and tab, with the sample and with a large file.

clicks.py [ROWS [WORKSPACE]]: a workspace that is named keeps the large file's results.
"""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from common import feedback_file, served
from driving import browser_page, clicked, compared, go, settled, shown, upload

from sentiment_core.files import ASSETS
from sentiment_core.workspace import Workspace

ROWS = int(sys.argv[1]) if sys.argv[1:] else 100_000
PAGES = {
    "Score": "Download for Excel",
    "Insights": "Download the report",
    "Map": "The whole file, with",
    "Explain": "Can I trust",
    "Data": "Preview the file",
    "Train": "Teach a model",
    "Compare": "Download as LaTeX",
    "Studies": "Next: train",
    "Storage": "Your work takes",
}


def with_the_whole_file(page):
    clicked(page, "tab", "Whole file")
    if (button := page.get_by_role("button", name="Find the words")).count():
        button.click()
    shown(page, "Download all the counts")
    clicked(page, "tab", "Why")


def clicks(page, path):
    """For each: the first time, which may work something out, and the median of three more."""
    upload(page, path)
    found = {}
    for name, ready in PAGES.items():
        first = compared(page) if name == "Compare" else go(page, name, ready)
        if name == "Explain":
            with_the_whole_file(page)
        found[name] = first, median(clicked(page, "link", name) for _ in range(3))
        settled(page)
        tabs = page.locator("[role=tab]:visible").all_inner_texts()
        rounds = [{tab: clicked(page, "tab", tab) for tab in tabs[1:] + tabs[:1]} for _ in range(4)]
        for tab in tabs:
            found[f"{name}: {tab}"] = rounds[0][tab], median(each[tab] for each in rounds[1:])
    return found


with TemporaryDirectory() as folder:
    home = sys.argv[2] if sys.argv[2:] else folder
    Workspace(Path(home)).remember(model="sentiment-offline")
    large = feedback_file(Path(folder, f"{ROWS // 1000}k.csv"), ROWS)
    with (
        served(["sentiment_core", "--no-browser", "--port"], home) as link,
        browser_page(link) as page,
    ):
        small, big = clicks(page, ASSETS / "sample.csv"), clicks(page, large)
print(f"| click | sample | {ROWS:,} rows | ratio | their first times |")
for name, (first, again) in big.items():
    usual_first, usual = small[name]
    print(f"| {name} | {usual:.2f} | {again:.2f} | {again / usual:.1f} |", end=" ")
    print(f"{usual_first:.1f}, {first:.1f} |")
