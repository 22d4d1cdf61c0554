"""Every feature, through the browser, the command line and Python, on a small and a large file.

features.py [WAY ...], of browser, command and Python. Each file is new to its workspace.
"""

import os
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from common import feedback_file, served, timed
from driving import browser_page, clicked, compared, go, pressed, settled, shown, upload

SIZES = (500, 10_000)
SENTENCE = "The room was clean and the staff were kind, but breakfast was cold and the lift broke."
seconds = defaultdict(lambda: defaultdict(list))


def note(way, feature, taken):
    seconds[feature][way].append(taken)
    print(f"{way}, {feature}: {taken:.2f}", file=sys.stderr)


def by_command(files):
    def run(feature, *arguments):
        command = [sys.executable, "-m", "sentiment_core", *arguments]
        taken, _ = timed(lambda: subprocess.run(command, check=True, capture_output=True))
        note("command", feature, taken)

    run("explain a sentence", "explain", SENTENCE)
    for path in files:
        run("score", "score", path, "-o", path.with_name("out.xlsx"))
        run("key words", "score", path, "--key-words", "-o", path.with_name("out.csv"))
        run("map and themes", "themes", path, "-o", path.with_name("out.csv"))
        run("findings", "report", path, "-o", path.with_name("out.html"))
        run("train an SVM", "train", path, "--name", path.stem, "--kind", "svm")


def in_python(files):
    from sentiment_core import explain, load_model, project, read_table

    def run(feature, work, *arguments):
        taken, result = timed(lambda: work(*arguments))
        note("Python", feature, taken)
        return result

    model = run("load the model", load_model)
    run("explain a sentence", explain, model, SENTENCE)
    for path in files:
        texts = run("read a file", read_table, path).frame["comment"].tolist()
        run("score", model.predict_proba, texts)
        run("map and themes", lambda texts: project(model.embed(texts)), texts)


def downloaded(page, label):
    settled(page)
    start = time.perf_counter()
    with page.expect_download() as download:
        page.get_by_role("button", name=label).first.click()
    download.value.path()
    return time.perf_counter() - start


def key_words(page):
    settled(page)
    page.get_by_text("Add each row's key words").click()
    column = page.locator("th", has_text="Key words")
    return timed(lambda: column.wait_for(state="attached"))[0]


def trained(page, title):
    """Starts that kind alone."""
    go(page, "Train", "Teach a model")
    settled(page)
    page.get_by_text("Advanced: choose models").click()
    for kind in ("Automatic", "SVM", "Transformer"):
        box = page.locator("[data-testid=stCheckbox]", has_text=f"{kind}:")
        if box.locator("input").is_checked() != (kind == title):
            box.locator("strong").click()
            settled(page)
    pressed(page, "Train")


def typed(page):
    """From the last key to the answer, including the box's own 0.25 s pause."""
    go(page, "Start", "Try a sentence")
    waits = []
    for number in range(10):
        word, label = [("love", "Positive"), ("hate", "Negative")][number % 2]
        page.get_by_label("Try a sentence").fill(f"I {word} shop number {number}")
        waits.append(shown(page, f"{label}, and the model"))
    return median(waits)


def on_pages(page, path):
    yield "score", upload(page, path)
    yield "download for Excel", downloaded(page, "Download for Excel")
    yield "key words", key_words(page)
    yield "map and themes", go(page, "Map", "The whole file, with")
    yield "findings", go(page, "Insights", "Download the report")
    yield "download the report", downloaded(page, "Download the report")
    yield "check the data", go(page, "Data", "Next: train")
    yield "compare two starters", compared(page)
    trained(page, "SVM")
    yield "train an SVM", shown(page, f"{path.stem} svm: right on")


def on_any_file(page):
    go(page, "Explain", "Can I trust")
    page.get_by_label("Text", exact=True).fill(SENTENCE)
    yield "explain a sentence", clicked(page, "button", "Explain this text")
    yield "open a study", go(page, "Studies", "Next: train")
    yield "a typed sentence", typed(page)
    trained(page, "Transformer")
    shown(page, "epoch 1 of")
    yield "a typed sentence, while a transformer trains", typed(page)
    go(page, "Train", "Cancel")
    pressed(page, "Cancel")
    shown(page, "was cancelled")


def in_browser(files):
    command = ["sentiment_core", "--no-browser", "--port"]
    with (
        TemporaryDirectory() as home,
        served(command, home) as link,
        browser_page(link, 120) as page,
    ):
        time.sleep(8)  # as long as it takes to find a file
        for steps in [*(on_pages(page, path) for path in files), on_any_file(page)]:
            for feature, taken in steps:
                note("browser", feature, taken)


WAYS = {"browser": in_browser, "command": by_command, "Python": in_python}
with TemporaryDirectory() as folder:
    os.environ["SENTIMENT_LENS_HOME"] = folder
    both = [feedback_file(Path(folder, f"rows{size}.csv"), size) for size in SIZES]
    for way in sys.argv[1:] or WAYS:
        WAYS[way](both)
print(f"| feature | {' | '.join(WAYS)} |")
for feature, ways in seconds.items():
    cells = [", ".join(f"{s:.2f}" if s < 1 else f"{s:.1f}" for s in ways[way]) for way in WAYS]
    print(f"| {feature} | {' | '.join(cells)} |")
