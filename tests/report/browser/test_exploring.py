import csv
import json
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from spacy_oposum.findings.corrected import Checked, CheckedShare
from spacy_oposum.findings.significance import differing
from spacy_oposum.report import json_chunks
from spacy_oposum.summary.records import Point, Theme, Themes

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser

# Follows each count on the screen, and gives those whose list has another length.
FOLLOW_COUNTS = """async () => {
  const go = (hash) => {
    history.replaceState(null, "", hash);
    dispatchEvent(new PopStateEvent("popstate"));
  };
  const number = (element) => element.textContent.replace(/\\D/g, "");
  const counts = [...document.querySelectorAll("a.count")].map((a) => [a.hash, number(a)]);
  const wrong = counts.filter(([hash, count]) => {
    go(hash);
    return number(document.querySelector("h2")) !== count;
  });
  return [counts.length, wrong];
}"""


def go(tab, fragment):
    tab.evaluate("fragment => { location.hash = fragment }", fragment)


def card(tab, title):
    return tab.locator("section", has=tab.get_by_role("heading", name=title))


def saved_rows(tab):
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Save as CSV").click()
    with open(download.value.path(), encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_first_screen_answers_with_the_figures_of_summaries_json(show, shop, shop_page):
    data = json.loads("".join(json_chunks(shop.report())))
    points = {point["id"]: point for point in data["points"]}
    tab = show(shop_page)
    dead = card(tab, "Biggest complaints").locator("li", has_text="The battery died")
    expect(dead).to_contain_text(f"{points['p1']['reviews']} reviews")
    expect(dead).to_contain_text(f"costs {points['p1']['stars_at_stake']:.2f} stars")
    expect(card(tab, "What is praised")).to_contain_text("Sound gets the most praise")
    expect(card(tab, "What is asked for")).to_contain_text(f"{points['p3']['reviews']} reviews")
    expect(card(tab, "What changed")).to_contain_text(
        "Café Pod: Complaints about battery rose from 5.0% (6 reviews) to 50% (60 reviews) "
        "since Jul 2024."
    )
    expect(card(tab, "Who says it more")).to_contain_text("version: 3.1")
    expect(card(tab, "Aspect by aspect")).to_contain_text("Only neutral mentions: zip")
    expect(card(tab, "Aspect by aspect")).to_contain_text(f"bass ({points['p2']['reviews']})")

    go(tab, "view=products")
    expect(tab.locator(".matrix tbody tr")).to_have_count(20)
    for row, counts in zip(tab.locator(".matrix tbody tr").all(), data["products"], strict=False):
        assert row.locator("td").all_inner_texts()[2:] == [
            f"+{a['positive']} −{a['negative']}"
            if a["positive"] or a["negative"]
            else f"{a['mentions']} neutral"
            if a["mentions"]
            else "·"
            for a in counts["aspects"]
        ]


def test_every_count_is_the_length_of_the_list_that_it_opens(show, shop_page):
    tab = show(shop_page, "#view=reviews")
    for fragment in (
        "view=overview&all=changes",
        "view=overview&product=Bud&stars=4,5&from=2024-03",
        "view=overview&by.version=",
        "view=products&page=3",
        "view=trends&unit=year&all=periods",
        "view=compare&a.by.version=3.1&b.product=Bud&b.to=2024-05",
    ):
        go(tab, fragment)
        expect(tab.locator("a.count").first).to_be_visible()
        followed, wrong = tab.evaluate(FOLLOW_COUNTS)
        assert followed >= 5
        assert wrong == []


def test_a_list_names_its_filters_and_marks_the_clause_by_the_sign_of_the_aspect(show, shop_page):
    tab = show(shop_page, "#product=Bud")
    tab.locator(".aspects tr", has_text="price").get_by_role("link").click()
    expect(tab.get_by_role("status")).to_have_text("84 reviewsBud · Complaints about price")
    expect(tab.locator("article mark.complaint")).to_have_count(20)
    tab.get_by_role("link", name="Last").click()
    expect(tab.locator("article")).to_have_count(4)
    tab.get_by_label("Aspect", exact=True).select_option(label="sound")
    expect(tab.locator("h2")).to_have_text("36 reviews")
    expect(tab.locator("article p").first).to_have_text("It hisses. Please add a case.")
    expect(tab.locator("article mark").first).to_have_text("It hisses.")
    tab.get_by_label("From", exact=True).select_option(label="Nov 2024")
    expect(tab.locator("h2")).to_have_text("6 reviews")
    rows = saved_rows(tab)
    assert [row["month"] for row in rows] == 3 * ["2024-12"] + 3 * ["2024-11"]
    assert {(row["product"], row["stars"], row["marked"]) for row in rows} == {
        ("Bud", "3", "It hisses.")
    }


def test_the_address_searches_and_survives_nonsense(show, shop_page):
    tab = show(shop_page, "#q=CAFE%20bass")
    expect(tab.locator("h2")).to_have_text("174 reviews")
    expect(tab.locator("article").first.locator("mark")).to_have_text(["bass", "Café"])
    tab.get_by_label("Search the reviews").fill('"music café"')
    expect(tab.locator("h2")).to_have_text("0 reviews")
    tab.get_by_label("Search the reviews").fill("")
    expect(tab.locator("h2")).to_have_text("632 reviews")
    for fragment, heading in {
        "q=%E0%A4%A&page=-3": "0 reviews",
        "view=reviews&page=999&order=constructor": "632 reviews",
        "aspect=nothing&sentiment=constructor&point=p99": "0 reviews",
        "view=trends&unit=constructor&from=soon": "Trends",
        "view=nowhere": "All reviews",
    }.items():
        go(tab, fragment)
        expect(tab.locator("h2")).to_have_text(heading)


def test_back_returns_to_the_same_search_order_page_and_link(show, shop_page):
    tab = show(shop_page, "#view=products")
    tab.get_by_label("Find a product").press_sequentially("ítem")
    tab.get_by_label("Order by").select_option(label="Share complaining about battery")
    tab.get_by_role("link", name="Next").click()
    expect(tab.locator(".pager")).to_contain_text("Page 2: 21–40 of 45")
    before = tab.locator("main").inner_text()
    link = tab.locator(".matrix tbody tr").last.locator("td a").last
    link.click()
    expect(tab.locator("article").first).to_be_visible()
    tab.go_back()
    expect(link).to_be_focused()
    expect(link).to_be_in_viewport()
    for _ in ("after Back", "after a reload"):
        expect(tab.locator("[aria-sort]")).to_contain_text("battery")
        expect(tab.get_by_label("Find a product")).to_have_value("ítem")
        assert tab.locator("main").inner_text() == before
        tab.reload()


def test_ties_are_shown_as_ties(show, export):
    tied = export().add("The battery died.", times=6).add("It hisses.", times=6)
    tab = show(tied)
    complaints = card(tab, "Biggest complaints")
    expect(complaints).to_contain_text("Battery (6 reviews) and sound (6 reviews) tie for the most")
    expect(complaints.locator(".rank")).to_have_text(["1tied", "1tied"])
    expect(complaints).not_to_contain_text("stars")
    expect(card(tab, "What changed")).to_contain_text("no dates")


def test_trends_have_axes_and_marks_and_set_stray_dates_aside(show, shop_page):
    tab = show(shop_page, "#view=trends")
    expect(tab.locator("h2")).to_have_text("Trends by month")
    expect(tab.locator(".left-out")).to_have_text(
        "Not drawn: 270 undated reviews, and 1 review dated long before the rest, "
        "and 1 review dated long after the rest."
    )
    tab.get_by_label("Product", exact=True).select_option(label="Café Pod")
    battery = tab.locator("figure", has=tab.get_by_role("heading", name="battery", exact=True))
    expect(battery.locator("svg")).to_contain_text("Jan 2024")
    expect(battery.locator("svg")).to_contain_text("60%")
    expect(battery.locator(".change-mark line")).to_have_count(1)
    tab.get_by_label("Periods").select_option(label="By quarter")
    # scipy's binomtest(30, 60).proportion_ci(0.9, "wilson") is 0.396 to 0.604.
    battery.locator("circle", has_text="Q3 2024: 30 of 60 reviews, 50% (40% to 60%)").click()
    expect(tab.locator("h2")).to_have_text("30 reviews")


def test_a_long_span_is_drawn_by_quarter_and_a_sparse_one_by_year(show, export):
    long = export()
    for year, month in product(range(2018, 2024), range(1, 13)):
        long.add("Rich bass.", month=f"{year}-{month:02}", product="Many", times=8)
        long.add("Rich bass.", month=f"{year}-{month:02}", product="Few")
    tab = show(long, "#view=trends")
    expect(tab.locator("h2")).to_have_text("Trends by quarter")
    go(tab, "view=trends&product=Few")
    expect(tab.locator("h2")).to_have_text("Trends by year")


def test_a_comparison_marks_what_the_findings_would(show, export):
    aspects = [f"aspect {n}" for n in range(12)]
    pair = export(aspects, [], {name: ({name: "negative"}, "") for name in aspects})
    said, others_said = np.arange(12) * 2 + 8, np.full(12, 20)
    for name, size, counts in (("A", 60, said), ("B", 90, others_said)):
        for n in range(size):
            pair.add("Hm.", *np.array(aspects)[n < counts].tolist(), product=name)
    rows = np.concatenate([np.arange(60)[:, None] < said, np.arange(90)[:, None] < others_said])
    real = np.flatnonzero(differing(rows, np.arange(150) < 60, np.zeros(150), np.ones(150)))
    assert 0 < len(real) < 12
    tab = show(pair, "#view=compare&a.product=A&b.product=B")
    assert set(tab.locator(".real th").all_inner_texts()) == {
        f"Complaints about {aspects[place]} more in A" for place in real
    }
    tab.get_by_label("Side B").get_by_label("Product").select_option(label="A")
    expect(tab.get_by_role("status")).to_have_text("No difference is beyond chance.")


def test_checked_figures_stand_beside_the_raw_counts(show, export, tmp_path):
    reviews = export().add("The battery died.", product="A", times=10).add("Hm.", times=90)
    report = reviews.report()
    shares = [
        CheckedShare("battery", "negative", 0.8, 0.6, 0.1, 0.14, 0.11, 0.17),
        CheckedShare("battery", "positive", None, None, 0, 0, 0, 0.02),
        CheckedShare("zip", "negative", None, 0.0, 0, 0.2, 0.15, 0.3),
    ]
    report.checked = Checked(50, shares)
    tab = show(reviews.write(tmp_path / "checked.html", report))
    expect(tab.locator(".aspects td.complaint")).to_have_text(
        [
            "10 10%Corrected 14% (90% interval 11% to 17%) precision 80%, recall 60%",
            "0 0%Corrected 20% (90% interval 15% to 30%) precision unknown, recall 0%",
        ]
    )
    go(tab, "product=A")
    expect(card(tab, "Aspect by aspect")).to_contain_text("These counts are not corrected.")
    expect(tab.locator(".checked")).to_have_count(0)


def test_a_page_with_a_sample_keeps_whole_counts_and_says_what_it_lacks(show, shop, tmp_path):
    tab = show(shop.write(tmp_path / "half.html", held=slice(0, None, 2)), "#view=reviews")
    expect(tab.locator(".notice")).to_contain_text("316 of the 632 reviews")
    go(tab, "product=Bud")
    expect(tab.locator("#content")).to_contain_text("120 reviews (60 here)")
    expect(tab.locator(".aspects tr", has_text="price")).to_contain_text("84 (36 here) 70%")
    followed, wrong = tab.evaluate(FOLLOW_COUNTS)
    assert followed >= 5
    assert wrong == []


def test_users_text_stays_text_in_the_page_and_in_the_saved_file(show, export, tmp_path):
    text = '=1+1,"</noscript></script><!--<em id="x">\'&amp; #a=%41 {{ 1 }} 🎧'
    point = Point("p1", "complaint", text, ())
    hostile = export([text], [point], {text: ({text: "negative"}, "p1")}, column=text)
    for name, month in product((text, "__proto__"), ("2024-01", "2024-02")):
        hostile.add("\t@👩‍👧\n", text, "End.", product=name, month=month, segment=text)
    report = hostile.report()
    report.run = replace(report.run, files=[text], problems=[text], columns={"text": [text]})
    report.themes = Themes(2, (Theme(text, 1, 1, (text,)),))
    tab = show(hostile.write(tmp_path / "hostile.html", report))
    for view in ("Overview", "Reviews", "Trends", "Compare", "Method", "Products"):
        tab.get_by_role("link", name=view, exact=True).click()
        expect(tab.locator("main")).to_contain_text(text)
        expect(tab.locator("em")).to_have_count(0)
    tab.locator("tbody tr", has_text=text).get_by_role("link", name="−2").click()
    expect(tab.locator("article mark")).to_have_text([text, text])
    row = saved_rows(tab)[0]
    assert row["text"] == f"'\t@👩‍👧\n {text} End."
    assert row["product"] == row["name"] == row["marked"] == row[f"'{text}"] == f"'{text}"


def test_a_page_without_reviews_or_scripts_says_so(show, build, export, shop_page, tmp_path):
    tab = show(export().write(tmp_path / "empty.html", build.report({})))
    expect(tab.locator("main")).to_contain_text("no reviews to summarize")
    tab = show(shop_page, java_script_enabled=False)
    assert "The battery died" in tab.locator("body").inner_text()
    expect(tab.get_by_role("heading", name="Method")).to_be_visible()
