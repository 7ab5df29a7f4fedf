import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_oposum import OposumError

ADJECTIVES = ["great", "superb", "rich", "clear", "lovely", "excellent"]


def counts(summary):
    return {a.aspect: (a.positive, a.negative) for a in summary.aspects if a.mentions}


@pytest.fixture(scope="module")
def docs(nlp, texts):
    return list(nlp.pipe(texts))


@given(budget=st.integers(0, 150), size=st.integers(0, 40))
def test_quotes_are_verbatim_distinct_and_within_budget(summarizer, docs, budget, size):
    summary = summarizer.summarize(iter(docs[:size]), max_words=budget)
    assert len(summary.text.split()) <= budget
    assert len(set(summary.text.splitlines())) == len(summary.quotes)
    for quote in summary.quotes + [q for a in summary.aspects for q in a.pros + a.cons]:
        assert docs[quote.review].text[quote.start : quote.end] == quote.text
    for aspect in summary.aspects:
        for sentiment, quotes in (("positive", aspect.pros), ("negative", aspect.cons)):
            reviews = sum(
                any(
                    s._.sentiments.get(aspect.aspect) == sentiment
                    and not (s._.request and sentiment == "positive")
                    for s in group
                )
                for group in (doc.spans["edus"] for doc in docs[:size])
            )
            assert getattr(aspect, sentiment) == reviews
            assert bool(quotes) == bool(reviews)
            assert all(quote.sentiment == sentiment for quote in quotes)


def test_one_review_gives_one_con_and_no_pro(nlp, summarizer):
    summary = summarizer.summarize([nlp("The zip is awful.")])
    assert summary.text == "The zip is awful."
    assert counts(summary) == {"build": (0, 1)}


def test_counts_are_of_reviews_and_of_every_aspect_in_a_clause(nlp, summarizer):
    texts = [
        "Great sound. Lovely bass. The sound is superb.",
        "The bass and the battery are excellent.",
    ]
    assert counts(summarizer.summarize(nlp.pipe(texts))) == {"sound": (2, 0), "battery": (1, 0)}


def test_a_repeat_is_dropped_but_a_disagreement_is_not(nlp, summarizer):
    texts = ["The bass is great.", "The bass is really great.", "The bass is terrible."]
    quotes = summarizer.summarize(nlp.pipe(texts)).quotes
    assert sorted(quote.sentiment for quote in quotes) == ["negative", "positive"]


def test_what_is_said_most_often_comes_first(nlp, summarizer):
    texts = ["The battery is weak."] * 150 + [f"The sound is {a}." for a in ADJECTIVES]
    assert summarizer.summarize(nlp.pipe(texts)).quotes[0].aspects == ("battery",)


@pytest.mark.parametrize(
    ("text", "quote"),
    [
        ("I got it in May, but the battery is awful, sadly.", "the battery is awful"),
        ("It has a strap that broke in a week.", "It has a strap that broke in a week."),
        ("I love how the bass sounds.", "I love how the bass sounds."),
    ],
)
def test_a_quote_makes_sense_alone(nlp, summarizer, text, quote):
    assert summarizer.summarize([nlp(text)]).quotes[0].text.startswith(quote)


def test_a_stream_of_docs_has_points(nlp, summarizer):
    texts = [f"The battery is {a}." for a in ("awful", "terrible", "horrible", "useless")]
    texts += [f"The bass is {adjective}." for adjective in ("great", "superb", "excellent")]
    points = summarizer.summarize(nlp.pipe([*texts, *["I love it."] * 5])).points
    assert [(p.kind, p.aspects, p.reviews) for p in points] == [
        ("complaint", ("battery",), 4),
        ("praise", ("sound",), 3),
    ]
    assert f"{points[0].label}." in texts


def test_rank_rises_with_agreement(nlp, summarizer):
    others = [f"The sound is {adjective}." for adjective in ADJECTIVES]
    docs = list(nlp.pipe(["The sound is good.", "", *others]))
    ranks = summarizer.rank(docs)
    assert len(ranks) == 7
    assert (
        ranks[0]
        > summarizer.rank(docs[:1])[0]
        == pytest.approx(docs[0].spans["edus"][0]._.salience)
    )
    assert summarizer.rank([]) == []


def test_equation_12_is_selectable(build):
    nlp = build()
    config = {"model": {"@architectures": "spacy_oposum.PolarMargin.v1"}}
    nlp.replace_pipe("opinion_summarizer", "opinion_summarizer", config=config)
    for span in nlp("The bass is awful. I love it.").spans["edus"]:
        scores = span._.aspect_scores
        expected = abs(span._.polarity) * (max(scores.values()) - scores["general"])
        assert span._.salience == pytest.approx(expected, abs=1e-6)


def test_docs_that_cannot_be_summarized_say_why(build, nlp, summarizer):
    changed = nlp("Great bass. Poor fit.")
    changed.spans["edus"].append(changed[:2])
    for docs, advice in [
        (["Great bass."], "nlp.pipe"),
        ([nlp.make_doc("Great bass.")], "needs the values"),
        ([changed], "has changed"),
        ([nlp("Great bass."), build("hotels")("Nice room.")], "different aspects"),
    ]:
        with pytest.raises(OposumError, match=advice):
            summarizer.summarize(docs)
