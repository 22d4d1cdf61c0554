"""The wheel works with nothing of the checkout in reach."""

import os
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect


def test_the_wheel_scores_and_serves_with_its_own_settings(open_app, inputs, tmp_path):
    def python(*arguments, **options):
        command = [sys.executable, *map(str, arguments)]
        return subprocess.run(command, check=True, cwd=tmp_path, capture_output=True, **options)

    site = tmp_path / "site"
    checkout = Path(__file__).parents[2]
    python("-m", "pip", "install", "--no-deps", "--no-build-isolation", "--target", site, checkout)
    installed = os.environ | {"PYTHONPATH": str(site)}
    where = python("-c", "from sentiment_core.files import ASSETS; print(ASSETS)", env=installed)
    assert Path(where.stdout.decode().strip()).is_relative_to(site)

    score = ["score", inputs / "clean.csv", "-o", "out.csv", "--model", "sentiment-offline"]
    python("-m", "sentiment_core", *score, env=installed)
    assert len((tmp_path / "out.csv").read_text(encoding="utf-8").splitlines()) == 21

    page = open_app(PYTHONPATH=str(site))
    page.get_by_role("link", name="Score").click()
    expect(page.get_by_role("heading", name="Score")).to_be_visible()
    expect(page.get_by_text("500MB")).to_be_visible()  # the packaged settings are in force
