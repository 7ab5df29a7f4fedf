"""Phone, paper, keyboard, screen readers and a second browser."""

import shutil
import subprocess
import threading
from pathlib import Path

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser

AXE = Path(__file__).parents[3] / "node_modules" / "axe-core" / "axe.min.js"
# The words of tables that are split over lines, or stick out of their cells.
BROKEN_WORDS = """() => [...document.querySelectorAll("th, td")].flatMap((cell) => {
  const broken = cell.scrollWidth > cell.clientWidth + 1 ? [cell.textContent] : [];
  const texts = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    for (const { 0: word, index } of text.data.matchAll(/\\w+/g)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      if (range.getClientRects().length > 1) broken.push(word);
    }
  }
  return broken;
})"""
VIEWS = ("Overview", "Points", "Products", "Reviews", "Trends", "Compare", "Method")


def test_the_keyboard_skips_to_the_table_and_moves_through_it(show, shop_page):
    tab = show(shop_page, "#view=products")
    focused = tab.locator(":focus")
    for keys, text in (
        ("Tab", "Skip to the content"),
        ("Enter Tab Tab Tab", "Café Pod"),
        ("ArrowRight", "240"),
        ("ArrowDown", "120"),
        ("End", "−84"),
        ("Tab", "Next"),
        ("Shift+Tab", "−84"),
        ("ArrowUp", "price"),
        ("ArrowDown Home", "Bud"),
    ):
        for key in keys.split():
            tab.keyboard.press(key)
        expect(focused).to_have_text(text)
    tab.keyboard.press("Enter")
    expect(tab.locator("h2")).to_have_text("Bud")


@pytest.mark.skipif(not AXE.exists(), reason="needs `npm ci`")
def test_axe_finds_nothing_serious_in_light_or_dark(show, shop_page):
    tab = show(shop_page)
    tab.go("view=points")
    tab.button("Hide Rich bass").click()
    tab.evaluate(AXE.read_text("utf-8"))
    for fragment in (
        "product=Bud",
        "view=points&point=p1",
        "view=products&page=3",
        "q=hisses&point=p4&product=Item+01&select=clauses",
        "view=trends&product=Bud&unit=year&point=p4&all=periods",
        "view=compare",
        "view=method",
    ):
        tab.go(fragment)
        expect(tab.locator("main h2").first).to_be_visible()
        for scheme, rules in (("light", None), ("dark", ["color-contrast", "link-in-text-block"])):
            tab.emulate_media(color_scheme=scheme)
            options = {"resultTypes": ["violations"]} | ({"runOnly": rules} if rules else {})
            found = tab.evaluate("options => axe.run(options)", options)["violations"]
            serious = [each for each in found if each["impact"] in ("serious", "critical")]
            assert [(fragment, each["id"], each["nodes"][0]["html"]) for each in serious] == []


@pytest.mark.parametrize(("media", "width"), [("screen", 320), ("print", 690)])
def test_nothing_runs_off_a_phone_or_paper_and_no_name_is_cut(show, export, media, width):
    names = ["W" * 60, *(f"aspect {n}" for n in range(11))]
    wide = export(names, [], {name: ({name: "negative"}, "") for name in names})
    for product, month in (("Y" * 200, "2024-01"), ("A long name " * 12, "2024-06")):
        wide.add(*names, "x" * 300, product=product, date=month, stars=2, times=3)
    tab = show(wide, size=(width, 700), media=media)
    for view in VIEWS:
        tab.locator(".tabs a", has_text=view).dispatch_event("click")
        expect(tab.locator("main h2").first).to_be_visible()
        assert tab.evaluate("document.documentElement.scrollWidth") <= width, view
        for name in tab.locator(".matrix tbody th").all():
            assert name.evaluate(
                "th => th.scrollWidth <= th.clientWidth && th.scrollHeight <= th.clientHeight"
            )


@pytest.fixture(scope="module")
def wide_page(export, tmp_path_factory):
    """Sixteen aspects, of three products over a year."""
    names = [f"{word} {n}" for n in range(8) for word in ("connectivity", "customer service")]
    clauses = {
        f"{name} {sign}": ({name: sign}, "") for name in names for sign in ("positive", "negative")
    }
    wide = export(names, [], clauses)
    for month in range(1, 13):
        for name, said in (("A", [*clauses]), ("B", [*clauses][::2]), ("C", [*clauses][1::2])):
            wide.add(*said, product=f"Product {name}", date=f"2024-{month:02}", stars=3, times=9)
    return wide.write(tmp_path_factory.mktemp("wide") / "report.html")


def test_a_wide_table_fits_a_wide_screen_and_on_a_phone_shows_that_it_scrolls(show, wide_page):
    tab = show(wide_page, "#view=products", size=(1920, 500))
    last = tab.locator("thead th").last
    expect(last).to_be_in_viewport(ratio=0.99)
    expect(tab.get_by_text("Scroll sideways")).to_have_count(0)
    tab.keyboard.press("Tab")
    tab.keyboard.press("Enter")
    expect(tab.locator("#content:focus")).to_have_css("outline-style", "solid")

    tab.set_viewport_size({"width": 390, "height": 700})
    expect(tab.get_by_text("Scroll sideways")).to_be_visible()
    name, focused = tab.locator("tbody th").first, tab.locator(":focus")
    name.get_by_role("link").focus()
    for key in ("End", *8 * ["ArrowLeft"]):
        tab.keyboard.press(key)
        fixed = name.bounding_box()
        assert fixed["x"] + fixed["width"] <= focused.bounding_box()["x"] < 390
    before = focused.bounding_box()
    tab.keyboard.press("Enter")
    expect(tab.locator("article").first).to_be_visible()
    tab.go_back()
    expect(name).to_be_visible()
    assert focused.bounding_box() == before

    tab.go("view=compare&a.product=Product+B&b.product=Product+C")
    expect(tab.get_by_role("link", name="Show 25 more (25 beyond chance)")).to_be_visible()
    assert tab.evaluate("document.documentElement.scrollHeight") < 2 * 700


def test_tables_print_with_whole_words_and_numbers(show, wide_page):
    tab = show(wide_page, size=(690, 500), media="print")
    for fragment in ("view=trends&product=Product+A&to=2024-02&all=periods", "view=products"):
        tab.go(fragment)
        expect(tab.locator("table").first).to_be_visible()
        assert tab.evaluate(BROKEN_WORDS) == []
        assert tab.evaluate("document.documentElement.scrollWidth") <= 690


def test_a_products_printed_page_has_nobody_elses_words(show, shop_page):
    tab = show(shop_page, "#product=Bud")
    expect(tab.locator(".quotation").first).to_be_visible()
    tab.emulate_media(media="print")
    printed = tab.locator("body").inner_text()
    assert "It hisses." in printed
    for other in ("Pod", "Item", "battery died", "Rich bass", "All products"):
        assert other not in printed


def test_firefox_draws_and_searches(shop_page, tmp_path):
    """Playwright cannot drive a stock Firefox, so the page reports on its standard output."""
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    if not firefox:
        pytest.skip("needs firefox on the PATH")
    probe = """<script>(async () => {
      const found = async (selector) => {
        for (let n = 0; n < 600 && !document.querySelector(selector); n++)
          await new Promise((resolve) => setTimeout(resolve, 100));
        return document.querySelector(selector)?.textContent;
      };
      const dot = await found("figure circle");
      location.hash = "q=cafe";
      dump(`\\nRESULT ${dot} | ${await found("mark")} | ${await found("h2")}\\n`);
    })()</script>"""
    page = tmp_path / "report.html"
    page.write_text(shop_page.read_text("utf-8") + probe, "utf-8")
    settings = ("browser.dom.window.dump.enabled", "network.dns.disabled")
    (tmp_path / "user.js").write_text("".join(f'user_pref("{s}", true);\n' for s in settings))
    address = f"{page.as_uri()}#view=trends&product=Bud"
    command = [firefox, "--headless", "--offline", "--no-remote", "--profile", tmp_path, address]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        patience = threading.Timer(240, process.kill)
        patience.start()
        result = next((line for line in process.stdout if line.startswith("RESULT")), None)
        patience.cancel()
        process.kill()
    assert result == "RESULT Q1 2024: 9 of 30 reviews, 30% (18% to 45%) | Café | 174 reviews\n"
