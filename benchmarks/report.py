"""The size of a report.html, and how long Chromium takes to open it and to filter it.

    spacy-oposum summarize hotels.jsonl --aspects hotels --output out
    python benchmarks/report.py out/report.html

Prints medians, as wall time and as the CPU time of the page's main thread. On a busy machine
only the second means much.
"""

import argparse
import shutil
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from time import perf_counter

from playwright.sync_api import Page, sync_playwright

STEPS = {
    "filter: complaints": "view=reviews&sentiment=negative",
    "filter: complaints, 1 or 2 stars": "view=reviews&sentiment=negative&stars=1,2",
    "search: a common word": "q=the",
    "search: two rare words": "q=broken+refund",
    "overview of 1 or 2 stars": "view=overview&stars=1,2",
    "overview of a search": "view=overview&q=room",
    "points": "view=points",
    "products": "view=products",
    "products, ordered": "view=products&order=lowest",
    "trends": "view=trends",
    "compare by rating": "view=compare&a.stars=1,2&b.stars=4,5",
}
PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"

Times = dict[str, list[tuple[float, float]]]


def measure(tab: Page, address: str, times: Times) -> None:
    session = tab.context.new_cdp_session(tab)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def clocks() -> tuple[float, float]:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return perf_counter(), next(m["value"] for m in metrics if m["name"] == "TaskDuration")

    @contextmanager
    def timed(name: str) -> Iterator[None]:
        wall, cpu = clocks()
        yield
        now = clocks()
        times[name].append((now[0] - wall, now[1] - cpu))

    with timed("open, until the texts can be searched"):
        with timed("open, until the first screen"):
            tab.goto(address, wait_until="commit")
            tab.wait_for_selector("main h2")
        tab.evaluate("location.hash = 'view=reviews'")
        tab.wait_for_selector("article")
    for name, fragment in STEPS.items():
        with timed(name):
            tab.evaluate(f"fragment => {{ location.hash = fragment; return {PAINTED} }}", fragment)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    times: Times = defaultdict(list)
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        for _ in range(arguments.runs):
            tab = browser.new_page(offline=True)
            tab.set_default_timeout(300_000)
            measure(tab, arguments.report.resolve().as_uri(), times)
            tab.close()
        print(f"{arguments.report.stat().st_size / 1e6:.1f} MB, Chromium {browser.version}\n")
    print("| step | wall, ms | main thread, ms |\n| --- | --- | --- |")
    for name, runs in times.items():
        wall, cpu = (1000 * median(each) for each in zip(*runs, strict=True))
        print(f"| {name} | {wall:,.0f} | {cpu:,.0f} |")


if __name__ == "__main__":
    main()
