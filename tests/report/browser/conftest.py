"""Pages from reviews whose clauses are given, so that these tests depend on no model."""

import csv
import re
import shutil
from contextlib import ExitStack
from dataclasses import replace
from random import Random
from uuid import uuid4

import pytest

from spacy_oposum.analysis.reporting import make_report
from spacy_oposum.codebook import Codebook, Entry
from spacy_oposum.findings.counting import Counting, count_here
from spacy_oposum.findings.mentions import Subjects
from spacy_oposum.findings.table import table_of
from spacy_oposum.report.embedded import review_elements
from spacy_oposum.report.page import html_chunks
from spacy_oposum.report.records import Run
from spacy_oposum.summary.records import Opinion, ScoredReview, Source
from spacy_oposum.summary.selection import Selection
from spacy_oposum.writing import scratch_folder

ASPECTS = ("battery", "sound", "price", "zip")
POINTS = (
    Entry("p1", "complaint", "The battery died", "battery", examples=("It died",), round=2),
    Entry("p2", "praise", "Rich bass", "sound", means="Deep and full.", threshold=0.4),
    Entry("p3", "request", "Please add a case"),
    Entry("p4", "complaint", "It hisses", "sound", alone=True),
)
# Each clause with its signs and its point.
CLAUSES = {
    "The battery died.": ({"battery": "negative"}, "p1"),
    "Rich bass.": ({"sound": "positive"}, "p2"),
    "Please add a case.": ({}, "p3"),
    "It hisses.": ({"sound": "negative"}, "p4"),
    "Great sound for such a steep price.": ({"sound": "positive", "price": "negative"}, ""),
    "It has a zip.": ({"zip": "neutral"}, ""),
}
# Types an address, and lets the page draw it.
GO = """async (fragment) => {
  location.hash = fragment;
  await new Promise((resolve) => setTimeout(resolve));
}"""


class Export:
    def __init__(self, aspects=ASPECTS, points=POINTS, clauses=CLAUSES, column="version"):
        self.aspects, self.points, self.clauses, self.column = aspects, points, clauses, column
        self.reviews = []

    def add(self, *clauses, product=None, stars=None, date="", segment="", times=1, copy_of=None):
        opinions, start = [], 0
        for clause in clauses:
            signs, point = self.clauses.get(clause, ({}, ""))
            sentiment = next(iter(signs.values()), "neutral")
            polarity = {"positive": 0.9, "neutral": 0.0, "negative": -0.9}[sentiment]
            opinions.append(
                Opinion(
                    start, start + len(clause), tuple(signs), polarity, sentiment, 0.5,
                    targets=("bass",) if "bass" in clause else (),
                    vector=Random(clause).randbytes(16),
                    sentiments=tuple(signs.values()),
                    request=point == "p3",
                    points=(point,) if point else (),
                )
            )  # fmt: skip
            start += len(clause) + 1
        month, day = date[:7] or None, int(date[8:] or 0) or None
        for number in range(len(self.reviews), len(self.reviews) + times):
            text, row = " ".join(clauses), number + 1
            source = Source(number, text, stars, month, "a.csv", row, day, f"R{row}")
            kept = segment, f"order {row}"
            self.reviews.append(ScoredReview(source, opinions, product, kept, copy_of))
        return self

    def report(self, names=(), **run):
        codebook = Codebook().with_points(self.points)
        by = [self.column]
        counting = Counting(self, Subjects(codebook, self.aspects, by=by), whole_quotes=True)
        with scratch_folder() as folder:
            table = table_of(self.reviews, [*self.aspects, "general"], folder)
            totals = count_here(table, counting)
        plain = Run("fast", "1", ["a.csv"], len(self.reviews), {}, {"date": "date"})
        run = replace(plain, kept=[*by, "order"], by=by, **run)
        return make_report(run, totals, dict(names), Selection(0, 0.9, True, True), 50)

    def assign(self, reviews):
        return [[opinion.points for opinion in review.opinions] for review in reviews]

    def write(self, path, report=None, held=slice(None)):
        reviews = self.reviews[held]
        parts = [review_elements(part, self.aspects) for part in (reviews[:7], reviews[7:])]
        path.write_text("".join(html_chunks(report or self.report(), parts)), encoding="utf-8")
        return path


@pytest.fixture(scope="session")
def export():
    return Export


@pytest.fixture(scope="session")
def shop():
    """Pod's battery fails from July. Bud hisses. 45 small products have no dates."""
    shop, random = Export(), Random(0)
    for month in range(1, 13):
        when = {"date": f"2024-{month:02}"}
        dead = 1 if month < 7 else 10
        pod = {"product": "Café Pod", **when}
        shop.add("Hm.", "The battery died.", stars=1, segment="3.1", times=dead, **pod)
        shop.add("Rich bass.", "Café music.", stars=5, segment="3.0", times=20 - dead, **pod)
        shop.add("It hisses.", "Please add a case.", product="Bud", stars=3, times=3, **when)
        shop.add("Great sound for such a steep price.", product="Bud", stars=4.5, times=7, **when)
    for n in range(1, 46):
        for _ in range(6):
            said = random.sample(sorted(CLAUSES), 2)
            shop.add(*said, product=f"Item {n:02}", stars=random.choice([None, 2, 4]))
    return shop.add("Rich bass.", stars=5).add("It has a zip.")


@pytest.fixture(scope="session")
def shop_page(shop, tmp_path_factory):
    return shop.write(tmp_path_factory.mktemp("shop") / "report.html")


@pytest.fixture(scope="module")
def browser():
    """Not for longer: Playwright keeps an event loop running, which later tests would meet."""
    playwright = pytest.importorskip("playwright.sync_api")
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("needs chromium on the PATH")
    playwright.expect.set_options(timeout=30_000)  # a busy machine is no failure
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture(scope="module")
def usual_tab(browser):
    return browser.new_page(offline=True)


@pytest.fixture
def show(browser, usual_tab, tmp_path):
    """Opens a page from disk, and fails the test on a script error or any other request."""
    faults = []

    def note(fault):
        if not getattr(fault, "url", "").startswith(("file:", "blob:")):
            faults.append(fault)

    with ExitStack() as stack:

        def show(page, fragment="", *, script=None, size=(1100, 640), media="screen", **options):
            path = page.write(tmp_path / "report.html") if isinstance(page, Export) else page
            tab = usual_tab
            if options or script:
                tab = stack.enter_context(browser.new_page(offline=True, **options))
                tab.add_init_script(script or ";")
            else:
                stack.callback(tab.evaluate, "localStorage.clear()")
            tab.set_viewport_size({"width": size[0], "height": size[1]})
            tab.emulate_media(media=media, color_scheme="light")
            for event in ("pageerror", "request"):
                tab.on(event, note)
                stack.callback(tab.remove_listener, event, note)
            tab.goto(f"{path.as_uri()}?{uuid4()}{fragment}")  # a query, or it might not load anew
            tab.locator("h2").first.wait_for(state="attached")
            return Reader(tab)

        yield show
    assert faults == []


class Reader:
    """A tab, with what readers often do in it."""

    def __init__(self, tab):
        self.tab = tab

    def __getattr__(self, name):
        return getattr(self.tab, name)

    def go(self, fragment):
        self.evaluate(GO, fragment)

    def card(self, title):
        return self.locator("section", has=self.get_by_role("heading", name=title))

    def button(self, name):
        return self.get_by_role("button", name=name, exact=True)

    def saved(self, button):
        with self.expect_download() as download:
            self.button(button).click()
        return download.value.path()

    def saved_rows(self):
        with open(self.saved("Save as CSV"), encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def wrong_counts(self):
        """Follows each count on the screen, and gives those whose list has another length."""
        counts = self.locator("a.count").evaluate_all("all => all.map((a) => [a.hash, a.text])")
        assert len(counts) >= 5
        follow = f"""async (counts) => {{
          const lengths = [];
          document.body.hidden = true; // which saves laying out each list
          for (const [hash] of counts) {{
            await ({GO})(hash);
            lengths.push(document.querySelector("h2").textContent);
          }}
          document.body.hidden = false;
          return lengths;
        }}"""
        lengths = self.evaluate(follow, counts)
        return [
            (link, length)
            for (link, count), length in zip(counts, lengths, strict=True)
            if re.sub(r"\D", "", count) != re.sub(r"\D", "", length)
        ]
