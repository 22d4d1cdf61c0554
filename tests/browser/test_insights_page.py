from pathlib import Path

import pandas as pd
from playwright.sync_api import expect

from sentiment_core.files import ASSETS


def test_findings_a_second_file_the_check_and_the_report(open_app, default_model, tmp_path):
    page = open_app()
    page.get_by_role("link", name="Insights").click()
    expect(page.get_by_role("heading", name="Insights")).to_be_visible()
    page.get_by_role("button", name="Try the sample").click()
    expect(page.locator(".lens-headline")).to_contain_text("source of complaint", timeout=240_000)
    page.get_by_role("button", name="Read the").first.click()
    expect(page.get_by_text("Click one to see why")).to_be_visible()

    sample = pd.read_csv(ASSETS / "sample.csv")
    sample.query("label == 'positive'").to_csv(tmp_path / "glad.csv", index=False)
    page.get_by_role("tab", name="Side by side").click()
    page.get_by_text("This file and another").click()
    page.locator("input[type=file]").set_input_files(tmp_path / "glad.csv")
    expect(page.locator(".lens-finding").first).to_contain_text("for “glad.csv”")
    expect(page.locator(".lens-finding").first).to_contain_text("a clear gap")

    labels = sample.drop_duplicates("comment").set_index("comment")["label"]
    page.get_by_role("tab", name="Check it on my data").click()
    for done in range(50):
        expect(page.get_by_text(f"{done} of 50")).to_be_visible()
        label = labels.get(page.locator(".lens-text").inner_text(), "neutral")
        page.get_by_role("button", name=label).click()
    expect(page.get_by_text("On 50 random comments")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the report").click()
    assert "On 50 random comments" in Path(download.value.path()).read_text(encoding="utf-8")

    page.get_by_role("button", name="Train a model on my labels").click()
    page.get_by_role("button", name="Use it for this file").click(timeout=180_000)
    expect(page.get_by_text("Scored by the model “Taught by me”")).to_be_visible()
    page.get_by_role("tab", name="Check it on my data").click()
    expect(page.get_by_text("learnt from your first 50 labels")).to_be_visible()
