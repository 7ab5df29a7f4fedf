import shutil
from dataclasses import replace

import pytest

from spacy_oposum.report import Report, html_chunks, page
from spacy_oposum.summary.records import Theme, Themes

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("needs chromium on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a report from disk, and fails the test on a script error or any other request."""
    path, faults, tabs = tmp_path / "report.html", [], []

    def show(report, fragment="", **options):
        path.write_text("".join(html_chunks(report)), encoding="utf-8")
        tab = browser.new_page(offline=True, **options)
        tabs.append(tab)
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on("request", lambda sent: sent.url.startswith(path.as_uri()) or faults.append(sent))
        tab.goto(path.as_uri() + fragment)
        return tab

    yield show
    for tab in tabs:
        tab.close()
    assert faults == []


def shown_products(tab):
    headings = tab.locator("#products h2").all_inner_texts()
    assert tab.locator(".matrix tbody th:visible").all_inner_texts() == headings
    return headings


def test_a_count_opens_into_its_quotes_by_keyboard(show, build):
    report = build.shop()
    tab = show(report)
    row = tab.locator("#p1 .chart details", has_text="battery")
    sentence = row.get_by_text("312 of 2,140 reviews complain about battery (15%)")
    expect(row.locator("summary")).to_contain_text("Named: charger (12)")
    expect(sentence).to_be_hidden()
    row.locator("summary").focus()
    tab.keyboard.press("Enter")
    expect(sentence).to_be_visible()
    quote = row.locator(".con blockquote").first
    source = report.products[0].summary.aspects[0].complaints[0].source
    expect(quote.locator("mark")).to_have_text("Poor battery 0.")
    expect(quote.locator("p")).to_have_text(source.text)
    expect(quote.locator("footer")).to_have_text(f"★ 4/5 · row {source.row}")
    expect(row.locator(".con blockquote")).to_have_count(20)
    expect(row).to_contain_text("Showing 20 of 312; all are in opinions.csv")


def test_silence_neutrality_and_thin_evidence_are_told_apart(show, build):
    tab = show(build.shop())
    cells = [row.locator("td").all_inner_texts() for row in tab.locator(".matrix tbody tr").all()]
    assert cells == [
        ["2,140", "+40 −312", "+900 −3", "neutral", "·"],
        ["1", "·", "·", "·", "+0 −1"],
    ]
    popular, lone = tab.locator("#p1").inner_text(), tab.locator("#p2").inner_text()
    assert "Only neutral mentions: price (4 of 2,140)" in popular
    assert "Not mentioned: zip" in popular
    assert "thin evidence" not in popular
    assert "thin evidence" in lone
    assert "1 of 1" in lone
    expect(tab.locator("#p2 .pro .quote")).to_have_count(0)
    expect(tab.locator("#all")).to_contain_text("312 of 2,141 reviews complain about battery")


def test_trends_keep_empty_months_and_need_dates(show, build):
    tab = show(build.shop())
    bars = tab.locator("#all figure", has_text="battery").locator(".con path").first
    # 20% of November's reviews fill the scale; February, three months on, has 9.8%.
    assert bars.get_attribute("d") == "M1 0v100h8V0M31 0v49h8V0"
    tab.locator("#all").get_by_text("The months as a table").click()
    assert "Feb 2025\t1,140\t·\t+30 −112" in tab.locator("#all .months").inner_text()
    expect(tab.locator("#p2")).not_to_contain_text("Trends")


def test_600_products_are_searched_ordered_and_built_only_when_shown(show, build):
    tab = show(build.catalogue(600))
    assert shown_products(tab) == [f"Item {n:04}" for n in range(1, 21)]
    assert tab.evaluate("document.querySelectorAll('*').length") < 15_000
    tab.get_by_role("button", name="Next").press("Enter")
    expect(tab.get_by_role("status")).to_have_text("Products 21–40 of 600")
    tab.get_by_label("Order by").select_option(label="Share complaining about battery")
    assert shown_products(tab)[0] == "Item 0599"
    tab.get_by_label("Find a product").fill("0577 ÍTEM")
    assert shown_products(tab) == ["Item 0577"]
    tab.get_by_role("link", name="+9 −27").press("Enter")
    expect(tab.get_by_text("27 of 43 reviews complain about battery (63%)")).to_be_in_viewport()
    tab.get_by_label("Find a product").fill("toaster")
    expect(tab.get_by_role("status")).to_have_text("No product matching “toaster”")


def test_an_address_leads_to_a_count_on_a_later_page(show, build):
    tab = show(build.catalogue(30), "#p27-1")
    expect(tab.locator("#p27-1 mark").first).to_be_in_viewport()


def test_every_product_is_there_without_scripts(show, build):
    tab = show(build.catalogue(23), java_script_enabled=False)
    assert len(shown_products(tab)) == 23
    expect(tab.locator("#search")).to_be_hidden()


def test_a_page_with_too_many_products_says_where_the_rest_are(show, build, monkeypatch):
    monkeypatch.setattr(page, "MAX_PRODUCTS", 3)
    tab = show(build.catalogue(5))
    assert len(shown_products(tab)) == 3
    expect(tab.locator("#compare")).to_contain_text("all 5 are in summaries.json")
    expect(tab.locator("#all")).to_contain_text("100 of 500 reviews praise sound")


def test_a_long_review_is_cut_around_its_quote(show, build):
    aspect = build.aspect("hinge", negative=1, before="Start. " + "filler " * 2000, after=" End.")
    tab = show(build.report({None: build.summary(1, aspect)}))
    text = tab.locator(".evidence blockquote p").text_content()
    assert text.startswith("… filler")
    assert text.endswith("filler Poor hinge 0. End.")
    assert len(text) < 1100


def test_users_text_stays_text(show, build):
    text = '</noscript></script><em id="x">\'&amp; {{ 1 }}'
    aspect = build.aspect(text, 1, 1, targets=[(text, 1)], before=text, after=text)
    summary = build.summary(2, aspect, unassigned=2)
    themes = Themes(2, (Theme(text, 1, 1, (text,)),))
    texts = {"files": [text], "problems": [text], "columns": {"text": [text]}}
    report = build.report({f"{text}{n:02}": summary for n in range(22)}, themes, **texts)
    named = [replace(product, name=product.key) for product in report.products]
    tab = show(Report(report.run, named, themes), "#p22-0")
    expect(tab.locator("#p22 h2")).to_have_text(f"{text}21")
    expect(tab.locator("#p22-0 .pro blockquote p")).to_have_text(f"{text}Fine {text} 0.{text}")
    expect(tab.locator("#unassigned q")).to_have_text(text)
    expect(tab.locator("em")).to_have_count(0)


@pytest.mark.parametrize(("media", "width"), [("screen", 320), ("screen", 1280), ("print", 690)])
def test_nothing_runs_off_a_phone_a_desktop_or_paper(show, build, media, width):
    names = ["W" * 60, *(f"aspect {n}" for n in range(11))]
    aspects = [build.aspect(name, 2, 2, before="x" * 300) for name in names]
    aspects = [replace(aspect, mentions=12347, positive=12345) for aspect in aspects]
    summary = build.summary(123456, *aspects, months={"2020-01": 6, "2025-01": 123450})
    report = build.report({"Y" * 200: summary, "Z": summary})
    tab = show(report, viewport={"width": width, "height": 700})
    tab.emulate_media(media=media)
    tab.evaluate("document.querySelectorAll('details').forEach(row => row.open = true)")
    assert tab.evaluate("document.documentElement.scrollWidth") <= width
    assert tab.locator("#search").is_visible() == (media == "screen")
