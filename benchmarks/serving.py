"""A `tap serve` and a browser of the benchmark's own."""

import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

import requests

from tap_server.api.secret import token

from .timing import TAP

if TYPE_CHECKING:
    from playwright.sync_api import Page

# `settled` is the time from the start of navigation to the first frame with nothing still to come.
_WATCH = """
window.longest = 0;
new PerformanceObserver((tasks) => {
  for (const task of tasks.getEntries()) longest = Math.max(longest, task.duration);
}).observe({ type: "longtask" });

window.settled = new Promise((done, failed) => {
  const fetched = fetch;
  let asking = 0, quiet = [];
  window.fetch = async (...request) => {
    asking++;
    const response = await fetched(...request).finally(() => asking--);
    if (!response.ok) failed(new Error(`${response.status} from ${response.url}`));
    return response;
  };
  const look = () => {
    const busy = asking || !document.querySelector("main")
      || document.querySelector(".waiting, [aria-busy=true], canvas:not([data-drawn])");
    quiet = busy ? [] : [...quiet, performance.now()];
    quiet.length > 3 ? done(quiet[0]) : requestAnimationFrame(look);
  };
  requestAnimationFrame(look);
});
"""


class Server(NamedTuple):
    url: str
    pid: int


def answering(url: str, pid: int) -> Server:
    requests.get(f"{url}/healthz", timeout=120)
    return Server(url, pid)


def bearer() -> dict[str, str]:
    return {"Authorization": f"Bearer {token()}"}


@contextmanager
def served(worker: bool) -> Iterator[Server]:
    """Its log goes to a file, as it would in use."""
    command = [TAP, "serve", "--port", "0", "--worker" if worker else "--no-worker"]
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True) as process,
    ):
        try:
            assert process.stdout
            yield answering(process.stdout.readline().split()[1].partition("/?")[0], process.pid)
        finally:
            process.terminate()


@contextmanager
def browser(server: Server) -> Iterator["Page"]:
    """Chromium with no graphics card. It holds the token."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu"]
        )
        page = chromium.new_page(viewport={"width": 1440, "height": 860})
        page.set_default_timeout(0)
        page.request.get(f"{server.url}/?token={token()}")
        page.add_init_script(_WATCH)
        yield page


def visit(page: "Page", address: str) -> float:
    """Load the page afresh, and return the seconds until all of it is shown."""
    page.goto("about:blank")  # An address that differs only after # would not be loaded.
    page.goto(address, wait_until="commit")
    return float(page.evaluate("settled")) / 1000
