"""How fast the explorer draws, in Chromium without a graphics card.

tap analyze acl.jsonl.gz -n acl
python -m benchmarks.page acl
"""

import argparse
import shutil
import statistics
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import Page, sync_playwright

ARROWS = 20_000
SECONDS = 5

# From the start of navigation to the frame after the one that has the picture.
_WATCH = """
window.longest = 0;
new PerformanceObserver((tasks) => {
  for (const task of tasks.getEntries()) longest = Math.max(longest, task.duration);
}).observe({ type: "longtask" });
window.drawn = new Promise((done) => {
  new MutationObserver((_, observer) => {
    if (!document.querySelector("canvas[data-drawn], svg.picture a")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(performance.now())));
  }).observe(document, { subtree: true, childList: true, attributes: true });
});
"""

# One mouse event in every frame, so that every frame is drawn anew.
_MOVE = """async ([gesture, seconds]) => {
  const canvas = document.querySelector("canvas");
  const box = canvas.getBoundingClientRect();
  const at = (t) => ({
    clientX: box.x + box.width / 2 + 200 * Math.sin(t),
    clientY: box.y + box.height / 2 + 100 * Math.sin(2 * t),
    bubbles: true, cancelable: true, view: window,
  });
  if (gesture === "pan") canvas.dispatchEvent(new MouseEvent("mousedown", at(0)));
  const start = performance.now();
  let frames = 0;
  for (; performance.now() - start < 1000 * seconds; frames++) {
    canvas.dispatchEvent(gesture === "pan"
      ? new MouseEvent("mousemove", at(frames / 20))
      : new WheelEvent("wheel", { ...at(0), deltaY: frames % 100 < 50 ? -25 : 25 }));
    await new Promise(requestAnimationFrame);
  }
  canvas.dispatchEvent(new MouseEvent("mouseup", at(0)));
  return [frames, (performance.now() - start) / 1000];
}"""


@contextmanager
def served() -> Iterator[str]:
    """The link that a server of its own prints."""
    command = [Path(sys.executable).with_name("tap"), "serve", "--no-worker", "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().split()[1]
        finally:
            server.terminate()


def load(page: Page, root: str, **place: object) -> float:
    page.goto(f"{root}?{urlencode(place)}", wait_until="commit")
    return float(page.evaluate("drawn")) / 1000


def gestures(page: Page) -> None:
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable")

    def busy() -> float:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return float(next(each["value"] for each in metrics if each["name"] == "ThreadTime"))

    for gesture in "pan", "zoom":
        before = busy()
        frames, seconds = page.evaluate(_MOVE, [gesture, SECONDS])
        each = 1000 * (busy() - before) / frames
        print(f"  {gesture}: {frames / seconds:.0f} frames a second, {each:.1f} ms of CPU a frame")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", help="an analysed network in TAP_HOME")
    parser.add_argument("--views", type=int, default=10, help="how many topics and people")
    given = parser.parse_args()
    with served() as link, sync_playwright() as playwright:
        root = link.partition("?")[0]
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu"]
        )
        page = browser.new_page(viewport={"width": 1440, "height": 860})
        page.set_default_timeout(0)
        page.request.get(link)
        page.add_init_script(_WATCH)
        topics = page.request.get(f"{root}api/v1/networks/{given.network}/topics").json()["topics"]
        largest = sorted(topics, key=lambda topic: -topic["influences"])[: given.views]
        places = {
            "topic": [{"topic": topic["id"]} for topic in largest],
            "person": [{"node": topic["leaders"][0]["id"]} for topic in largest],
        }
        for view, each in places.items():
            first, *times = (load(page, root, network=given.network, **place) for place in each)
            print(
                f"A {view}, from a page load: first {first:.2f} s, then median "
                f"{statistics.median(times):.2f} s, slowest {max(times):.2f} s",
                flush=True,
            )
        print("The usual graph")
        load(page, root, network=given.network, topic=largest[0]["id"])
        gestures(page)

        taken = load(page, root, network=given.network, topic=largest[0]["id"], arrows=ARROWS)
        nodes, arrows = (page.locator("canvas").get_attribute("data-drawn") or "").split()
        print(f"{int(nodes):,} nodes and {int(arrows):,} arrows: drawn after {taken:.1f} s")
        print(f"  longest task until then: {page.evaluate('longest'):.0f} ms (0: none over 50)")
        gestures(page)


if __name__ == "__main__":
    main()
