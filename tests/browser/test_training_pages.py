from labelled import labelled_frame
from playwright.sync_api import expect


def test_explore_queue_watch_reload_and_use_a_model(open_app, default_model, saved):
    page = open_app()
    page.get_by_role("link", name="Data").click()
    expect(page.get_by_role("heading", name="Data")).to_be_visible()
    page.locator("input[type=file]").set_input_files(saved(labelled_frame(900).to_csv(), "zoo.csv"))
    expect(page.locator(".lens-headline")).to_contain_text("900 labelled comments with 3 labels")
    page.get_by_role("tab", name="Words").click()
    expect(page.get_by_alt_text("Word cloud")).to_have_count(3)
    page.get_by_role("tab", name="Search").click()
    page.get_by_label("Find a word or phrase").fill("banana")
    expect(page.locator(".lens-context b").first).to_have_text("banana")

    page.get_by_role("button", name="Next: train").click()
    page.get_by_text("Advanced: choose models").click()
    for ticked, title in enumerate(("SVM", "BiLSTM"), 2):
        page.locator("label strong").get_by_text(title, exact=True).click()
        expect(page.get_by_role("button", name=f"Train {ticked} models")).to_be_visible()
    page.locator("label strong").get_by_text("Automatic").click()
    page.get_by_role("button", name="Train 2 models").click()
    expect(page.get_by_text("Waiting for its turn")).to_be_visible()
    page.reload()
    expect(page.get_by_text("best epoch").first).to_be_visible()
    expect(page.get_by_role("button", name="Cancel")).to_have_count(0)
    expect(page.get_by_text("zoo bilstm: right on")).to_be_visible()

    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    assert download.value.suggested_filename == "zoo bilstm.lens"
    page.get_by_role("button", name="Use it in Explain").click()
    page.get_by_label("Text", exact=True).fill("we saw a banana")
    page.get_by_role("button", name="Explain this text").click()
    expect(page.locator(".lens-headline")).to_contain_text("Fruit")
    expect(page.locator(".lens-text mark", has_text="banana")).to_have_count(3)
    page.get_by_role("tab", name="Similar rows").click()
    expect(page.get_by_text("most alike, 8 labelled “fruit”")).to_be_visible()
