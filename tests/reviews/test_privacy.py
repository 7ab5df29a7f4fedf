"""The staff's columns and sheets, contact details in a review, and text that a site adds."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from .samples import BODIES, SENTENCES, table, workbook

CONTACTS = {
    "email": [
        "ada.quill+shop@mail.example.org",
        "ZOË_9@example.co.uk",
        "o'day [at] example [dot] org",
    ],
    "phone": [
        *("(202) 555-0101", "202-555-0101", "202.555.0101", "2025550101", "1-800-555-0101"),
        *("+1 (202) 555-0101", "07700 900200", "+44 (0)20 7946 0958", "020 7946 0958"),
        *("06 12 34 56 78", "06.12.34.56.78", "06-12345678", "030/1234567", "+34 612 345 678"),
        *("612 34 56 78", "+919876543210", "98765 43210", "0049 30 1234567"),
        *("202-555-0101x89", "202\u2011555\u20110101", "138 0013 8000", "8 (912) 345-67-89"),
    ],
}
FIGURES = [
    *("$1,299.99", "1.299,00 €", "1 000 000", "Rs 1500000", "2024-03-09", "09.03.2024 10:15"),
    *("03/09/2024", "01.02.2024-05.02.2024", "2019-2024", "v16.0.18730.20110", "10.0.19045.3693"),
    *("WH-1000XM4", "SM-G991B", "model 2025550101", "order 112-1234567-1234567", "#2025550101"),
    *("1920 1080", "0800-1700", "ISBN 0306406152", "192.168.0.101", "@acme", "2@3.50", "0.000001"),
    *("receipt 2025550101", "S/N 0123456789", "Bestellnummer 2025550101", "05-2023 - 06-2024"),
]


@given(
    st.sampled_from([(kind, each) for kind, listed in CONTACTS.items() for each in listed]),
    st.sampled_from(["It broke, so use {}.", "({}) It is bad", "It is: {}, ok", "It is bad\n{}"]),
)
def test_contact_details_are_masked_in_text_and_title(read, contact, frame):
    kind, detail = contact
    row = {"title": f"Ask {detail} about it", "review": frame.format(detail)}
    [review] = read([row], languages=None, keep="review")[1]
    masked = frame.format(f"[{kind}]")
    assert (review.text, review.kept) == (f"Ask [{kind}] about it\n{masked}", (masked,))


def test_every_form_is_masked_and_other_figures_stay(read):
    details = [each for listed in CONTACTS.values() for each in listed]
    texts = [f"It is {each} now" for each in details + FIGURES] + ["Call me on 555-0101 now"]
    found = [review.text for review in read(texts, languages=None)[1]]
    assert set(found[: len(details)]) == {"It is [email] now", "It is [phone] now"}
    assert found[len(details) :] == [*texts[len(details) : -1], "Call me on [phone] now"]


@pytest.mark.parametrize(
    "frame", ["Phone #{}", "Just in case: {}", "I ordered on {}", "Bad code. {}", "So use {0}/{0}"]
)
def test_the_words_around_a_phone_number_do_not_hide_it(read, frame):
    [review] = read([frame.format("202-555-0101")], languages=None)[1]
    assert review.text == frame.format("[phone]")


NOTES = [f"Quill owns {n} of these and has not paid for the last one." for n in range(20)]


@pytest.mark.parametrize(
    ("own", "other"),
    [
        ("Description", "Case comments"),
        ("Guest comment", "Comments"),
        ("Comment", "Housekeeping comments"),
        ("Comment", "Team feedback"),
        ("Feedback", "Last message"),
        ("Review", "Company response"),
        ("Any comments?", "What is the best way to reach you?"),
    ],
)
def test_prose_of_the_staff_is_neither_text_nor_product(read, own, other):
    found = read(table({other: NOTES, "Stars": "345", own: BODIES}))[1]
    assert [(review.text, review.product) for review in found] == [(b, None) for b in BODIES]


def test_others_reviews_are_no_parts_of_the_review(read):
    rows = table({"Review": BODIES, "Legal review": NOTES, "Sales feedback": NOTES[::-1]})
    assert [review.text for review in read(rows)[1]] == BODIES


def test_notes_do_not_stand_in_for_an_empty_column_of_reviews(read):
    reviews, found = read(table({"Stars": "345", "Review": [""], "Notes": NOTES}))
    assert (found, "'Notes'" in reviews.warnings()[0]) == ([], True)


@pytest.mark.parametrize(
    "column",
    [
        {"Title": ["Mr", "Mrs"]},
        {"Title": ["Mail ada@example.org"]},
        {"Subject": ["Call With Ada Quill", "Call With Bo Quill"]},
    ],
)
def test_people_are_not_products_under_a_title(read, column):
    assert {review.product for review in read(table(column | {"Review": BODIES}))[1]} == {None}


@pytest.mark.parametrize(
    ("title", "name"), [("Customers", "Comments"), ("Partners", "Notes"), ("Call log", "Text")]
)
def test_a_score_does_not_make_a_private_sheet_one_of_reviews(read, title, name):
    sheets = {
        title: [["Score", name], *([4, note] for note in NOTES)],
        "Sheet2": [["sku", "Comment"], *(["K1", body] for body in BODIES)],
    }
    assert [review.text for review in read(workbook(sheets), "a.xlsx")[1]] == BODIES


def test_a_footer_of_short_sentences_is_one_passage(read):
    footer = "This is meant for you. If it is not, then bin it. Think of a tree if you print it."
    texts = [f"The {a} and {b} are fine." for a in "abcdefghij" for b in "klmnopqrst"]
    found = read([f"{t} {footer}" if n % 10 == 0 else t for n, t in enumerate(texts)])[1]
    assert [review.text for review in found] == texts


@pytest.mark.parametrize(
    ("frame", "every"),
    [
        ("[Gifted by the maker for testing] {}", 4),
        ("{} This reviewer was entered into a monthly raffle.", 4),
        ("{}\nSent from my tablet", 3),
        ("{}\nUseful\nFlag", 1),
        ("{}\nDiese Meinung stammt von einem echten Käufer unseres Ladens.", 1),
    ],
)
def test_added_text_is_found_by_its_repetition_and_named(read, frame, every):
    texts = [body if n % every else frame.format(body) for n, body in enumerate(BODIES)]
    reviews, found = read(texts, languages=None)
    assert [review.text for review in found] == BODIES
    assert "--keep-boilerplate" in reviews.warnings()[0]
    assert [r.text for r in read(texts, languages=None, keep_boilerplate=True)[1]] == texts


@pytest.mark.parametrize(
    "texts",
    [
        [f"{body} Highly recommended." for body in BODIES],
        [f"The battery dies within an hour of use. Order {n}." for n in range(30)],
        [f"Unit {c} came today. The lid will not close at all." for c in "abcdefgh"] + BODIES,
        ["Too expensive"] * 30 + [f"Too expensive\n{sentence}" for sentence in SENTENCES],
        [f"Quality:poor\n{body}" for body in BODIES],
    ],
    ids=range(5),
)
def test_an_opinion_that_many_give_in_the_same_words_stays(read, texts):
    assert [review.text for review in read(texts)[1]] == texts


def test_tags_that_are_written_about_stay(read):
    texts = ["Typing <script> in a note crashes it.", "It eats my <table> tags."]
    assert [review.text for review in read(texts)[1]] == texts


def test_other_peoples_equal_words_are_no_duplicates(read):
    rows = [
        {"author": name, "text": "The app keeps crashing every time I open it"} for name in "aba"
    ]
    assert read(rows)[0].skipped == {"duplicate": 1}
