"""Trends, changes and comparisons, and their charts as files."""

from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest

from spacy_oposum.findings.significance import length_class

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser


def figure(tab, title):
    return tab.locator("figure", has=tab.get_by_role("heading", name=title, exact=True))


def test_trends_have_axes_marks_and_captions_that_follow_the_filters(show, shop_page):
    tab = show(shop_page, "#view=trends")
    expect(tab.locator("h2")).to_have_text("Trends by month")
    tab.get_by_label("From", exact=True).select_option(label="Aug 2024")
    expect(tab.locator(".left-out")).to_have_text("Not drawn: 272 undated reviews.")
    expect(tab.locator(".caption, .change-mark line")).to_have_count(0)
    tab.go("view=trends&product=Café+Pod")
    battery = figure(tab, "battery")
    expect(battery.locator("svg")).to_contain_text("Jan 2024")
    expect(battery.locator("svg")).to_contain_text("60%")
    expect(battery.locator(".change-mark line")).to_have_count(1)
    expect(battery).to_contain_text("Complaints rose from 5.0% to 50% since Jul 2024.")
    expect(figure(tab, "sound")).to_contain_text("Praise fell from 95% to 50%")
    tab.get_by_label("Periods").select_option(label="By quarter")
    # scipy's binomtest(30, 60).proportion_ci(0.9, "wilson") is 0.396 to 0.604.
    dot = battery.locator("circle", has_text="Q3 2024: 30 of 60 reviews, 50% (40% to 60%)")
    dot.scroll_into_view_if_needed()
    place = dot.bounding_box()
    assert tab.evaluate("scrollY") > 0
    dot.click()
    expect(tab.locator("h2")).to_have_text("30 reviews")
    tab.go_back()
    assert dot.bounding_box() == place


def test_one_points_or_aspects_chart_is_easy_to_reach(show, shop_page):
    tab = show(shop_page, "#view=trends&product=Bud")
    menu = tab.get_by_label("Chart a point")
    expect(menu.locator("option")).to_have_text(
        ["Choose one", "It hisses (36)", "Please add a case (36)"]
    )
    expect(menu.locator("optgroup").last).to_have_attribute("label", "Requests")
    menu.select_option(label="Please add a case (36)")
    expect(figure(tab, "Please add a case")).to_be_in_viewport()
    for said, title in (("about battery", "battery"), ("The battery died", "The battery died")):
        tab.go("product=Café+Pod")
        tab.card("What changed").locator("li", has_text=said).get_by_text("Trend").click()
        expect(figure(tab, title)).to_be_focused()
        expect(figure(tab, title)).to_be_in_viewport(ratio=0.99)


def test_a_long_span_is_drawn_by_quarter_and_a_sparse_one_by_year(show, export):
    long = export()
    for year, month in product(range(2018, 2024), range(1, 13)):
        long.add("Rich bass.", date=f"{year}-{month:02}", product="Many", times=7)
        long.add("It hisses.", date=f"{year}-{month:02}", product="Many")
        long.add("Rich bass.", date=f"{year}-{month:02}", product="Few")
    long.add("Rich bass.", date="2023-12", product="Late", times=50)
    tab = show(long, "#view=trends")
    expect(tab.locator("h2")).to_have_text("Trends by quarter")
    tab.go("view=trends&product=Few")
    expect(tab.locator("h2")).to_have_text("Trends by year")
    tab.go("product=Many")
    expect(tab.card("What changed")).to_contain_text("No share rose or fell")
    tab.go("product=Late")
    expect(tab.card("What changed")).to_contain_text("Nothing could be tested")


def test_the_latest_change_comes_first_and_a_spike_reads_as_one(show, export):
    year = export()
    for month in range(1, 13):
        for clause, times in (
            ("The battery died.", 20 if month == 4 else 1),
            ("It hisses.", 15 if month > 10 else 1),
        ):
            year.add(clause, date=f"2024-{month:02}", times=times)
            year.add("It does a job.", date=f"2024-{month:02}", times=25 - times)
    tab = show(year)
    expect(tab.card("What changed").locator("li", has_text="The complaint")).to_contain_text(
        [
            "It hisses rose from 2.0% (10 reviews) to 30% (30 reviews) since Nov 2024.",
            "The battery died spiked to 40% (20 reviews) in Apr 2024, from 2.0% before and after.",
        ]
    )
    tab.go("view=trends")
    expect(figure(tab, "battery").locator(".change-mark line")).to_have_count(2)


def test_a_review_under_several_products_counts_once(show, export):
    colours = export()
    for number in range(40):
        said = "It hisses." if number < 8 else "Rich bass."
        when = "2024-01" if number < 5 or number >= 25 else "2024-06"
        first = len(colours.reviews)
        for name in "ABCDEFGH":
            copy_of = None if name == "A" else first
            colours.add(said, product=name, segment=name, date=when, copy_of=copy_of)
    tab = show(colours)
    expect(tab.locator("#content")).to_contain_text("40 reviews")
    assert tab.wrong_counts() == []
    for fragment in ("product=H", "by.version=H", "view=overview&to=2024-06"):
        tab.go(fragment)
        expect(tab.card("Biggest complaints").locator("li")).to_contain_text("8 reviews (20%)")
    tab.go("view=compare&a.to=2024-01&b.from=2024-02")
    expect(tab.get_by_role("status")).to_have_text("No difference is beyond chance.")
    tab.go("view=compare&a.product=A&b.product=B")
    expect(tab.get_by_role("status")).to_contain_text("Nothing could be tested")


def test_a_comparison_marks_what_python_would(show, export, differing):
    """Products and lengths are confounded with the sides, and real ratios run from 1 to 2.5."""
    random, reviews = np.random.default_rng(0), 1500
    names = np.array([f"aspect {n}" for n in range(40)])
    late = random.random(reviews) < 0.4
    products = (random.random(reviews) < np.where(late, 0.7, 0.3)).astype(int)
    rates = random.uniform(0.005, 0.12, (2, len(names)))[products]
    rates *= np.where(late[:, None], np.linspace(0.6, 2.5, len(names)), 1)
    stars = random.integers(1, 6, reviews)
    rates[stars == 1, :8] *= 2.2  # at much the same length
    said = random.random(rates.shape) < rates
    both = export(names.tolist(), [], {name: ({name: "negative"}, "") for name in names.tolist()})
    for n in range(reviews):
        filler = random.integers(1, 9 if late[n] else 6) * ["And so on."]
        place = {"product": f"P{products[n]}", "date": "2024-06" if late[n] else "2024-01"}
        both.add(*filler, *names[said[n]].tolist(), stars=int(stars[n]), **place)
    classes = np.array([length_class(review) for review in both.reviews])
    lengths = np.array([len(review.source.text) for review in both.reviews])

    tab = show(both, "#view=compare")
    everyone, periods = stars > 0, "a.from=2024-06&b.to=2024-01"
    for sides, rows, first, strata in (
        (periods, everyone, late, products),
        *((f"{periods}&a.stars={n}&b.stars={n}", stars == n, late, products) for n in (1, 2, 3)),
        ("a.product=P0&b.product=P1", everyone, products == 0, 0 * products),
        *((f"a.stars={n}&b.stars=5", np.isin(stars, (n, 5)), stars == n, products) for n in (1, 2)),
        ("a.from=2024-06", everyone, late, products),  # a part against the whole
    ):
        real = differing(said[rows], first[rows], strata[rows], classes[rows], lengths[rows])
        assert not real.all() and (real.any() or not rows.all())
        tab.go(f"view=compare&all=aspects&{sides}")
        marked = tab.locator(".real th bdi").all_inner_texts()
        assert set(marked) == {f"Complaints about {name}" for name in names[real]}, sides


def test_compare_keeps_what_its_menus_say(show, shop_page):
    tab = show(shop_page, "#view=compare")
    a, b = tab.get_by_label("Side A"), tab.get_by_label("Side B")
    a.get_by_label("Product").select_option(label="Bud")
    tab.get_by_role("link", name="Two periods").click()
    expect(a.locator("h3")).to_have_text("A: Bud · Up to Jun 2024")
    expect(b.locator("h3")).to_have_text("B: Bud · Since Jul 2024")
    tab.get_by_role("link", name="Two products").click()
    for side in (a, b):
        side.get_by_label("Product").select_option(label="All products")
    expect(tab.locator(".sides h3")).to_have_text(["A: All reviews", "B: All reviews"])


def test_charts_save_as_files_that_stand_alone(show, shop_page):
    tab = show(shop_page)
    for fragment, title, words in (
        ("product=Bud", "Biggest complaints", ["It hisses", "36 (30%)", "Bud: 120 reviews"]),
        ("product=Bud", "Complaints and praise by aspect", ["price", "84 (70%)"]),
        ("view=compare", "Points side by side", ["Left, A: Café Pod", "* Rich bass"]),
        ("view=trends", "Reviews by month", ["Jan 2024"]),
        ("view=trends&product=Café+Pod", "battery", ["Café Pod", "rose from 5.0% to 50%"]),
    ):
        tab.go(fragment)
        svg = tab.saved(f"Save as SVG: {title}").read_text("utf-8")
        drawn = "".join(ElementTree.fromstring(svg).itertext())
        assert [word for word in (title, *words) if word not in drawn] == []
        assert 'fill="#' in svg and "var(" not in svg and "href" not in svg
    png = tab.saved("Save as PNG: battery").read_bytes()
    assert png.startswith(b"\x89PNG") and int.from_bytes(png[16:20]) == 1600
    assert len(png) > 20_000  # a blank one has a third of that
