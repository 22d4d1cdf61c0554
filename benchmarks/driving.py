"""Drive the app in Chromium, and time what the user waits for."""

import shutil
from contextlib import contextmanager

from common import timed
from playwright.sync_api import sync_playwright

# From the click until the server has finished and the browser has painted, timed in the page.
_CLICK = """element => new Promise(done => {
  const app = document.querySelector('[data-testid=stApp]'), start = performance.now()
  const watcher = new MutationObserver(() => {
    if (app.dataset.testScriptState !== 'notRunning') return
    watcher.disconnect()
    const painted = then => requestIdleCallback(() => requestAnimationFrame(then))
    painted(() => painted(() => done((performance.now() - start) / 1000)))
  })
  watcher.observe(app, {attributeFilter: ['data-test-script-state']})
  element.click()
})"""


@contextmanager
def browser_page(address, most_seconds=1800):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.set_default_timeout(1000 * most_seconds)
        page.goto(address)
        shown(page, "Try a sentence")
        yield page


def shown(page, text):
    """The seconds until it appears."""
    script = "text => document.body.innerText.includes(text)"
    return timed(lambda: page.wait_for_function(script, arg=text, polling=30))[0]


def settled(page):
    page.wait_for_selector("[data-test-script-state=notRunning]")
    page.wait_for_timeout(500)


def clicked(page, role, name):
    settled(page)
    return page.get_by_role(role, name=name, exact=True).first.evaluate(_CLICK)


def pressed(page, label):
    settled(page)
    page.get_by_role("button", name=label, exact=True).click()


def go(page, name, ready):
    settled(page)
    page.get_by_role("link", name=name, exact=True).click()
    return shown(page, ready)


def compared(page):
    """A file of two labels must first have them matched to the models' three."""
    taken = go(page, "Compare", "Preview the file")
    button = page.get_by_role("button", name="Compare with these labels")
    done = page.get_by_text("Download as LaTeX")
    taken += timed(button.or_(done).first.wait_for)[0]
    if button.is_visible():
        button.click()
    return taken + shown(page, "Download as LaTeX")


def upload(page, path):
    go(page, "Start", "Try a sentence")
    settled(page)
    page.locator("input[type=file]").set_input_files(path)
    return shown(page, "Download for Excel")
