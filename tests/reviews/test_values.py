from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

LONG = "The strap broke on the second day of our holiday."


def column(read, name, cells, **options):
    return read([{"text": "Fine.", name: cell} for cell in cells], **options)


@pytest.mark.parametrize(
    ("cells", "stars"),
    [
        (["4.0 out of 5 stars", "Rated 2 out of 5", "3/5", "1 star"], [4, 2, 3, 1]),
        (["4,5", "3,0 von 5 Sternen", " ５ ", "★★☆☆☆", "FOUR."], [4.5, 3, 5, 2, 4]),
        ([4, 2, 9.6, 10], [2, 1, 4.8, 5]),
        (["4/10", "3"], [4 / 2, 3]),
        (["4 out of 10", "2 out of 10", "5"], [2, 1, 2.5]),
        ([10, 10, 50, 35], [1, 1, 5, 3.5]),
        ([100, 80, 20], [5, 4, 1]),
        ([5, 0, None, "n/a", 99, 4, 3], [5, None, None, None, None, 4, 3]),
        ([4] * 2500 + [9] * 100, [2] * 2500 + [4.5] * 100),
    ],
)
def test_ratings_share_one_scale(read, cells, stars):
    assert [review.stars for review in column(read, "rating", cells)[1]] == stars


def test_a_stray_rating_is_reported_and_the_scale_can_be_given(read):
    reviews, found = column(read, "rating", [4] * 200 + [7])
    assert (found[0].stars, found[-1].stars) == (4, None)
    assert "--rating-scale" in reviews.warnings()[0]
    assert column(read, "rating", [4], rating_scale=10)[1][0].stars == 2


@pytest.mark.parametrize(
    "cell",
    [
        *("2024-03-09", "2024-03-09T23:10:00+05:30", "2024/3/9", "20240309", "2024-03", "03/2024"),
        *("9 March 2024", "Mar 9, 2024", "09-Mar-24", "Reviewed in India on 9 March 2024"),
        *("9 de marzo de 2024", "09.03.2024", "03 9, 2024", "19/03/2024", "3/19/24 10:15"),
        *(1709942400, 1709942400000, 45360, datetime(2024, 3, 9)),
    ],
)
def test_months(read, cell):
    assert column(read, "date", [cell])[1][0].month == "2024-03"


def test_day_and_month_are_ordered_by_the_whole_file_or_not_guessed(read):
    assert column(read, "date", ["03/04/2024", "25/04/2024"])[1][0].month == "2024-04"
    assert column(read, "date", ["03/04/2024", "04/25/2024"])[1][0].month == "2024-03"
    reviews, [review] = column(read, "date", ["03/04/2024"])
    assert review.month is None
    assert "--day-first" in reviews.warnings()[0]
    assert column(read, "date", ["03/04/2024"], day_first=True)[1][0].month == "2024-04"


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("Loud.<br /><br />The &#34;oak&#34; case split.", 'Loud.\nThe "oak" case split.'),
        ("<p>Very <B>light</B></p><ul><li>cheap</li></ul>", "Very light\ncheap"),
        ("It&amp;#39;s fine&lt;br&gt;really&nbsp;fine", "It's fine\nreally fine"),
        ("I <3 it <sigh> a<b and c>d, R&D &nothing;", "I <3 it <sigh> a<b and c>d, R&D &nothing;"),
        ("Good<script>alert(1)</script> fit", "Good fit"),
        ("The media could not be loaded.\n  \n\xa0It hangs", "It hangs"),
        ("[[VIDEOID:a1b2]] Like the [[ASIN:B01 older one]]. Read more", "Like the older one."),
        ("Too small.\nResponse from the owner: Sorry about that!", "Too small."),
        ("The seller response was slow. Avoid.", "The seller response was slow. Avoid."),
        ("(Translated by Google) Very good (Original) Muy bueno", "Very good"),
        ("Muy bueno\n\n(Translated by Google)\nVery good", "Very good"),
        (
            "[h1]Fun[/h1][list][*]Easy [b]maps[/b][*][url=http://a.b]Mods[/url]",
            "Fun\nEasy maps\nMods",
        ),
        ("[img]http://a.b/c.png[/img]Good [sic] for [i]me[/i]", "Good [sic] for me"),
        ("✅ Trip Verified | Good seat | bad food", "Good seat | bad food"),
        ("Not Verified |  Good seat", "Good seat"),
        ("Lasts <a week, cost >40", "Lasts <a week, cost >40"),
        ("Lasts <a day, power=low, cost >40", "Lasts <a day, power=low, cost >40"),
        (str(["It's good.", 'A "fine" lid.']), 'It\'s good.\nA "fine" lid.'),
        ("[‘It’s good.’, ‘A fine lid.’]", "It’s good.\nA fine lid."),
        ("[Update] It broke [again]", "[Update] It broke [again]"),
        ("Pros: The lid\nCons: None", "The lid"),
        ("A good lid. Cons -", "A good lid."),
        ("It has pros: the lid", "It has pros: the lid"),
        ("Pros: The lidCons: The cord", "Pros: The lidCons: The cord"),
        (
            'All I got was "This is an automated message"',
            'All I got was "This is an automated message"',
        ),
        ("\x1b[31mGood\x1b[0m\x00 cafe\u0301\u202e 👨\u200d🎨", "Good café 👨\u200d🎨"),
    ],
)
def test_cleaning(read, cell, text):
    assert read([{"text": cell}])[1][0].text == text


@pytest.mark.parametrize(
    ("title", "kept"),
    [
        ("Five Stars", ""),
        ("the strap broke", ""),
        ("The strap broke on the sec...", ""),
        ("... second day of our holiday ...", ""),
        (LONG, ""),
        ("1.0 out of 5 stars Flimsy", "Flimsy\n"),
        ("Five stars for looks only", "Five stars for looks only\n"),
    ],
)
def test_titles(read, title, kept):
    assert read([{"title": title, "text": LONG}])[1][0].text == kept + LONG


def test_nothing_to_read(read):
    texts = ["", "  ", None, "<br>", "nothing", "N/A", "-", "The media could not be loaded."]
    texts += ["[]", "The host canceled this reservation. This is an automated posting."]
    texts += ["The user didn't write a review, and has left just a rating."]
    rows = [{"text": text} for text in texts] + [{}, {"text": "", "title": "Too loud"}]
    reviews, found = read(rows)
    assert (reviews.skipped, [review.text for review in found]) == ({"empty": 12}, ["Too loud"])


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        *[
            (filler, None)
            for filler in (
                *("No Negative", "nothing", "Nothing really!", "None", "n a", "No complaints"),
                *("Really nothing bad to say about our stay", "I can t think of anything"),
                *("Nothing, all was perfect", "There was nothing I didn't like", "All good"),
            )
        ],
        *[(filler, None) for filler in ("Nope", "nothing to add", "Nothing, we will be back")],
        *[(filler, None) for filler in ("Cons: None", "None at this time", "No suggestions")],
        *[(filler, None) for filler in ("Nothing comes to mind", "Haven't found any yet", "idk")],
        *[(filler, None) for filler in ("Nothing I would change", "No real drawbacks so far")],
        *[(complaint, complaint) for complaint in ("Couldn't find the place", "no app")],
        *[
            (complaint, complaint)
            for complaint in (
                *("Nothing worked", "No hot water", "Not good", "Everything", "Not worth it"),
                *("I didn't like anything", "Not all good", "Nothing to do here", "It was bad"),
            )
        ],
    ],
)
def test_fillers_are_never_complaints(read, answer, complaint):
    rows = [{"pros": "The view", "cons": cons} for cons in (answer, "Thin walls", "Cold eggs")]
    review = read(rows)[1][0]
    sides = {part.side: review.text[part.start : part.end] for part in review.parts}
    assert (sides[1], sides.get(-1)) == ("The view", complaint)


@pytest.mark.parametrize(
    ("text", "english"),
    [
        *[(text, True) for text in ("ok", "Meh", "Gud prodct", "Worth every penny", "👍", "5/5")],
        *[(text, True) for text in ("Unique design", "Superb earphones", "Auto disconnect")],
        ("Ok kinda product", True),
        ("La Quinta de Oro has a nice pool", True),
        ("La batería dura muy poco y el sonido es malo", False),
        ("Le son est très bon", False),
        ("Der Akku hält leider nicht lange", False),
        ("Звук отличный", False),
        ("音質はとても良いです", False),
    ],
)
def test_other_languages_are_counted_and_skipped(read, text, english):
    assert read([text])[0].skipped == ({} if english else {"language": 1})


@pytest.mark.parametrize(
    ("language", "text"),
    [("hi", "यह बहुत अच्छा है और मुझे पसंद आया"), ("th", "สินค้าดีมาก ส่งเร็ว"), ("zh", "质量很好，物流很快")],
)
def test_scripts_with_marks_or_without_spaces(read, language, text):
    assert len(read([text], languages=(language,))[1]) == 1
    assert read([text], languages=("en", "es"))[0].skipped == {"language": 1}


def test_a_multilingual_pipeline_covers_its_languages(read):
    texts = [
        "Gela oso garbia zen eta langileak atseginak izan ziren",
        "Das Zimmer war sauber und das Personal sehr freundlich",
    ]
    assert [review.row for review in read(texts, languages=("eu", "en"))[1]] == [1]
    assert len(read(texts, languages=None)[1]) == 2


@settings(derandomize=True, deadline=None, max_examples=30)
@given(
    st.lists(st.tuples(st.sampled_from("AB"), st.sampled_from([LONG, LONG.upper(), "Great", ""])))
)
def test_long_texts_count_once_a_product_and_short_ones_always(read, rows):
    reviews, found = read([{"product": product, "text": text} for product, text in rows])
    long = {product for product, text in rows if len(text) > 5}
    assert len(found) == len(long) + sum(text == "Great" for _, text in rows)
    assert reviews.rows == len(rows) == len(found) + reviews.skipped.total()


def test_the_first_of_two_distant_duplicates_is_kept(read):
    rows = [{"title": "Bad", "text": LONG}, *[{"text": "Fine"}] * 2500, {"text": LONG}]
    reviews, found = read(rows)
    assert (found[0].row, found[-1].row, reviews.skipped) == (1, 2501, {"duplicate": 1})
