"""Correcting the points in the page, and the codebook that it saves."""

import shlex
from dataclasses import replace

import pytest

from spacy_oposum.codebook import Codebook, Entry, load_codebook

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser

REFUSE_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Denied", "SecurityError") }
})"""


def rename(tab, old, new):
    tab.button(f"Rename {old}").click()
    tab.get_by_label("Name", exact=True).fill(new)
    tab.keyboard.press("Enter")


def merge(tab, label, into):
    tab.button(f"Merge {label}").click()
    tab.get_by_role("listbox").select_option(into)
    tab.button("Merge").click()


def saved_codebook(tab):
    codebook = load_codebook(tab.saved("Save codebook"))
    tab.keyboard.press("Escape")
    return codebook


def test_renaming_merging_and_hiding_show_everywhere_and_can_be_undone(show, shop, shop_page):
    either = sum(any({"p1", "p4"} & set(o.points) for o in r.opinions) for r in shop.reviews)
    tab = show(shop_page, "#view=points")
    before = tab.locator("main").inner_text()
    rename(tab, "It hisses", "Faults")
    merge(tab, "The battery died", "p4")
    tab.button("Hide Rich bass").click()
    tab.reload()
    for fragment in ("all=changes", "view=trends", "view=compare", "view=reviews&q=zzz&point=p1"):
        tab.go(fragment)
        expect(tab.locator("main")).to_contain_text("Faults")
        labels = tab.locator("main :is(h3, h5, bdi, option)").all_text_contents()
        assert not [t for t in labels if t.startswith(("It hisses", "The battery", "Rich bass"))]
    tab.go("view=overview")
    merged = tab.card("Biggest complaints").locator("li")
    expect(merged).to_contain_text([f"{either} reviews"])
    expect(merged).not_to_contain_text("costs")
    assert tab.wrong_counts() == []

    points = {point.id: point for point in shop.points}
    saved = saved_codebook(tab)
    assert saved.points == points | {
        "p1": replace(points["p1"], merged_into="p4"),
        "p2": replace(points["p2"], hidden=True),
        "p4": replace(points["p4"], label="Faults", wording="It hisses"),
    }
    assert saved.points["p4"].description == points["p4"].description

    tab.go("view=points")
    tab.get_by_role("button", name="Undo: Renamed").click()
    for _ in range(2):
        tab.button("Undo").click()
    expect(tab.locator("main")).to_have_text(before, use_inner_text=True)


def test_clauses_are_marked_wrong_and_split_off(show, export):
    said = ["Dead by noon.", "It gets  hot.", "Hot to touch.", "My cat died.", "It died"]
    clauses = {text: ({"battery": "negative"}, "p1") for text in said}
    heat = export(clauses=clauses | {"It hisses.": ({"sound": "negative"}, "p4")})
    for text in said:
        heat.add("Hm.", text)
    tab = show(heat.add("It hisses."), "#view=points")
    merge(tab, "It hisses", "p1")
    tab.get_by_role("link", name="Check or split").click()
    for text in ("Dead by noon.", "My cat died."):
        tab.button(f"Wrong: {text}").click()
    tab.button("Undo: Dead by noon.").click()
    expect(tab.locator("article del")).to_have_text(["My cat died."])

    tab.get_by_role("checkbox", name="It gets hot.").check()
    tab.get_by_label("Search the reviews").fill("touch")
    tab.get_by_role("checkbox", name="Hot to touch.").check()
    tab.button("New point").click()
    tab.get_by_label("Name", exact=True).fill("Overheats")
    tab.button("Make the point").click()
    expect(tab.locator("article del")).to_have_text(["Hot to touch."])
    tab.go("view=points")
    expect(tab.card("Complaints").locator("li").last).to_contain_text("Not counted until")

    points = saved_codebook(tab).points
    hot = ("It gets hot.", "Hot to touch.")
    assert points["own1"] == Entry("own1", "complaint", "Overheats", "battery", examples=hot)
    assert points["p1"].wrong == points["p4"].wrong == ("My cat died.", *hot)


def test_the_keyboard_alone_corrects_where_storage_is_refused(show, shop_page):
    tab = show(shop_page, "#view=points&point=p1", script=REFUSE_STORAGE)
    tab.button("Rename The battery died").press("Enter")
    tab.keyboard.type("Flat\n")
    expect(tab.button("Rename Flat")).to_be_focused()
    for key in ("Tab", "Enter", "Escape", "Tab", "Enter"):
        tab.keyboard.press(key)
    expect(tab.get_by_label("Corrections")).to_contain_text("Hid “Flat”.")
    expect(tab.locator("button:focus")).to_have_count(1)
    tab.get_by_role("link", name="Overview").click()
    tab.reload()
    expect(tab.get_by_label("Corrections")).to_contain_text("2 correctionskept only until")
    expect(tab.card("Biggest complaints").locator("h5")).to_have_text(["It hisses"])


def test_a_saved_codebook_and_its_command_keep_users_text_as_text(show, export, tmp_path):
    texts = ["no", "1_000", "- a: [b] # c", "'\"\\ é 🎧 \x7f", "!!python/none &a *a"]
    points = [Entry(t, "complaint", t, "on", examples=(t,), wrong=tuple(texts)) for t in texts]
    points += [
        Entry("__proto__", "praise", "Hidden before", hidden=True, threshold=1e-7),
        Entry("7", "complaint", "Merged before", merged_into="no"),
    ]
    odd = export(["on"], points, {"Hm.": ({}, "no")}).add("Hm.")
    command = ["spacy-oposum", "summarize", "it's $(a) `b`;.csv", "--by", "a b", "--text", ""]
    report = odd.report(command=command)
    report.codebook = replace(report.codebook, aspects={"on": {"off": 1.0, "3.10": 0.5}}, about="y")
    report.points[0] = report.points[0]._replace(new=True)
    tab = show(odd.write(tmp_path / "odd.html", report))
    expect(tab.locator("h5")).to_have_text(["no new"])
    tab.go("view=points")
    assert load_codebook(tab.saved("Save codebook")) == report.codebook
    shown = tab.locator(".command").inner_text()
    assert shlex.split(shown) == [*command, "--codebook", "codebook.yml", "--output", "recounted"]
    assert shown.startswith("spacy-oposum summarize 'it'\\''s $(a) `b`;.csv'")

    tab.evaluate("Object.defineProperty(navigator, 'userAgent', { value: 'Windows NT' })")
    tab.keyboard.press("Escape")
    tab.button("Restore Hidden before").click()
    rename(tab, "no", "null: {")
    saved = load_codebook(tab.saved("Save codebook"))
    expect(tab.locator(".command")).to_contain_text("summarize 'it''s $(a) `b`;.csv' --by 'a b'")
    changed = replace(points[0], label="null: {"), replace(points[-2], hidden=False)
    assert saved.points == Codebook().with_points([*points, *changed]).points

    # Another report has the same ids, and none of these corrections.
    tab = show(odd.add("Hm.").write(tmp_path / "next.html"))
    expect(tab.locator("h5")).to_have_text(["no"])
