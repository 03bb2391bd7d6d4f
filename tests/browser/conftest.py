import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.serving import serving

AXE = Path(__file__).parents[2] / "frontend" / "node_modules" / "axe-core" / "axe.min.js"

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def server(tap):
    """It is public, so one server has both visitors and holders of the token."""
    with serving(tap, "--public") as server:
        assert server.log is not None
        yield server


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(scope="module")
def context(browser, server):
    """It holds the token."""
    with browser.new_context(reduced_motion="reduce") as context:
        context.set_default_timeout(60_000)
        context.request.get(server.link)
        yield context


@pytest.fixture
def page(context, server):
    """A test fails if the page asks another host, or leaves errors in `page.errors`."""
    with context.new_page() as page:
        page.errors = errors = []
        page.on("console", lambda said: said.type == "error" and errors.append(said.text))
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("request", lambda sent: server.root in sent.url or errors.append(sent.url))
        yield page
        assert errors == [], [line for line in server.log if "Traceback" in line]


@pytest.fixture
def audit(page):
    """Fails on anything that axe-core finds serious, once the page has come to rest."""

    def audit():
        expect(page.locator(".waiting, [aria-busy=true]")).to_have_count(0)
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text(encoding="utf-8"))
        found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")
        assert [
            (violation["id"], node["html"], node["failureSummary"])
            for violation in found["violations"]
            for node in violation["nodes"]
            if violation["impact"] in ("serious", "critical")
        ] == []

    return audit
