"""A room of browsers, each typing a sentence and opening its explanation every 30 s.

room.py [VISITORS MINUTES]. The browsers run on this computer too, at the lowest priority.
"""

import asyncio
import random
import shutil
import sys
import time
from tempfile import TemporaryDirectory

import numpy as np
import psutil
from common import corpus, served
from playwright.async_api import async_playwright

VISITORS, MINUTES = map(int, sys.argv[1:] or (30, 5))
CODE, EVERY = "BENCH7", 30
SENTENCES = iter(corpus("dynasent", "train").query("60 < text.str.len() < 110")["text"])
# The times are taken inside the page.
UNTIL = """([selector, text]) => new Promise(done => {
  const all = () => [...document.querySelectorAll(selector)]
  const watcher = new MutationObserver(() => {
    if (!all().some(element => element.textContent.includes(text))) return
    watcher.disconnect()
    done((performance.now() - window.acted) / 1000)
  })
  watcher.observe(document.body, {childList: true, subtree: true, characterData: true})
})"""
NOTE_ACTIONS = """for (const kind of ['input', 'click'])
  addEventListener(kind, () => window.acted = performance.now(), true)"""


async def waited(page, action, selector, text=""):
    seen = asyncio.ensure_future(page.evaluate(UNTIL, [selector, text]))
    await action
    return await asyncio.wait_for(seen, 120)


async def one_turn(page, own, waits):
    text = f"{own} {' '.join(next(SENTENCES).split())}"
    await page.get_by_role("link", name="Start", exact=True).click()
    box = page.get_by_label("Try a sentence")
    await box.fill("")
    await page.locator(".lens-chances").wait_for(state="detached")
    await asyncio.sleep(1)
    waits["prediction"].append(await waited(page, box.fill(text), ".lens-chances"))
    await asyncio.sleep(1)
    button = page.get_by_role("button", name="See why")
    waits["first highlights"].append(await waited(page, button.click(), ".lens-text", text[:20]))
    assert set(await page.locator(".lens-text").all_text_contents()) == {text}


async def visitor(page, number, turns, every, waits):
    begins = time.monotonic() + random.uniform(0, every)
    for turn in range(turns):
        await asyncio.sleep(max(0, begins + turn * every - time.monotonic()))
        if turn:
            waits["errors"] += await page.locator("[data-testid=stException], .lens-problem").all()
        await one_turn(page, f"Seat {number}:", waits)


async def session(pages, turns, every):
    waits = {"prediction": [], "first highlights": [], "errors": []}
    await asyncio.gather(*(visitor(p, n, turns, every, waits) for n, p in enumerate(pages)))
    return waits


async def most_memory(server, seen):
    while True:
        seen.append(sum(p.memory_info().rss for p in [server, *server.children(recursive=True)]))
        await asyncio.sleep(1)


async def main(address):
    (server,), memory = psutil.Process().children(), []
    async with async_playwright() as playwright:
        psutil.Process().nice(19)
        for driver in psutil.Process().children():
            driver.nice(19 if driver != server else server.nice())
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))

        async def join():
            page = await browser.new_page(viewport={"width": 390, "height": 750})
            page.set_default_timeout(120_000)
            await page.add_init_script(NOTE_ACTIONS)
            await page.goto(f"{address}/?code={CODE}")
            await page.get_by_label("Try a sentence").wait_for()
            return page

        pages = [await join()]
        await session(pages, 2, 6)
        lone = await session(pages, 10, 6)
        pages += [await join() for _ in range(VISITORS - 1)]
        watching, before = (
            asyncio.ensure_future(most_memory(server, memory)),
            server.cpu_times().user,
        )
        room = await session(pages, MINUTES * 60 // EVERY, EVERY)
        watching.cancel()
    for name in ("prediction", "first highlights"):
        usual, (middle, slow) = np.median(lone[name]), np.percentile(room[name], [50, 95])
        print(f"{name}: alone {usual:.2f} s; in the room, median {middle:.2f} s, ", end="")
        print(f"95th percentile {slow:.2f} s ({slow / usual:.1f}x), of {len(room[name])}")
        later = np.percentile(room[name][VISITORS:], 95)
        print(f"  without the first round, when browsers load the page's code: {later:.2f} s")
    print(f"errors: {len(room['errors'])}; the app's memory: {max(memory) / 2**30:.2f} GB")
    print(f"the app's processor time: {server.cpu_times().user - before:.0f} s")


random.seed(0)
command = ["sentiment_core", "--share", "--address", "127.0.0.1", "--no-browser", "--port"]
with TemporaryDirectory() as home, served(command, home, SENTIMENT_LENS_JOIN_CODE=CODE) as link:
    asyncio.run(main(link.partition("/?")[0]))
