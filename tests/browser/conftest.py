import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.serving import serving

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def server(tap, example):
    with serving(tap, "--no-worker") as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser, server):
    """A test fails if the page asks another host, or leaves errors in `page.errors`."""
    with browser.new_context(reduced_motion="reduce") as context:
        page = context.new_page()
        page.errors = errors = []
        page.on("console", lambda said: said.type == "error" and errors.append(said.text))
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("request", lambda sent: sent.url.startswith(server.root) or errors.append(sent.url))
        yield page
        assert errors == []
