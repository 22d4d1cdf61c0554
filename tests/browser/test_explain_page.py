from playwright.sync_api import expect

TEXT = "The soup was awful, the $tea$ :smile: *was* cold"


def test_check_strike_out_flip_and_read_a_whole_file(open_app, workspace):
    workspace.remember(model="sentiment-gnn")
    page = open_app()
    page.get_by_role("link", name="Explain").click()
    page.get_by_label("Text", exact=True).fill(TEXT)
    page.get_by_role("button", name="Explain this text").click()
    expect(page.locator(".lens-headline")).to_contain_text("Negative, mainly because of “awful”")
    expect(page.locator(".lens-text")).to_have_text([TEXT] * 4)
    expect(page.get_by_text("The word graph")).to_be_visible()
    expect(page.locator(".lens-point").first).to_contain_text("negative falls from")
    expect(page.get_by_test_id("stButtonGroup").get_by_text("Attention")).to_have_count(0)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as a web page").click()
    assert "GNNExplainer" in download.value.path().read_text(encoding="utf-8")

    page.get_by_role("tab", name="What if?").click()
    pills = page.locator(".st-key-strike button")
    expect(pills).to_have_count(9)
    pills.nth(2).click()
    expect(page.locator(".st-key-strike button[aria-pressed=true]")).to_have_count(1)
    expect(page.get_by_text("Still negative: from")).to_be_visible()
    page.get_by_label("Or edit the text").fill("The soup was wonderful")
    expect(page.get_by_text("flips from negative to positive")).to_be_visible()
    page.get_by_role("button", name="Find the smallest change").click()
    expect(page.get_by_text("and the answer becomes")).to_be_visible()

    page.get_by_role("tab", name="Stress tests").click()
    expect(page.get_by_text("Adding “not” failed to change")).to_be_visible()
    page.get_by_role("tab", name="Whole file").click()
    page.get_by_role("button", name="Try the sample").click()
    expect(page.get_by_text("answers come most often from")).to_be_visible()


def test_a_long_text_goes_by_sentence_and_then_by_word(open_app, workspace):
    workspace.remember(model="sentiment-offline")
    page, complaint = open_app(), "The soup was awful"
    page.get_by_role("link", name="Explain").click()
    page.get_by_label("Text", exact=True).fill(
        "We went to the shop on Monday for a loaf. " * 12 + complaint
    )
    page.get_by_role("button", name="Explain this text").click()
    expect(page.locator(".lens-text mark", has_text=complaint)).to_have_count(3)
    expect(page.get_by_text("Can I trust the highlights?")).to_be_visible()
    page.get_by_role("combobox", name="This text is long").fill("soup")
    page.get_by_role("option", name=complaint).click()
    expect(page.get_by_text("Read on its own, this is")).to_be_visible()
    expect(page.locator(".lens-text")).to_have_count(6)
