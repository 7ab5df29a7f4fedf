"""Files that were once misread without a word."""

import pandas
import pytest

from spacy_oposum.errors import OposumError

BODY = "The kettle boils in no time and the lid shuts well"
PEOPLE = ["Ada Quill", "Bo Marsh"] * 15


def texts(result):
    return [review.text for review in result[1]]


@pytest.mark.parametrize(
    "columns",
    [
        {"email": [f"{n}@example.org" for n in range(30)], "name": PEOPLE, "review": BODY},
        {"customer_id": range(30), "name": PEOPLE, "text": BODY},
        {"id": ["A1X", "A2Y"] * 15, "text": BODY},
        {"review_author": PEOPLE, "description": BODY},
        {"liked_by": PEOPLE, "nombre_con_apellido": PEOPLE, "text": BODY},
        {"Review": BODY, "Good For": ["Families with kids"] * 30},
        {"product_text": [f"{BODY}, says the maker, {BODY}, twice"] * 30, "review": BODY},
    ],
)
def test_only_the_review_is_read(read, columns):
    found = read(pandas.DataFrame(columns))[1]
    assert {(review.text, review.product) for review in found} == {(BODY, None)}


def test_columns_that_start_empty_or_with_fillers_are_kept(read):
    rows = [{"pros": "The view", "cons": "-", "rating": None, "product": None}] * 1001
    last = read([*rows, {"pros": "Not a lot", "cons": "Thin walls", "rating": 2, "product": "A"}])
    assert (texts(last)[-1], last[1][-1].stars, last[1][-1].product) == ("Thin walls", 2, "A")


@pytest.mark.parametrize("first", ["Bad product", "Best app", "Price"])
def test_a_short_review_is_no_header(read, first):
    assert texts(read(f"{first}\n{BODY}\n", "a.txt")) == [first, BODY]


def test_a_short_review_further_down_is_no_header(read):
    assert len(read(f"5,Quick to boil,{BODY}\n" * 9 + "4,Good product,Good price\n")[1]) == 2


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("Hotel response to our complaint: nothing at all. Room filthy.", None),
        ("Bad. Seller response: none. The strap broke.", None),
        ("Too small.\nResponse from the owner 2 months ago\nIt is not.", "Too small."),
        ("Too small.\nResponse from Jo S, General Manager at The Oak\nIt is not.", "Too small."),
    ],
)
def test_only_a_vendors_words_are_cut(read, cell, text):
    assert texts(read([cell])) == [text or cell]


@pytest.mark.parametrize("end", ["", ', {"text": "Cut o'])
def test_a_truncated_array_is_read_with_a_warning(read, end):
    result = read('[{"text": "Fine."}' + end, "a.json")
    assert texts(result) == ["Fine."]
    assert "cut short" in result[0].warnings()[0]


def test_pandas_index_and_split_layout(read):
    frame = pandas.DataFrame({"product": ["A", "B"], "text": ["Fine.", "Loud."]})
    for result in (read(frame.set_index("product")), read(frame.to_json(orient="split"), "a.json")):
        assert [review.product for review in result[1]] == ["A", "B"]


def test_small_things(read):
    assert read([{"text\ud83d": BODY}], text=1)[0].layouts[0].columns.text == ("text?",)
    assert texts(read([BODY, BODY + "."])) == [BODY]
    assert texts(read([{"title": "Bad...", "text": "Not bad"}])) == ["Bad...\nNot bad"]
    assert texts(read(["Producto terrible no funciona"])) == []
    assert read([{"text": "Fine.", "date": "Tue, 3 Mar 2020 12.30.45"}])[1][0].month == "2020-03"


@pytest.mark.parametrize("asin", [{}, {"asin": "B01"}])
def test_a_listings_title_is_no_part_of_its_reviews(read, asin):
    title = "Acme X2 wireless earbuds with deep bass, great sound and 30 hours of battery life"
    said = [f"Bad fit, pair {n}" for n in range(30)]
    _, reviews = read([{"title": title, "review": text, **asin} for text in said])
    assert [review.text for review in reviews] == said
    assert {review.product for review in reviews} == {asin.get("asin", title)}


@pytest.mark.parametrize(
    ("ratings", "stars"),
    [([0.2, 0.6, 1], [1, 3, 5]), ([12, 16, 20], [3, 4, 5]), ([-2, 0, 1, 2], [None] * 4)],
)
def test_other_rating_scales(read, ratings, stars):
    _, reviews = read([{"text": "Fine.", "rating": rating} for rating in ratings])
    assert [review.stars for review in reviews] == stars


@pytest.mark.parametrize(
    ("dates", "day_first", "month"),
    [
        (["03.04.2024"], None, "2024-04"),
        (["03.04.2024"], False, "2024-03"),
        (["03.04.2024", "03.25.2024"], None, "2024-03"),
    ],
)
def test_dotted_dates_follow_the_flag_and_their_file(read, dates, day_first, month):
    _, reviews = read([{"text": "Fine.", "date": date} for date in dates], day_first=day_first)
    assert {review.month for review in reviews} == {month}


def test_a_list_of_files_is_never_read_as_texts(read, tmp_path):
    (first := tmp_path / "a.csv").write_text(f"text\n{BODY}\n")
    with pytest.raises(OposumError, match="no file b.xls"):
        read([str(first), "b.xls"])


def test_a_frames_columns_of_one_name_are_both_seen(read):
    frame = pandas.DataFrame([[BODY, "It also leaks from the spout now"]], columns=["text"] * 2)
    with pytest.raises(OposumError, match="--text"):
        read(frame)
