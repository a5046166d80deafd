"""Pages in Chromium, on a phone's screen and a slow 4G connection."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.sites import start_site
from benchmarks.timings.measurement import Timing
from tests.support.chromium import find_executable

# Lighthouse's slow 4G: 150 ms round trip, 1.6 Mbit/s down and 750 kbit/s up.
SLOW_4G = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
PLAYABLE_MS, FIRST_LOAD_BYTES = 1500, 100_000
_PLAYABLE = "#table[data-state=cut] #main-button[aria-disabled=false]"
_BYTES = """() => ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
    .reduce((sum, entry) => sum + entry.transferSize, 0)"""


@contextmanager
def open_phone_page(browser: Browser, url: str) -> Iterator[Page]:
    """Yield a page for `url` with an empty cache and a throttled network."""
    with browser.new_context(base_url=url, viewport={"width": 390, "height": 664}, has_touch=True) as context:
        page = context.new_page()
        cdp_session = context.new_cdp_session(page)
        cdp_session.send("Network.enable")
        cdp_session.send("Network.emulateNetworkConditions", SLOW_4G)
        yield page


def _wait_until_playable(page: Page, start_time: float) -> float:
    page.wait_for_function("(selector) => document.querySelector(selector)", arg=_PLAYABLE)
    return 1000 * (perf_counter() - start_time)


def measure_timings() -> Iterator[Timing]:
    direct_load_times, load_sizes, home_load_times, tap_load_times = [], [], [], []
    with start_site() as deployment, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_executable())
        for _ in range(5):
            with open_phone_page(browser, deployment.servers[0].url) as page:
                game_id = page.request.post("/api/games").json()["id"]
                start_time = perf_counter()
                page.goto(f"/games/{game_id}", wait_until="commit")
                direct_load_times.append(_wait_until_playable(page, start_time))
                page.wait_for_load_state("networkidle")
                load_sizes.append(page.evaluate(_BYTES))
            with open_phone_page(browser, deployment.servers[0].url) as page:
                start_time = perf_counter()
                page.goto("/")
                home_load_times.append(1000 * (perf_counter() - start_time))
                page.wait_for_timeout(1000)
                start_time = perf_counter()
                page.get_by_role("button", name=re.compile("Hard")).tap()
                tap_load_times.append(_wait_until_playable(page, start_time))
    yield Timing("the home page, with nothing cached", home_load_times, PLAYABLE_MS, targets_median=True)
    yield Timing(
        "the table is playable, after a tap on the home page",
        tap_load_times,
        PLAYABLE_MS,
        targets_median=True,
    )
    yield Timing(
        "the table is playable, with nothing cached", direct_load_times, PLAYABLE_MS, targets_median=True
    )
    yield Timing("the table's first load, headers included", load_sizes, FIRST_LOAD_BYTES, unit="bytes")
