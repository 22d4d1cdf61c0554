import re
import sys
from urllib.parse import quote

import requests
from playwright.sync_api import expect
from serving import served

from sentiment_core.files import APP_ROOT
from sentiment_core.sharing.owner import owner_link

CODE = "ROOM42"


def go(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    expect(
        page.get_by_role("heading", name=name.replace("Start", "Sentiment Lens"))
    ).to_be_visible()


def drop(page, name):
    content = {"name": name, "mimeType": "text/csv", "buffer": b"comment\nLovely food\nRude staff"}
    page.locator("input[type=file]").set_input_files(content)
    expect(page.get_by_text("Of 2 comments")).to_be_visible()


def test_a_room(start_app, visit, workspace, default_model):
    address = start_app(
        options=["--share", "--address", "127.0.0.1"], SENTIMENT_LENS_JOIN_CODE=CODE
    )
    host = visit(owner_link(address, workspace))
    expect(host.locator(".lens-invitation")).to_contain_text(CODE)
    assert "owner" not in host.url
    drop(host, "hosts.csv")
    with host.expect_download() as download:
        host.get_by_role("button", name="Download as CSV").click()
    for url in (download.value.url, f"{address}/Score", f"{address}/_stcore/host-config"):
        assert requests.get(url).status_code == 401

    one = visit(f"{address}/Explain?model=sentiment-offline&text={quote('Rude & slow')}")
    for code in ("nope", "room 42"):
        one.get_by_label("join code").fill(code)
        one.get_by_role("button", name="Join").click()
    for _ in ("as opened", "after a reload"):
        expect(one.get_by_label("Text", exact=True)).to_have_value("Rude & slow")
        expect(one.get_by_role("combobox", name="Model")).to_have_value(re.compile("offline"))
        expect(one.get_by_text("Can I trust the highlights?")).to_be_visible()
        one.reload()
    go(one, "Start")
    drop(one, "ones.csv")
    one.reload()
    expect(one.get_by_text("of ones.csv")).to_be_visible()

    two = visit(f"{address}/Storage?code={CODE}")
    expect(two.get_by_text("None of your work is stored yet")).to_be_visible()
    go(host, "Storage")
    expect(host.get_by_text("The work of 1 visitor", exact=True)).to_be_visible()
    expect(host.get_by_text("ones.csv")).to_have_count(0)
    host.get_by_text("Visitors may use it").first.click()
    expect(host.get_by_role("switch").first).to_be_checked()
    while not list(workspace.root.glob("files/*/.published")):
        host.wait_for_timeout(50)
    go(two, "Start")
    two.get_by_role("button", name="Open hosts").click()
    expect(two.get_by_text("of hosts.csv")).to_be_visible()

    go(one, "Storage")
    one.get_by_role("button", name="Delete (ones").click()
    one.get_by_role("button", name="Yes, delete").click()
    expect(one.get_by_text("Deleted “ones.csv”")).to_be_visible()

    guesses = [requests.get(address, {"code": f"GUESS{n}"}).status_code for n in range(9)]
    assert (guesses[0], guesses[-1]) == (401, 429)
    assert requests.get(address, {"code": CODE}).status_code == 429


def test_under_streamlit_run_only_the_token_opens_the_owners_work(visit, workspace, tmp_path):
    workspace.add_file("private.csv", b"comment\nFine")
    command = [
        sys.executable,
        "-m",
        "streamlit",
        "run",
        APP_ROOT / "app.py",
        "--server.headless=true",
    ]
    with served([*command, "--server.port"], tmp_path, {}) as (address, _):
        stranger = visit(f"{address}/Storage?owner=guess")
        expect(stranger.get_by_text("None of your work is stored yet")).to_be_visible()
        owner = visit(owner_link(address, workspace))
        go(owner, "Storage")
        owner.reload()
        expect(owner.get_by_text("private.csv")).to_be_visible()
