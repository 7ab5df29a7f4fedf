"""Contact details within a review, and text that a site adds to it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from .samples import BODIES, SENTENCES

CONTACTS = {
    "email": ["ada.quill+shop@mail.example.org", "ZOË_9@example.co.uk"],
    "phone": [
        *("(202) 555-0101", "202-555-0101", "202.555.0101", "2025550101", "1-800-555-0101"),
        *("+1 (202) 555-0101", "07700 900200", "+44 (0)20 7946 0958", "020 7946 0958"),
        *("06 12 34 56 78", "06.12.34.56.78", "06-12345678", "030/1234567", "+34 612 345 678"),
        *("612 34 56 78", "+919876543210", "98765 43210", "0049 30 1234567"),
    ],
}
FIGURES = [
    *("$1,299.99", "1.299,00 €", "1 000 000", "Rs 1500000", "2024-03-09", "09.03.2024 10:15"),
    *("03/09/2024", "01.02.2024-05.02.2024", "2019-2024", "v16.0.18730.20110", "10.0.19045.3693"),
    *("WH-1000XM4", "SM-G991B", "model 2025550101", "order 112-1234567-1234567", "#2025550101"),
    *("1920 1080", "0800-1700", "ISBN 0306406152", "192.168.0.101", "@acme", "2@3.50", "0.000001"),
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
