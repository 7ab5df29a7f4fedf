"""The overview, the lists of reviews, the search and the address."""

from dataclasses import replace
from itertools import pairwise, product

import pytest

from spacy_oposum.codebook import Entry
from spacy_oposum.findings.corrected import Checked, CheckedPoint, CheckedShare
from spacy_oposum.report.records import Report, Run
from spacy_oposum.report.wording import fixed, percent

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser


def test_the_first_screen_answers_with_the_figures_of_summaries_json(show, shop, shop_page):
    data = shop.report().to_dict()
    points = {point["id"]: point for point in data["points"]}
    tab = show(shop_page)
    dead = tab.card("Biggest complaints").locator("li", has_text="The battery died")
    expect(dead).to_contain_text(f"{points['p1']['reviews']} reviews")
    expect(dead).to_contain_text(f"costs {fixed(points['p1']['stars_at_stake'], 2)} stars")
    expect(tab.card("What is praised")).to_contain_text("Sound gets the most praise")
    expect(tab.card("What is asked for")).to_contain_text(f"{points['p3']['reviews']} reviews")
    expect(tab.card("What changed")).to_contain_text(
        "Café Pod: Complaints about battery rose from 5.0% (6 reviews) to 50% (60 reviews) "
        "since Jul 2024."
    )
    expect(tab.card("Who says it more")).to_contain_text("version: 3.1")
    expect(tab.card("Aspect by aspect")).to_contain_text("Only neutral mentions: zip")
    expect(tab.card("Aspect by aspect")).to_contain_text(f"bass ({points['p2']['reviews']})")

    tab.go("view=products")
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
        "view=overview&q=bass",
        "view=products&find=0+Item+1",
        "view=trends&unit=year&all=periods",
        "view=compare&a.by.version=3.1&b.product=Bud&b.to=2024-05",
    ):
        tab.go(fragment)
        expect(tab.locator("a.count").first).to_be_visible()
        assert tab.wrong_counts() == []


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
    rows = tab.saved_rows()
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
        tab.go(fragment)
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


def test_the_quote_of_a_point_is_the_clause_with_the_most_merit_for_it(show, export):
    page = export().add("Flat by noon.").add("It crackles.")
    for review, merits in zip(page.reviews, [(90, 10), (20, 80)], strict=True):
        review.opinions[0] = review.opinions[0]._replace(points=("p1", "p4"), merits=merits)
    expect(show(page, "#view=points").locator("q")).to_have_text(["Flat by noon.", "It crackles."])


def test_a_point_is_a_heading_and_its_quote_is_from_the_reviews_selected(show, export):
    said = {"North": "North lost my charge.", "South": "Flat by noon, at South."}
    both = export(clauses={text: ({"battery": "negative"}, "p1") for text in said.values()})
    for name, text in said.items():
        both.add(text, product=name, times=3)
    tab = show(both)
    for fragment, name in (("product=North", "North"), ("view=overview&q=noon", "South")):
        tab.go(fragment)
        complaints = tab.card("Biggest complaints")
        expect(complaints.get_by_role("heading", name="The battery died")).to_be_visible()
        expect(complaints.locator("q")).to_have_text([said[name]])
    complaints.get_by_role("link", name=said["South"]).press("Enter")
    expect(tab.locator("article mark.complaint")).to_have_text([said["South"]])


def test_the_aspect_that_the_lead_names_heads_the_list(show, export):
    faults = [Entry(f"s{n}", "complaint", f"Noise {n}", "sound") for n in range(6)]
    steep = Entry("steep", "complaint", "Too dear", "price")
    clauses = {p.label: ({p.aspect: "negative"}, p.id) for p in (*faults, steep)}
    shop = export(
        points=[*faults, steep], clauses=clauses | {"Pricey": ({"price": "negative"}, "")}
    )
    shop.add(*(p.label for p in faults), times=4).add("Too dear").add("Pricey", times=9)
    tab = show(shop)
    complaints = tab.card("Biggest complaints")
    expect(complaints.locator(".lead")).to_contain_text("Price gets the most complaints")
    expect(complaints.locator("h4, h5")).to_have_text(
        ["price 10 reviews (71%)", "Too dear", "sound 4 reviews (29%)"]
        + [fault.label for fault in faults[:5]]
    )
    tab.go("view=overview&q=pricey")
    expect(complaints.locator("h4, q")).to_have_text(["price 9 reviews (100%)", "Pricey"])


def test_a_named_point_is_shown_however_few_make_it(show, export):
    found = [Entry(f"s{n}", "complaint", f"Noise {n}", "sound") for n in range(6)]
    named = [Entry(label, "complaint", label, alone=True) for label in ("Rare", "Unsaid")]
    shop = export(points=found + named, clauses={p.label: ({}, p.id) for p in found + named})
    complaints = show(shop.add(*(p.label for p in found), times=2).add("Rare")).card("Biggest")
    expect(complaints.locator("h5").last).to_have_text("Rare")
    expect(complaints).to_contain_text("In no review: Unsaid")


def test_the_overview_is_of_the_reviews_that_a_search_finds(show, shop_page):
    tab = show(shop_page, "#q=hisses&product=Bud")
    tab.get_by_role("link", name="Overview").click()
    expect(tab.locator("#content")).to_contain_text("Bud · Containing “hisses”36 reviews")
    expect(tab.locator("h5")).to_have_text(["It hisses", "Please add a case"])
    expect(tab.locator(".aspects tbody th")).to_have_text(["sound"])
    expect(tab.card("What changed").locator("circle").first).to_contain_text("9 of 30 reviews")


def test_newest_goes_by_the_day_and_the_file_has_day_id_and_kept_columns(show, export):
    month = export()
    for day in (9, 28, 10):
        month.add("Rich bass.", date=f"2025-02-{day:02}")
    tab = show(month, "#view=reviews")
    expect(tab.locator("article footer").first).to_contain_text("28 Feb 2025")
    assert [row["id"] for row in tab.saved_rows()] == ["R2", "R3", "R1"]
    tab.get_by_label("Order by").select_option(label="Oldest")
    first = tab.saved_rows()[0]
    assert (first["date"], first["id"], first["order"]) == ("2025-02-09", "R1", "order 1")


def test_search_finds_whole_words_whatever_the_punctuation(show, export):
    texts = [
        "Men lie.", "Women mention payments.", "Fake profiles, men's too!", "Profiles: fake",
        "Wi-Fi costs $1,000 (c++)", "电池很好 ❤️", "Ämen",
    ]  # fmt: skip
    found = export()
    for text in texts:
        found.add(text)
    tab = show(found, "#view=reviews")
    for query, places in {
        "men": [0, 2],
        '"men"': [0, 2],
        "men*": [0, 1, 2],
        "fake, profiles": [2, 3],
        "profiles,fake": [2, 3],
        "“fake profiles”": [2],
        '"profiles fake': [3],
        "wi-fi $1,000 c++ (": [4],
        "电池": [5],
        "❤": [5],
        "amen?": [6],
    }.items():
        tab.get_by_label("Search the reviews").fill(query)
        expect(tab.locator("article p"), query).to_have_text([texts[place] for place in places])
    expect(tab.locator("mark")).to_have_text(["Ämen"])


def test_typing_changes_the_address_only_after_a_pause(show, shop_page):
    tab = show(shop_page, "#view=reviews")
    rewrites = tab.get_by_label("Search the reviews").evaluate(
        """(field) => {
          let calls = 0;
          const replaceState = history.replaceState.bind(history);
          history.replaceState = (...all) => (calls++, replaceState(...all));
          for (const letter of "rich bass") {
            field.value += letter;
            field.dispatchEvent(new Event("input"));
          }
          return calls;
        }"""
    )
    assert rewrites == 0
    tab.wait_for_url("**q=rich+bass*")


def test_products_of_one_name_differ_and_means_round_as_in_the_terminal(show, export, tmp_path):
    twins = (
        export()
        .add("Hm.", product="A1", stars=4, times=189)
        .add("Hm.", product="A1", stars=3, times=11)
    )
    twins.add("Hm.", product="B2", stars=4, times=3).add("Hm.", product="B2", stars=5)
    report = twins.report(names={"A1": "Pod", "B2": "Pod"})
    tab = show(twins.write(tmp_path / "twins.html", report), "#view=products")
    for fragment in ("view=products", "view=products&dated=no"):  # the run's means, then the page's
        tab.go(fragment)
        expect(tab.locator("tbody th")).to_have_text(["Pod (A1)", "Pod (B2)"])
        expect(tab.locator("tbody td:nth-child(3)")).to_have_text([fixed(3.945, 1), fixed(4.25, 1)])


def test_shares_read_as_in_the_terminal_and_apart_from_their_counts(show, export):
    counts = [1, 2, 15, 119, 120, 150, 1190, 1200]
    names = [f"aspect {n}" for n in counts]
    many = export(names, [], {name: ({name: "negative"}, "") for name in names})
    for place, (fewer, count) in enumerate(pairwise([0, *counts])):
        many.add(*names[place:], times=count - fewer)
    expect(show(many).locator(".aspects td.complaint")).to_have_text(
        [f"{count:,} ({percent(count / 1200)})" for count in reversed(counts)]
    )


def test_ties_are_shown_as_ties(show, export):
    tied = export().add("The battery died.", times=6).add("It hisses.", times=6)
    tab = show(tied)
    complaints = tab.card("Biggest complaints")
    expect(complaints).to_contain_text("Battery (6 reviews) and sound (6 reviews) tie for the most")
    expect(complaints.locator(".rank")).to_have_text(["1tied", "1tied"])
    expect(complaints).not_to_contain_text("stars")
    expect(tab.card("What changed")).to_contain_text("Nothing could be tested")


def test_checked_figures_stand_beside_the_raw_counts(show, export, tmp_path):
    reviews = export().add("The battery died.", product="A", times=10).add("Hm.", times=90)
    report = reviews.report()
    shares = [
        CheckedShare("battery", "negative", 0.8, 0.6, 0.1, 0.14, 0.11, 0.17),
        CheckedShare("battery", "positive", None, None, 0, 0, 0, 0.02),
        CheckedShare("zip", "negative", None, 0.0, 0, 0.2, 0.15, 0.3),
    ]
    point = CheckedPoint("p1", "The battery died", 0.5, 1.0, 0.1, 0.05, 0.03, 0.08)
    report.checked = Checked(50, shares, [point])
    tab = show(reviews.write(tmp_path / "checked.html", report))
    expect(tab.locator(".aspects td.complaint")).to_have_text(
        [
            "10 (10%)Corrected 14% (90% interval 11% to 17%) precision 80%, recall 60%",
            "0 (0%)Corrected 20% (90% interval 15% to 30%) precision unknown, recall 0%",
        ]
    )
    expect(tab.locator(".points li")).to_contain_text("Corrected 5.0% (90% interval 3.0% to 8.0%)")
    tab.go("product=A")
    expect(tab.card("Aspect by aspect")).to_contain_text("These counts are not corrected.")
    expect(tab.locator(".checked")).to_have_count(0)


def test_a_page_with_a_sample_keeps_whole_counts_and_says_what_it_lacks(show, shop, tmp_path):
    tab = show(shop.write(tmp_path / "half.html", held=slice(0, None, 2)), "#view=reviews")
    expect(tab.locator(".notice")).to_contain_text("316 of the 632 reviews")
    tab.go("product=Bud")
    expect(tab.locator("#content")).to_contain_text("120 reviews (60 here)")
    expect(tab.locator(".aspects tr", has_text="price")).to_contain_text("84 (36 here) (70%)")
    assert tab.wrong_counts() == []


def test_users_text_stays_text_in_the_page_and_in_the_saved_file(show, export, tmp_path):
    text = '=1+1,"</noscript></script><!--<em id="x">\'&amp; #a=%41 {{ 1 }} 🎧'
    point = Entry("-0", "complaint", text, text)
    hostile = export([text], [point], {text: ({text: "negative"}, "-0")}, column=text)
    for name, month in product((text, "__proto__"), ("2024-01", "2024-02")):
        hostile.add("\t@👩‍👧\n", text, "End.", product=name, date=month, segment=text)
    report = hostile.report()
    report.run = replace(report.run, files=[text], problems=[text], columns={"text": [text]})
    tab = show(hostile.write(tmp_path / "hostile.html", report))
    for view in ("Overview", "Points", "Reviews", "Trends", "Compare", "Method", "Products"):
        tab.get_by_label("Views").get_by_role("link", name=view).click()
        expect(tab.locator("main")).to_contain_text(text)
        expect(tab.locator("em")).to_have_count(0)
    tab.locator("tbody tr", has_text=text).get_by_role("link", name="−2").click()
    expect(tab.locator("article mark")).to_have_text([text, text])
    row = tab.saved_rows()[0]
    assert row["text"] == f"'\t@👩‍👧\n {text} End."
    assert row["product"] == row["name"] == row["marked"] == row[f"'{text}"] == f"'{text}"


def test_a_page_without_reviews_or_scripts_says_so(show, export, shop_page, tmp_path):
    tab = show(export().write(tmp_path / "empty.html", Report(Run("fast", "1", [], 0, {}, {}), [])))
    expect(tab.locator("main")).to_contain_text("no reviews to summarize")
    tab = show(shop_page, java_script_enabled=False)
    assert "The battery died" in tab.locator("body").inner_text()
    expect(tab.get_by_role("heading", name="Method")).to_be_visible()
