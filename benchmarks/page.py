"""How fast the explorer draws and moves a topic's graph, in Chromium without a graphics card."""

import argparse

from playwright.sync_api import Page

from .serving import browser, served, visit

ARROWS = 20_000
SECONDS = 5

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
    network = parser.parse_args().network
    with served(worker=False) as server, browser(server) as page:
        topics = page.request.get(f"{server.url}/api/v1/networks/{network}/topics").json()["topics"]
        largest = max(topics, key=lambda topic: topic["influences"])["id"]
        for more in "", f"&arrows={ARROWS}":
            taken = visit(page, f"{server.url}/?network={network}&topic={largest}{more}")
            nodes, arrows = (page.locator("canvas").get_attribute("data-drawn") or "").split()
            print(f"{int(nodes):,} nodes and {int(arrows):,} arrows: drawn after {taken:.1f} s")
            print(f"  longest task until then: {page.evaluate('longest'):.0f} ms (0: none over 50)")
            gestures(page)
