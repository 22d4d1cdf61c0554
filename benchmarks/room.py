"""A room of browsers, each typing a sentence and opening its explanation every 30 s.

room.py [VISITORS MINUTES]. The browsers run on this computer too, and take more of it than the app
does. So a fifth of them go ahead of the rest, and wait less for each other, as real phones would.
"""

import asyncio
import random
import shutil
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil
from common import corpus, served
from playwright.async_api import async_playwright

VISITORS, MINUTES = map(int, sys.argv[1:] or (30, 5))
CODE, EVERY, AHEAD = "BENCH7", 30, VISITORS // 5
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


async def one_turn(page, own):
    text = f"{own} {' '.join(next(SENTENCES).split())}"
    await page.get_by_role("link", name="Start", exact=True).click()
    box = page.get_by_label("Try a sentence")
    await box.fill("")
    await page.locator(".lens-chances").wait_for(state="detached")
    await asyncio.sleep(1)
    prediction = await waited(page, box.fill(text), ".lens-chances")
    await asyncio.sleep(1)
    button = page.get_by_role("button", name="See why")
    highlights = await waited(page, button.click(), ".lens-text", text[:20])
    assert set(await page.locator(".lens-text").all_text_contents()) == {text}
    assert not await page.locator("[data-testid=stException], .lens-problem").count()
    return prediction, highlights


async def visitor(page, number, turns, every):
    begins, waits = time.monotonic() + random.uniform(0, every), []
    for turn in range(turns):
        await asyncio.sleep(max(0, begins + turn * every - time.monotonic()))
        waits.append(await one_turn(page, f"Seat {number}:"))
    return waits


async def session(pages, turns, every):
    """Seconds, by visitor, turn and step."""
    visits = (visitor(page, number, turns, every) for number, page in enumerate(pages))
    return np.array(await asyncio.gather(*visits))


def send_to_the_back(processes):
    for process in processes:
        process.nice(19)
        # Linux ranks sessions before their processes, and a browser is a session of its own.
        if (group := Path(f"/proc/{process.pid}/autogroup")).exists():
            group.write_text("19")


async def most_memory(server, seen):
    while True:
        seen.append(sum(p.memory_info().rss for p in [server, *server.children(recursive=True)]))
        await asyncio.sleep(1)


async def main(address):
    (server,), memory = psutil.Process().children(), []
    async with async_playwright() as playwright:
        launch = partial(playwright.chromium.launch, executable_path=shutil.which("chromium"))
        others = set(psutil.Process().children(recursive=True))
        behind = await launch()
        started = set(psutil.Process().children(recursive=True)) - others
        send_to_the_back(p for p in started if "chrom" in p.name())
        ahead = await launch()

        async def join(browser):
            page = await browser.new_page(viewport={"width": 390, "height": 750})
            page.set_default_timeout(120_000)
            await page.add_init_script(NOTE_ACTIONS)
            await page.goto(f"{address}/?code={CODE}")
            await page.get_by_label("Try a sentence").wait_for()
            return page

        pages = [await join(ahead)]
        await session(pages, 2, 6)
        lone = await session(pages, 10, 6)
        pages += [await join(ahead if n < AHEAD else behind) for n in range(1, VISITORS)]
        watching = asyncio.ensure_future(most_memory(server, memory))
        before, _ = sum(server.cpu_times()[:2]), psutil.cpu_percent()
        room = await session(pages, MINUTES * 60 // EVERY, EVERY)
        watching.cancel()
        app, busy = sum(server.cpu_times()[:2]) - before, psutil.cpu_percent()
    for step, name in enumerate(("prediction", "first highlights")):
        usual = np.median(lone[..., step])
        print(f"{name}: alone {usual:.2f} s")
        groups = {"all": room, "all, after the first round": room[:, 1:], "ahead": room[:AHEAD]}
        for group, waits in groups.items():
            middle, slow = np.percentile(waits[..., step], [50, 95])
            print(f"  {group}: median {middle:.2f} s, 95th {slow:.2f} s ({slow / usual:.1f}x)")
    print(f"the app's memory: {max(memory) / 2**30:.2f} GB")
    print(f"processor: {busy:.0f}% busy; the app took {app / MINUTES / 60:.2f} of a core")


random.seed(0)
command = ["sentiment_core", "--share", "--address", "127.0.0.1", "--no-browser", "--port"]
with TemporaryDirectory() as home, served(command, home, SENTIMENT_LENS_JOIN_CODE=CODE) as link:
    asyncio.run(main(link.partition("/?")[0]))
