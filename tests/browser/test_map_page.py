import pandas as pd
from playwright.sync_api import expect

from sentiment_core.jobs.compiling import compiling_lock, is_compiled


def test_lasso_search_add_a_theme_and_download_it(open_app, default_model, workspace):
    with compiling_lock(workspace):  # as just after installing
        page = open_app()
        page.get_by_role("link", name="Map").click()
        expect(page.get_by_role("heading", name="Map")).to_be_visible()
        page.get_by_role("button", name="Try the sample").click()
        expect(page.get_by_text("A rough sketch")).to_be_visible()
    expect(page.locator(".lens-headline")).to_contain_text(
        "themes in 600 comments", timeout=240_000
    )
    expect(page.locator(".annotation-text").first).to_be_visible()
    page.get_by_text("Drawing a loop").click()
    page.wait_for_timeout(2500)
    box = page.locator(".js-plotly-plot").bounding_box()
    corners = [(0.1, 0.15), (0.7, 0.15), (0.7, 0.9), (0.1, 0.9), (0.1, 0.16)]
    for number, (across, down) in enumerate(corners):
        page.mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"], steps=5)
        if not number:
            page.mouse.down()
    page.mouse.up()
    expect(page.get_by_text("Your selection. Of")).to_be_visible()
    expect(page.get_by_alt_text("Word cloud")).to_be_visible()

    page.get_by_role("tab", name="Change the themes").click()
    page.get_by_label("What is it about?").fill("too much plastic packaging")
    page.get_by_label("Its name").fill("<b>Plastic</b>")
    page.get_by_role("button", name="Add the theme").click()
    expect(page.get_by_text("Added “<b>Plastic</b>”")).to_be_visible()
    page.reload()
    page.get_by_role("tab", name="Themes", exact=True).click()
    expect(page.locator(".lens-cards h3", has_text="<b>Plastic</b>")).to_be_visible()

    page.get_by_role("link", name="Score").click()
    expect(page.get_by_text("The comments")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as CSV").click()
    scored = pd.read_csv(download.value.path())
    assert scored[scored["theme"] == "<b>Plastic</b>"]["comment"].str.contains("plastic").any()


def test_the_app_compiles_unasked_and_then_maps_a_small_file_itself(
    open_app, default_model, workspace
):
    page = open_app()
    for _ in range(240):
        if not is_compiled(workspace):
            page.wait_for_timeout(1000)
    page.get_by_role("button", name="Try the sample").click()
    page.get_by_role("link", name="Next: see the findings").click()
    expect(page.locator(".lens-headline")).to_contain_text("largest source of complaint")
    assert not list(workspace.root.glob("runs/*/output.log"))
