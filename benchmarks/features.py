"""Every feature, through the browser, the command line and Python, on a small and a large file."""

import os
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from common import feedback_file, served, timed
from driving import browser_page, clicked, compared, go, settled, shown, upload

SIZES = (500, 5_000)
SENTENCE = "The room was clean and the staff were kind, but breakfast was cold and the lift broke."
seconds = defaultdict(lambda: defaultdict(list))


def by_command(path):
    def run(feature, *arguments):
        command = [sys.executable, "-m", "sentiment_core", *arguments]
        taken, _ = timed(lambda: subprocess.run(command, check=True, capture_output=True))
        seconds[feature]["command"].append(taken)

    run("score", "score", path, "-o", path.with_name("out.xlsx"))
    run("themes", "themes", path, "-o", path.with_name("out.csv"))
    run("report", "report", path, "-o", path.with_name("out.html"))
    run("train an SVM", "train", path, "--name", path.stem, "--kind", "svm")
    run("explain", "explain", SENTENCE)


def in_python(path):
    from sentiment_core import explain, load_model, project, read_table

    def run(feature, work):
        taken, result = timed(work)
        seconds[feature]["Python"].append(taken)
        return result

    model = load_model()
    explain(model, "All ready")
    texts = run("read", lambda: read_table(path)).frame["comment"].tolist()
    run("score", lambda: model.predict_proba(texts))
    run("explain", lambda: explain(model, SENTENCE))
    run("map", lambda: project(model.embed(texts)))


def in_browser(page, path):
    def note(feature, taken):
        seconds[feature]["browser"].append(taken)

    note("score", upload(page, path))
    note("map", go(page, "Map", "The whole file, with"))
    note("report", go(page, "Insights", "Download the report"))
    note("data checks", go(page, "Data", "Next: train"))
    note("compare two starters", compared(page))
    go(page, "Explain", "Can I trust")
    page.get_by_label("Text", exact=True).fill(f"{SENTENCE} {path.stem}")
    settled(page)
    note("explain", clicked(page, "button", "Explain this text"))
    note("a typed sentence", typed(page))


def typed(page):
    """From the last key to the answer, including the box's own 0.25 s pause."""
    go(page, "Start", "Or try a sentence")
    waits = []
    for number in range(10):
        word, label = [("love", "Positive"), ("hate", "Negative")][number % 2]
        page.get_by_label("Or try a sentence").fill(f"I {word} shop number {number}")
        waits.append(shown(page, f"{label}, and the model"))
    return median(waits)


def while_training(page):
    go(page, "Train", "Teach a model")
    page.get_by_role("button", name="Train", exact=True).click()
    shown(page, "epoch 1 of")
    seconds["a typed sentence, during training"]["browser"].append(typed(page))
    go(page, "Train", "Cancel")
    page.get_by_role("button", name="Cancel").click()
    shown(page, "was cancelled")


with TemporaryDirectory() as folder, TemporaryDirectory() as home:
    os.environ["SENTIMENT_LENS_HOME"] = folder
    files = [feedback_file(Path(folder, f"rows{size}.csv"), size) for size in SIZES]
    for way in (by_command, in_python):
        for file in files:
            way(file)
    with (
        served(["sentiment_core", "--no-browser", "--port"], home) as link,
        browser_page(link) as page,
    ):
        time.sleep(8)  # as long as it takes to find a file
        for file in files:
            in_browser(page, file)
        while_training(page)
print("| feature | browser | command | Python |")
for feature, ways in seconds.items():
    cells = [", ".join(f"{s:.2f}" for s in ways[way]) for way in ("browser", "command", "Python")]
    print(f"| {feature} | {' | '.join(cells)} |")
