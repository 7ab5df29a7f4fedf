import json

import pytest

from .samples import BODIES, PHRASES, SENTENCES, as_csv, table


@pytest.mark.parametrize(
    ("question", "side"),
    [
        *[
            (question, 1)
            for question in (
                *("What did you like most?", "What do you like best about Acme?", "What went well"),
                *("What did you enjoy about the course?", "What was the highlight of your trip?"),
                *("What are we doing well?", "What is your favourite part?", "what_did_you_like"),
                *("Strengths", "Q3. What did we do well?", "Which part did you find most useful?"),
                *("What's working well?", "What should we keep doing?", "What do you value most?"),
            )
        ],
        *[
            (question, -1)
            for question in (
                *("What could we improve?", "How can we do better?", "What did you like least?"),
                *("What would you like us to improve?", "What didn’t you enjoy?", "Suggestions"),
                *("If you could change one thing, what would it be?", "Areas for improvement"),
                *(
                    "What would you like to see next time?",
                    "What did not go well?",
                    "WhatToImprove",
                ),
                *("Was anything missing or disappointing?", "What do you dislike about Acme?"),
                *("What was your least favourite part?", "What could have been better?"),
                *("Is there anything you did not like?", "What should we do differently?"),
                *("What would make you give us a higher score?", "Even better if"),
                *("Where did we fall short?", "What is your biggest challenge?", "I would like…"),
                *("What would make your stay more enjoyable?", "What should we do less of?"),
                *("What can we do to earn a 10?", "What is not working well?"),
            )
        ],
        *[
            (question, 0)
            for question in (
                *("Anything else?", "Is there anything you would like to add?", "Why?"),
                *("I would like to tell you", "Any other comments or suggestions?"),
                *("What did you like or dislike?", "How did you like your stay? Tell us"),
                "What problems is Acme solving and how is that benefiting you?",
                *("Any feedback on our email support?", "Why did you give this score?"),
                "Additional comments",
            )
        ],
    ],
)
def test_every_open_question_is_read_with_its_side(read, question, side):
    reviews, found = read(table({"Tell us about your visit": BODIES, question: PHRASES[1:2]}))
    assert {(part.column, part.side) for part in found[0].parts} == {
        ("Tell us about your visit", 0),
        (question, side),
    }
    assert reviews.warnings() == []


@pytest.mark.parametrize(
    ("question", "answers"),
    [
        ("I would like to be contacted", ["Yes", "No"]),
        ("I would like to receive offers", ["Yes please", "No thanks"]),
        ("Did you like the food?", ["Yes, very much", "No", "Not sure"]),
        ("How did you hear about us?", ["A friend told me about you", "Search engine"]),
        ("What was the reason for your visit?", ["Business", "Visiting friends and family"]),
        ("How often do you visit?", ["Once a week", "Less than once a month"]),
        ("The staff did their best to help me", ["Strongly agree", "Neither agree nor disagree"]),
        ("Please share your name", [f"Ada {letter} Quill" for letter in "ABCDEFGHIJKLMNOPQRST"]),
        ("What is the best way to reach you?", ["ada@example.org", "bo@example.org"]),
        ("How many nights did you stay?", [5, 4, 5, 3]),
        ("Which talk did you attend?", ["How to get the most from your data"]),
        ("Q7", ["Once a week", "Never"]),
    ],
)
def test_closed_and_personal_questions_take_no_role(read, question, answers):
    reviews, _ = read(table({question: answers, "Any comments?": BODIES}))
    assert reviews.describe()[0] == "text = Any comments?; no title, rating, product, date"
    assert len(reviews.warnings()) == question.startswith("Which")  # in doubt, it is named


@pytest.mark.parametrize(
    ("question", "answers", "stars"),
    [
        ("How satisfied are you? (1 = not at all, 7 = extremely)", [6, 1], [4.29, 1]),
        ("How satisfied are you with the course?", [7, 1, 5, 6], [5, 1]),
        ("On a scale of 0-10, how likely are you to recommend us?", [4, 0], [2, 1]),
        (
            "How likely are you to recommend us?",
            ["10 - Extremely likely", "0 - Not at all"],
            [5, 1],
        ),
        ("How satisfied were you?", ["Very satisfied", "Neutral", "Dissatisfied"], [5, 3]),
        ("Rate the talk (1 = excellent, 5 = poor)", [1, 4], [5, 2]),
        ("Would you recommend us?", ["Yes", "No"], [5, 1]),
        ("Likelihood to Recommend", [10, 0, 8], [5, 1]),
        ("NPS", [10, 0, 8], [5, 1]),
        ("Q1", [10, 0, 8], [5, 1]),
        ("Rating (out of 10)", [4, 2], [2, 1]),
    ],
)
def test_a_surveys_scale_is_a_rating(read, question, answers, stars):
    reviews, found = read(table({"How old are you?": [31, 45], question: answers, "Why?": BODIES}))
    assert ([review.stars for review in found[:2]], reviews.warnings()) == (stars, [])


def test_of_several_scales_the_overall_one_is_taken_or_the_choice_is_spoken(read):
    facets = {"How would you rate the food?": [1, 2], "How would you rate the room?": [3, 4]}
    assert "--rating" in read(table(facets | {"Why?": BODIES}))[0].warnings()[0]
    reviews, found = read(table(facets | {"Overall, how was it?": [5], "Why?": BODIES}))
    assert (found[0].stars, reviews.warnings()) == (5, [])


RATE, WHY = "How likely are you to recommend us?", "Please tell us why."
IDS = [json.dumps({"ImportId": f"QID{n}"}) for n in range(3)]
HEADERS = {
    "ids": [["StartDate", "Q1", "Q2"], ["Start Date", RATE, WHY], IDS],
    "codes": [["V8", "Q1", "Q2"], ["StartDate", RATE, WHY]],
    "names": [["date", "nps", "reason"], ["Date of visit", RATE, WHY]],
    "kinds": [["Start Date", RATE, WHY], ["", "Response", "Open-Ended Response"]],
    "numbered": [["#", RATE, WHY]],
    "titled": [["Spring survey"], [], ["Date", RATE, WHY], [], ["", "", "Open-Ended Response"]],
}


@pytest.mark.parametrize("name", HEADERS)
def test_further_header_rows_are_not_answers(read, name):
    rows = [["2024-03-09", score, body] for score, body in zip((10, 0, 8), BODIES, strict=False)]
    reviews, found = read(as_csv(*HEADERS[name], *rows))
    assert [(r.text, r.stars) for r in found] == list(zip(BODIES, (5, 1, 4), strict=False))
    assert (found[0].parts[0].column, reviews.rows, reviews.warnings()) == (WHY, 3, [])


def test_a_sparse_header_over_a_matrix_of_questions(read):
    upper = ["Respondent ID", "Please rate us", "", "", "What do you think?", ""]
    lower = ["", "Food", "Service", "Overall", "What I liked", "What to improve"]
    reviews, found = read(as_csv(upper, lower, *[[n, 1, 2, 5, *PHRASES[:2]] for n in range(3)]))
    assert (reviews.rows, found[0].stars) == (3, 5)
    assert [part.side for part in found[0].parts] == [1, -1]


def test_a_question_is_still_known_by_its_code(read):
    content = as_csv(*HEADERS["ids"], ["2024-03-09", 8, BODIES[0]])
    assert read(content, text="q2", rating="Q1")[1][0].text == BODIES[0]


@pytest.mark.parametrize("first", [["unrated", "Why so loud?"], ["No rating", "Comment"]])
def test_an_odd_first_record_is_no_header(read, first):
    assert read(as_csv(["rating", "review"], first, [4, BODIES[0]], [2, BODIES[1]]))[0].rows == 3


def test_a_forms_other_boxes_are_read_and_its_details_are_not(read):
    columns = {
        "Used For": ["Used the software for: 2+ years", "Used the software for: 6-12 months"],
        "Overall": [f"Overall: {sentence}" for sentence in SENTENCES],
        "Cons": ["Cons: None that I can think of", "Cons: Nothing, except the lid"],
        "Pros": ["Pros: The spout"],
        "advice_to_management": ["Listen to your staff", ""],
        "Vendor Response": ["We will pass this on to the team."],
        "Anything else?": ["No thanks", "", "", "The box came with a dent in it"],
    }
    reviews, [first, second, *_] = read(table(columns))
    assert first.text == f"{SENTENCES[0]}\nThe spout\nListen to your staff"
    assert second.text == f"{SENTENCES[1]}\nThe spout\nexcept the lid"
    assert ([part.side for part in second.parts], reviews.warnings()) == ([0, 1, -1], [])


@pytest.mark.parametrize("other", ["notes", "What happened next?"])
def test_prose_that_is_not_read_is_named_with_its_flag(read, other):
    rows = table({"review": BODIES, other: SENTENCES})
    [warning] = read(rows, **({"text": "review"} if "?" in other else {}))[0].warnings()
    assert f'--text "review" --text "{other}"' in warning
    assert read(rows, text=["review", other])[0].warnings() == []


def test_a_name_that_a_shell_would_expand_is_given_by_its_number(read):
    [warning] = read(table({"review": BODIES, "$(notes)": SENTENCES}))[0].warnings()
    assert warning.endswith('--text "review" --text 2')


@pytest.mark.parametrize(
    "answer",
    [
        "Keep it up",
        "No suggestions very nice",
        "Nothing as such, it was fun",
        "All the talks were fine",
    ],
)
def test_contentment_under_a_question_for_suggestions_takes_no_side(read, answer):
    [review] = read([{"Any suggestions?": answer}])[1]
    assert [part.side for part in review.parts] == [0]
    assert not review.text.startswith("No")
