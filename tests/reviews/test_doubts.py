"""Products, ids, scales and dates that only the whole file explains."""

from datetime import date

import pytest

from .samples import BODIES, as_csv, table

FIVES, TENS = [5, 4, 1, 5, 4, 3], [8, 10, 3.6, 9.2, 7.5, 9]
MIXED = [rating for pair in zip(FIVES, TENS, strict=True) for rating in pair]


def stars(result, count=2):
    return [review.stars for review in result[1][:count]]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("voted_up", [True, False]),
        ("recommended", [1, 0]),
        ("is_recommended", ["yes", "no"]),
        ("rating", [1, 0]),
        ("review_score", [1, -1]),
        ("rating", ["thumbs_up", "thumbs_down"]),
        ("thumb", ["up", "down"]),
        ("verdict", ["Recommended", "Not Recommended"]),
        ("reaction", ["👍", "👎"]),
    ],
)
def test_thumbs_are_a_rating(read, name, cells):
    result = read(table({"review": BODIES, "votes_up": [0, 1], "verified": [False], name: cells}))
    assert (stars(result), result[0].warnings()) == ([5, 1], [])


def test_stars_come_before_thumbs_and_all_thumbs_up_are_not_one_star(read):
    assert stars(read(table({"review": BODIES, "recommended": [1, 0], "score": [4, 2]}))) == [4, 2]
    assert stars(read(table({"review": BODIES, "recommended": [1]}))) == [5, 5]


@pytest.mark.parametrize(
    ("name", "cells"),
    [("platform", ["Maps", "Beds"]), ("posted on", ["Maps", "Beds"]), ("max_rating", [5, 10])],
)
def test_two_scales_are_told_apart_by_the_column_that_explains_them(read, name, cells):
    result = read(table({"review": BODIES, "rating": MIXED, name: cells}))
    assert stars(result, 6) == [5, 4, 4, 5, 1, 1.8]
    assert f"(1 to 5, 1 to 10, by {name})" in result[0].describe()[0]


def test_a_second_scale_may_start_after_the_sample(read):
    rows = table({"review": ["Good"], "rating": FIVES, "source": ["Maps"]}, 1200)
    found = read(rows + table({"review": ["Good"], "rating": [80, 100], "source": ["Beds"]}))[1]
    assert (found[0].stars, found[-2].stars) == (5, 4)


def test_two_scales_that_nothing_explains_are_reported(read):
    assert "out of 5" in read(table({"review": BODIES, "rating": MIXED}))[0].warnings()[0]


def test_poor_ratings_make_no_second_scale(read):
    columns = {"rating": [2, 9, 1, 10, 5, 8, 3, 7], "mood": ["Angry", "Glad"], "source": "aab"}
    result = read(table({"review": BODIES} | columns))
    assert (stars(result), result[0].warnings()) == ([1, 4.5], [])


@pytest.mark.parametrize("slip", [f"{date.today().year + 2}-03-01", "2004-03-01", "1999-12-31"])
def test_a_stray_date_is_left_out_with_a_note(read, slip):
    days = [slip, *(f"2024-{month:02}-09" for month in range(1, 13))]
    reviews, found = read(table({"review": BODIES, "date": days}, len(days)))
    assert [review.month for review in found] == [None, *(day[:7] for day in days[1:])]
    assert slip[:7] in reviews.warnings()[0]


def test_early_reviews_keep_their_dates(read):
    days = ["2009-03-01", *(f"{year}-06-09" for year in range(2014, 2024))]
    assert all(review.month for review in read(table({"review": BODIES, "date": days}))[1])


@pytest.mark.parametrize(
    "columns",
    [
        {"title": ["Rust Harbour", "Moss", "The Last of the Owls"]},
        {"title": ["rust harbour"] * 10 + ["moss"] * 10},
        {"title": ["Moss"]},
        {"app_id": [10, 20, 30], "title": ["Rust Harbour", "Moss", "Owls II"]},
        {"Book Id": range(20), "Title": [f"The Owls of Part {n}" for n in range(20)]},
        {"Publisher": ["Quill"], "Title": [f"The Owls of Part {n}" for n in range(20)]},
        {"airline": ["Norr", "Sudd"], "title": ["Norr customer review", "Sudd customer review"]},
    ],
)
def test_a_products_title_is_no_headline(read, columns):
    found = read(table(columns | {"review": BODIES}))[1]
    assert [review.text for review in found] == BODIES
    assert all(review.product for review in found)


@pytest.mark.parametrize("titles", [["Great", "Good Product"], ["Never again", "Fell apart"]])
def test_headlines_may_repeat(read, titles):
    [first, *_] = read(table({"title": titles, "review": BODIES}))[1]
    assert (first.text, first.product) == (f"{titles[0]}\n{BODIES[0]}", None)


def test_products_that_differ_in_case_or_spaces_are_one(read):
    names = ["ACME POT", "Acme Pot ", " Acme  Pot", "acme pot"]
    reviews, found = read(table({"product": names, "review": BODIES[:3]}, 4))
    assert [review.product for review in found] == ["Acme Pot"] * 3
    assert (reviews.product_sizes, reviews.skipped) == ({"Acme Pot": 4}, {"duplicate": 1})


@pytest.mark.parametrize(
    ("name", "ids", "analysed"),
    [
        ("review_id", [*range(1, 19), 3, 4], 18),
        ("id", [f"a8f3c{n}" for n in (*range(19), 0)], 20),
        ("reviewId", [*range(1, 17), None, None, "", ""], 20),
        ("Review ID", [*range(1, 19), "1.14E+11", "1.14E+11"], 20),
        ("id", [*range(1, 19), 1, 2], 20),
        ("id", ["AVpf3txe", "AVqk9iKd"], 20),
        ("reviewer_id", [*range(1, 19), 1, 2], 20),
    ],
)
def test_a_repeated_review_id_is_a_duplicate(read, name, ids, analysed):
    rows = table({name: ids, "review": BODIES})
    assert len(read(rows)[1]) == analysed
    assert len(read(rows, review_id="none")[1]) == 20


@pytest.mark.parametrize(("key", "analysed"), [("1", 2), ("R0001", 2), ("R3KX81BQ", 1)])
def test_only_a_long_id_holds_across_files(read, tmp_path, key, analysed):
    for name, body in zip("ab", BODIES, strict=False):
        (tmp_path / name).write_text(as_csv(["review_id", "review"], [key, body]))
    assert len(read(sorted(tmp_path.iterdir()))[1]) == analysed


@pytest.mark.parametrize("glue", ["", " ", "★ ", ".0 out of 5 stars\n"])
def test_a_rating_glued_to_the_title(read, glue):
    titles = [f"5{glue}Terrific", f"1{glue}Not good"]
    result = read(table({"review_title": titles, "review_text": BODIES}))
    assert (stars(result), result[1][1].text) == ([5, 1], f"Not good\n{BODIES[1]}")


def test_one_title_that_opens_with_a_digit_keeps_it(read):
    result = read(table({"title": ["4K at last", "Too dim", "3 Weeks in"], "review": BODIES}))
    assert (stars(result), result[1][0].text) == ([None, None], f"4K at last\n{BODIES[0]}")


def test_a_product_named_once_for_its_rows_is_reported(read):
    rows = table({"product": ["K1", "", "", "K2", "", ""], "review": BODIES}, 6)
    assert "merged" in read(rows)[0].warnings()[0]
