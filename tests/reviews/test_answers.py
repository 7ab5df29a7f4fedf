"""What a review carries beside its text, and what a clause means in its column."""

import numpy as np
import pytest

from spacy_oposum import OposumError
from spacy_oposum.analysis.scoring import load_scorer
from spacy_oposum.pipeline.answers import with_parts
from spacy_oposum.summary.records import SENTIMENTS

ROWS = [
    {"title": "Not so", "review": "bad for the price and", "cons": "the battery", "plan": "Pro"},
    {"title": "", "review": "The bass is deep.", "cons": "", "plan": None},
]


@pytest.fixture(scope="module")
def scorer():
    return load_scorer(None, "cpu")


def test_kept_columns_come_as_text_in_the_order_given(read):
    reviews, found = read(ROWS, keep=["PLAN", "1"])
    assert reviews.kept_columns == ["plan", "title"]
    assert [review.kept for review in found] == [("Pro", "Not so"), ("", "")]
    with pytest.raises(OposumError, match="no column 'tier' for --keep.*'plan'"):
        read(ROWS, keep="tier")


def test_each_clause_names_the_one_column_it_came_from(read, scorer):
    [review, _] = read(ROWS)[1]
    said = {}
    for opinion in scorer.scored([review])[0].opinions:
        said.setdefault(opinion.source, []).append(review.text[opinion.start : opinion.end])
    assert {column: " ".join(clauses).strip() for column, clauses in said.items()} == {
        column: ROWS[0][column] for column in ("title", "review", "cons")
    }


def test_labels_within_a_review_give_its_lines_their_sides(read):
    [review] = read(["I use it daily. Pros: fast Cons:\n- loud\n- heavy\nMy son has one too."])[1]
    assert [(review.text[part.start : part.end], part.side) for part in review.parts] == [
        ("I use it daily.", 0),
        ("fast", 1),
        ("- loud\n- heavy", -1),
        ("My son has one too.", 0),
    ]


@pytest.mark.parametrize(
    ("column", "answer", "polarities", "asks", "signs"),
    [
        ("cons", "You have to export each job one at a time to get it out", [0.3, 0], 0, "--"),
        ("cons", "The staff were lovely", [0.9, 0.5], 0, "++"),
        ("cons", "A great screen for the steep price", [0.1, 0.8], 0, "-+"),
        ("cons", "It would be great to have a kettle", [0.9, 0.9], 0, "--"),
        ("cons", "A dark mode is a lovely idea", [0.9, 0.9], 1, "--"),
        ("cons", "I would recommend it anyway", [0.9, 0.9], 0, "++"),
        ("What could we improve?", "Friendly staff", [0.9, 0.9], 0, "--"),
        ("What could we improve?", "The staff are friendly", [0.9, 0.9], 0, "++"),
        ("pros", "The view from the terrace over the bay at sunset", [0, -0.2], 0, "++"),
        ("pros", "The bed was awful", [-0.9, -0.9], 0, "--"),
    ],
)
def test_an_answer_takes_its_columns_side_unless_it_plainly_says_otherwise(
    read, scorer, column, answer, polarities, asks, signs
):
    [review] = read([{column: answer}])[1]
    doc = with_parts(scorer.nlp.make_doc(review.text), review.parts)
    doc.spans["edus"] = [doc[:]]
    answers = {
        "mate_aspects": {
            "aspect_polarity": polarities[1],
            "logits": -np.arange(len(scorer.labels)),
        },
        "milnet_polarity": {"polarity": polarities[0], "request": asks},
        "opinion_summarizer": {},
    }
    for name, given in answers.items():  # in the place of the models' own
        prediction = (pipe := scorer.nlp.get_pipe(name)).predict([doc])
        for output, value in given.items():
            prediction.outputs[output] = np.full_like(prediction.outputs[output], value)
        pipe.set_annotations([doc], prediction)
    [span], [found] = doc.spans["edus"], scorer.summarizer.opinions(doc)
    assert (span._.polarity, span._.sentiment) == (found.polarity, found.sentiment)
    assert span._.sentiments == dict(found.signs())
    expected = [1 if sign == "+" else -1 for sign in signs]
    assert [found.sentiment, found.sentiments[0]] == [SENTIMENTS[sign] for sign in expected]
    assert [p > 0 for p in (found.polarity, found.polarities[0])] == [sign > 0 for sign in expected]


@pytest.mark.parametrize("mark", [":-", " :", " -", " –"])
def test_a_label_may_end_in_a_dash(read, mark):
    [review] = read([f"Pros{mark} fast\nCons{mark} none"])[1]
    assert (review.text, [part.side for part in review.parts]) == ("fast", [1])


def test_a_repeated_title_is_the_product_though_a_name_holds_praise(read):
    games = ["Super Goat Racing", "Hollow Peak", "Salt Tides"]
    rows = [{"title": games[i % 3], "review": f"It crashed {i} times today."} for i in range(30)]
    assert {review.product for review in read(rows)[1]} == set(games)
