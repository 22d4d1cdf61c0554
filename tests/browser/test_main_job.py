from contextlib import suppress

import openpyxl
from playwright.sync_api import TimeoutError as PlaywrightTimeoutError
from playwright.sync_api import expect

COMMENTS = (
    "customer,comment\n"
    '000007,"<b>Awful</b> soup, $5 and **cold** :red[x] ![a](http://127.0.0.2/a.png)"\n'
    "000008,=SUM(A1)\n"
    "000009,What a wonderful evening\n"
    "000010,\n"
)


def upload(page, path):
    page.locator("input[type=file]").set_input_files(path)


def headline(page):
    return page.locator(".lens-headline")


def click_first_row(page):
    """The table is a canvas, which gives no sign of when it begins to take clicks."""
    for _ in range(20):
        page.locator(".st-key-comments").click(position={"x": 250, "y": 60}, delay=100)
        with suppress(PlaywrightTimeoutError):
            return page.wait_for_url("**/Explain", timeout=4000)
    raise AssertionError("clicking a row did not open Explain")


def test_upload_download_and_explain_a_row(open_app, default_model, saved):
    page = open_app()
    upload(page, saved(COMMENTS, "my *best* $file$.csv"))
    expect(headline(page)).to_contain_text("Of 3 comments")
    expect(page.get_by_text("of my *best* $file$.csv (4 rows)")).to_be_visible()
    page.reload()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download for Excel").click()
    with download.value.path().open("rb") as file:
        sheet = openpyxl.load_workbook(file).active
    assert [cell.value for cell in sheet["A"]] == [
        "customer",
        "000007",
        "000008",
        "000009",
        "000010",
    ]
    assert (sheet["B3"].value, sheet["B3"].data_type) == ("=SUM(A1)", "s")
    assert [cell.value for cell in sheet["C"]] == [
        "prediction",
        "negative",
        "neutral",
        "positive",
        None,
    ]
    assert "unsure" in sheet["D2"].number_format
    assert sheet["H5"].value == "No text"

    click_first_row(page)
    highlights = page.locator(".lens-text")
    expect(highlights).to_have_text([sheet["B2"].value] * 3)
    expect(headline(page)).to_contain_text("Negative")
    for method in highlights.all():
        expect(method.locator("mark", has_text="Awful")).to_have_css("border-bottom-style", "solid")


def test_a_typed_sentence_the_sample_and_changing_a_guess(open_app, default_model, inputs):
    page = open_app()
    page.get_by_label("Try a sentence").fill("I love this shop")
    expect(headline(page)).to_contain_text("Positive")
    page.get_by_role("button", name="Try the sample").click()
    expect(headline(page)).to_contain_text("Of 600 comments")
    page.get_by_label("Search", exact=True).fill("no such words")
    expect(page.get_by_text("No comment matches")).to_be_visible()

    page.get_by_role("link", name="Explain").click()
    page.get_by_role("combobox", name="Model").fill("sentimnet")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text('no model called "sentimnet"')

    page.get_by_role("link", name="Start").click()
    upload(page, inputs / "google_forms.csv")
    expect(headline(page)).to_contain_text("Of 10 comments")
    page.get_by_role("button", name="Score all 2 columns").click()
    expect(headline(page)).to_contain_text("Of 18 comments")


def test_a_bad_file_then_no_network_then_cancelling(open_app, inputs, saved, tmp_path):
    page = open_app(HF_HUB_CACHE=str(tmp_path / "no models"), HF_HUB_OFFLINE="1")
    upload(page, inputs / "picture_renamed.csv")
    expect(page.get_by_role("alert")).to_contain_text("a PNG image, not a table")
    upload(page, saved("comment\n" + "".join(f"order {n} was great\n" for n in range(200_000))))
    expect(page.get_by_role("alert")).to_contain_text("Could not download")
    page.get_by_role("button", name="Use the offline model").click()
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Carry on").click()
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    page.reload()
    expect(headline(page)).to_contain_text("Of 200,000 comments")
    expect(page.get_by_text("Scored by the model “sentiment-offline”")).to_be_visible()


def test_by_keyboard_from_the_skip_link_to_an_explanation(open_app, default_model, saved):
    page = open_app()
    upload(page, saved(COMMENTS))
    expect(page.get_by_text("Click one to see why")).to_be_visible()
    page.get_by_role("link", name="Skip to main content").press("Enter")
    expect(page.get_by_role("heading", name="Score")).to_be_focused()
    table = page.locator(".st-key-comments canvas[tabindex]")
    expect(table).to_be_attached()
    for _ in range(60):
        page.keyboard.press("Tab")
        if table.evaluate("table => table.contains(document.activeElement)"):
            break
    for key in ("ArrowDown", "ArrowDown", "ArrowRight"):
        page.wait_for_timeout(700)
        page.keyboard.press(key)
    expect(page.locator(".lens-text").first).to_have_text("What a wonderful evening")
