"""A real browser, and pages in it whose consoles must stay empty."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.checks import PHONE
from tests.support.chromium import find_executable
from tests.support.server import Server

# Resolves to loopback but, like plain HTTP on a LAN, is not a secure context.
INSECURE_HOST = "cribbage.test"
TIMEOUT_MS = 30_000


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_executable(),
            args=["--disable-gpu", f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1"],
        )
        expect.set_options(timeout=TIMEOUT_MS)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def insecure_server(tmp_path_factory):
    """A server whose `public_url` is not a secure context."""
    server = Server(tmp_path_factory.mktemp("data"), f"--public-url=http://{INSECURE_HOST}:{{port}}").start()
    server.public_url = f"http://{INSECURE_HOST}:{server.port}"
    yield server
    server.kill()
    assert "Traceback" not in server.log, server.log


# Depends on `start_server` so that pages close before a test's own server stops.
@pytest.fixture
def new_page(browser, start_server):
    """Return a function that opens a page with viewport `size` in a new browser context.

    The test fails if any page logs a warning or an error. A test that provokes failed requests, which the
    browser itself logs, passes `allow_request_errors=True`. `options` go to Playwright's `new_context`.
    """
    contexts, console_errors = [], []

    def open_page(size=PHONE, *, touch=False, allow_request_errors=False, **options):
        def record_console_message(message):
            is_expected = allow_request_errors and message.text.startswith(
                ("Failed to load resource", "WebSocket ")
            )
            if message.type in ("warning", "error") and not is_expected:
                console_errors.append(f"{message.text} ({message.location['url']})")

        context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            has_touch=touch,
            **{"reduced_motion": "reduce", **options},
        )
        contexts.append(context)
        context.set_default_timeout(TIMEOUT_MS)
        context.on("console", record_console_message)
        context.on("weberror", lambda error: console_errors.append(error.error.stack or error.error.message))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert console_errors == []
