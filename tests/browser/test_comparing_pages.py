from labelled import labelled_frame
from playwright.sync_api import expect


def click_cell(table, across, row, height=35):
    """Streamlit draws a table on a canvas, so a cell is found by its place."""
    table.scroll_into_view_if_needed()
    table.page.wait_for_timeout(700)
    width = table.bounding_box()["width"]
    table.click(position={"x": across * width, "y": 35 + (row + 0.5) * height})


def test_compare_follow_a_mistake_and_cross_validate(open_app, dataset, trained, saved):
    frame = labelled_frame(420)
    trained(dataset(frame), "svm", "strong")
    trained(dataset(frame), "lexicon", "weak")
    page = open_app()
    page.get_by_role("link", name="Compare").click()
    expect(page.get_by_role("heading", name="Compare")).to_be_visible()
    page.locator("input[type=file]").set_input_files(saved(frame.to_csv(index=False), "zoo.csv"))
    expect(page.locator(".lens-headline")).to_have_text("“strong” is more accurate than “weak”.")
    expect(page.get_by_text("rows that a model had met").first).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as LaTeX").click()
    assert "Youden's J" in download.value.path().read_text()

    page.get_by_role("tab", name="Cross-validation").click()
    page.get_by_role("button", name="Remove MiniLM").click()
    expect(page.get_by_text("MiniLM with")).to_have_count(0)
    page.get_by_role("button", name="Cross-validate").click()
    expect(page.get_by_text("Would more labels help?")).to_be_visible()

    page.get_by_role("tab", name="Mistakes").click()
    tables = page.get_by_role("tabpanel").get_by_test_id("stDataFrame")
    expect(page.get_by_text("Training rows: right on")).to_be_visible()
    click_cell(tables.first, 0.95, 2)
    expect(page.get_by_text("labelled “vehicle” that it called “vehicle”")).to_be_visible()
    click_cell(tables.nth(2), 0.2, 0, height=66)
    expect(page.locator(".lens-headline").first).to_contain_text("Vehicle")


def test_every_study_opens_full_and_says_that_it_is_recorded(open_app):
    page = open_app()
    page.get_by_role("link", name="Studies").click()
    for title, theirs in [("Emotions", "80.3%"), ("Optimizers", "88.9%"), ("Disaster", "77.5%")]:
        page.get_by_test_id("stButtonGroup").first.get_by_text(title).click()
        expect(page.locator(".lens-headline")).to_contain_text(theirs)
        expect(page.get_by_text("These results are recorded")).to_be_visible()
    page.get_by_role("button", name="Run the study").click()
    expect(page.locator(".lens-problem")).to_contain_text("Kaggle")
