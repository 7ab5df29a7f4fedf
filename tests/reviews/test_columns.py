import pytest

from spacy_oposum.errors import OposumError

BODIES = [
    "The kettle boils in no time and the lid shuts well.",
    "The handle came off after a week of light use.",
    "It is louder than my old one, but it pours neatly.",
    "Good value, although the cord could be a little longer.",
]
VALUES = {
    "text": BODIES,
    "liked": ["The view from the room", "Kind staff", "A quiet street", "The large bed"],
    "disliked": ["The slow lift", "Thin walls all round", "No Negative", "Cold eggs"],
    "title": ["Quick to boil", "Fell apart", "A bit loud", "Worth the money"],
    "five": ["Five Stars", "Five Stars", "Four Stars", "Good one"],
    "rating": [5, 1, 4, 4],
    "worded": ["5.0 out of 5 stars", "1.0 out of 5 stars", "4.0 out of 5 stars", "3 out of 5"],
    "product": ["B01X", "B01X", "B02Y", "B02Y"],
    "name": ["Steel Kettle", "Steel Kettle", "Glass Kettle", "Glass Kettle"],
    "date": ["2024-01-05", "2024-02-06", "2024-02-20", "2024-03-01"],
    "person": ["Ada Quill", "Bo Marsh", "Cy Dunn", "Di Okoro"],
    "serial": [1, 2, 3, 4],
    "votes": [0, 3, 1, 5],
    "mean": [4.2, 4.2, 3.9, 3.9],
    "label": ["positive", "negative", "positive", "positive"],
    "reply": [
        f"Thank you for your review. We are glad to hear from you, guest {n}." for n in "abcd"
    ],
}
ROLES = ("title", "rating", "product", "product_name", "date")


def records(layout):
    """From `name=kind` or `name=kind:role` items, the records and the roles expected of them."""
    items = [item.split("=") for item in layout.split(", ")]
    kinds = {name: kind.partition(":") for name, kind in items}
    rows = [{name: VALUES[kind[0]][i] for name, kind in kinds.items()} for i in range(4)]
    roles = {kind[2] if kind[1] else kind[0]: name for name, kind in kinds.items()}
    return rows, roles


@pytest.mark.parametrize(
    "layout",
    [
        "reviewerID=person, asin=product, reviewText=text, overall=rating, summary=title",
        "customer_id=person, product_id=product, product_title=name:product_name, "
        "star_rating=rating, helpful_votes=votes, review_headline=five:title, review_body=text",
        "Id=serial, ProfileName=person, HelpfulnessNumerator=votes, Score=rating, Text=text",
        "names=person, reviewtitles=title, ratings=worded:rating, reviews=text",
        "App=name:product, User=person, Date=date, Score=rating, Review=text, Reply=reply",
        "Average_Score=mean, Hotel_Name=name:product, Negative_Review=disliked, "
        "Review_Total_Negative_Word_Counts=votes, Positive_Review=liked, Reviewer_Score=rating",
        "What did you like?=liked, What didn't you like?=disliked, Comments=text",
        "Artikel=product, Bewertung=rating, Kommentar=text, Datum=date, Kunde=person",
        "feedback=label, what they told us=text, how happy=rating, filled in=date",
        "c1=person, c2=product, c3=rating, c4=title, c5=text, c6=date, c7=reply",
        "rating_service=votes, rating_overall=rating, content=text, replyContent=reply",
        "product_description=reply, description=text, item=product",
        "rating=mean:average, review_rating=rating, review_text=text",
        "Response ID=serial, Comment=text, Response Timestamp=date",
        "respondent=serial, response=text",
        "name=person, comment=text",
        "verified_reviews=text, feedback=votes, widget_ref=product:unclear",
        "Review=title, Summary=text, Rate=rating",
        "Which product did you buy?=name:product, Tell us more=text, Your name=person",
    ],
)
def test_columns_are_found_by_names_and_values(read, layout):
    rows, roles = records(layout)
    reviews, found = read(rows)
    columns = reviews.layouts[0].columns
    assert columns.text == tuple(roles[r] for r in ("text", "liked", "disliked") if r in roles)
    assert {r: getattr(columns, r) for r in ROLES} == {r: roles.get(r) for r in ROLES}
    assert columns.liked + columns.disliked == columns.text[int("text" in roles) :]
    assert len(found) == 4
    assert "Quill" not in repr((found, reviews.product_names, reviews.describe()))


def test_without_a_header_the_first_row_is_a_review(read):
    rows = zip(*(VALUES[kind] for kind in ("date", "rating", "title", "text")), strict=True)
    reviews, found = read("".join(f'{a},{b},{c},"{d}"\n' for a, b, c, d in rows))
    assert [review.text for review in found][0] == f"Quick to boil\n{BODIES[0]}"
    assert reviews.describe() == [
        "reviews.csv: text = column 4; title = column 3; rating = column 2 (1 to 5); "
        "date = column 1; no product"
    ]


def test_a_header_of_unknown_words_is_still_a_header(read):
    reviews, found = read("arvosana;palaute\n" + "".join(f"5;{body}\n" for body in BODIES))
    assert (reviews.layouts[0].columns.text, len(found)) == (("palaute",), 4)


@pytest.mark.parametrize(
    ("columns", "flag"),
    [
        ({"comment": BODIES, "feedback": BODIES[::-1]}, "text"),
        ({"text": BODIES, "score": [5, 4, 1, 2], "stars": [1, 1, 2, 5]}, "rating"),
        ({"text": BODIES, "hotel": list("aabb"), "restaurant": list("abab")}, "product"),
    ],
)
def test_a_tie_names_the_candidates_and_the_flag(read, columns, flag):
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    first, second = list(columns)[-2:]
    with pytest.raises(OposumError, match=f"'{first}' or '{second}'.*--{flag}"):
        read(rows)
    chosen = getattr(read(rows, **{flag: second.upper()})[0].layouts[0].columns, flag)
    assert chosen in (second, (second,))


def test_flags_override_by_name_or_number(read):
    rows, _ = records("sku=product, stars=rating, title=title, body=text")
    [first, *_] = read(rows, text=["3"], product="none", rating="None")[1]
    assert (first.text, first.product, first.stars) == ("Quick to boil", None, None)
    with pytest.raises(OposumError, match="no column 'bdoy' for --text.*'title' and 'body'"):
        read(rows, text="bdoy")


def test_no_text_is_an_error_and_not_a_list_of_names(read):
    with pytest.raises(OposumError, match="--text"):
        read(records("who=person, stars=rating, reply=reply")[0])


def test_reviewers_who_repeat_are_not_taken_for_products(read):
    rows = records("name=person, comment=text")[0] * 20
    assert read(rows)[0].layouts[0].columns.product is None
    rows = records("name=name, comment=text, username=person")[0] * 20
    assert read(rows)[0].layouts[0].columns.product == "name"
