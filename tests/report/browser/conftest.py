"""Pages from reviews whose clauses are given, so that these tests depend on no model."""

import shutil
from random import Random

import pytest

from spacy_oposum.analysis.passes import Analysis
from spacy_oposum.analysis.reporting import make_report
from spacy_oposum.codebook import Codebook, Entry
from spacy_oposum.findings.counting import Counting, count_here
from spacy_oposum.findings.mentions import Subjects
from spacy_oposum.findings.table import table_of
from spacy_oposum.report import Run, html_chunks
from spacy_oposum.report.embedded import review_elements
from spacy_oposum.summary.records import Opinion, Point, ScoredReview, Source
from spacy_oposum.summary.selection import Selection
from spacy_oposum.writing import scratch_folder

ASPECTS = ("battery", "sound", "price", "zip")
POINTS = (
    Point("p1", "complaint", "The battery died", ("battery",)),
    Point("p2", "praise", "Rich bass", ("sound",)),
    Point("p3", "request", "Please add a case", ()),
    Point("p4", "complaint", "It hisses", ("sound",)),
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


class Export:
    def __init__(self, aspects=ASPECTS, points=POINTS, clauses=CLAUSES, column="version"):
        self.aspects, self.points, self.clauses, self.column = aspects, points, clauses, column
        self.reviews = []

    def add(self, *clauses, product=None, stars=None, month=None, segment="", times=1):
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
        for number in range(len(self.reviews), len(self.reviews) + times):
            source = Source(number, " ".join(clauses), stars, month, "a.csv", number + 1)
            self.reviews.append(ScoredReview(source, opinions, product, (segment,)))
        return self

    def report(self):
        entries = (Entry(p.id, p.kind, p.label, next(iter(p.aspects), None)) for p in self.points)
        codebook = Codebook().with_points(entries)
        by = [self.column]
        counting = Counting(self, Subjects(codebook, self.aspects, by=by), whole_quotes=True)
        with scratch_folder() as folder:
            table = table_of(self.reviews, [*self.aspects, "general"], folder)
            totals = count_here(table, counting)
        run = Run("fast", "1", ["a.csv"], len(self.reviews), {}, {"text": ["body"]}, kept=by, by=by)
        analysis = Analysis(codebook, totals, [], [])
        return make_report(run, analysis, {}, Selection(0, 0.9, True, True), 50)

    def assign(self, reviews):
        return [[opinion.points for opinion in review.opinions] for review in reviews]

    def write(self, path, report=None, held=slice(None)):
        reviews = self.reviews[held]
        parts = [review_elements(part, self.aspects) for part in (reviews[:7], reviews[7:])]
        path.write_text("".join(html_chunks(report or self.report(), parts)), encoding="utf-8")
        return path


@pytest.fixture
def export():
    return Export


@pytest.fixture(scope="session")
def shop():
    """Pod's battery fails from July. Bud hisses. 45 small products, and some odd dates."""
    shop, random = Export(), Random(0)
    for month in range(1, 13):
        when = {"month": f"2024-{month:02}"}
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
    return shop.add("Rich bass.", stars=5, month="2042-03").add("It has a zip.", month="1924-05")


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
        yield driver.chromium.launch(executable_path=path)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a page from disk, and fails the test on a script error or any other request."""
    faults, tabs = [], []

    def show(page, fragment="", **options):
        path = page.write(tmp_path / "report.html") if isinstance(page, Export) else page
        tab = browser.new_page(offline=True, **options)
        tabs.append(tab)
        tab.on("pageerror", lambda error: faults.append(error))
        own = (path.as_uri(), "blob:")
        tab.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent))
        tab.goto(path.as_uri() + fragment)
        tab.locator("h2").first.wait_for(state="attached")
        return tab

    yield show
    for tab in tabs:
        tab.close()
    assert faults == []
