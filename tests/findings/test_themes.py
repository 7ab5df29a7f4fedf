import pickle

from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_oposum.findings import themes
from spacy_oposum.findings.themes import UnassignedSample
from spacy_oposum.summary.records import Opinion, Source


def sample_of(numbered_texts, sentiment="negative", aspects=()):
    sample = UnassignedSample()
    for number, text in numbered_texts:
        sample.add(Source(number, text), [Opinion(0, len(text), aspects, -1, sentiment, 0.5)])
    return sample


def test_themes_are_nouns_and_not_the_product_or_a_verdict():
    texts = [
        *["The app keeps logging me out", "I hate the apps", "The app crashed"] * 3,
        *["The strap frayed", "The strap is too short"] * 2,
        *["This speaker is terrible", "The terrible speaker is very loud"] * 12,
        "The zip is awful",
    ]
    found = sample_of(enumerate(texts)).themes()
    assert found.sampled == len(texts)
    assert [(t.name, t.positive, t.negative) for t in found.commonest] == [
        ("app", 0, 9),
        ("strap", 0, 4),
    ]
    assert set(found.commonest[1].examples) == {"The strap frayed", "The strap is too short"}


def test_the_function_words_of_other_languages_are_no_themes():
    texts = ["L'habitació no és gens còmoda", "El wifi no va gaire bé", "The app crashed"] * 4
    found = sample_of(enumerate(texts)).themes(all_english=False)
    assert [theme.name for theme in found.commonest] == ["app"]


def test_facts_and_assigned_opinions_are_no_themes():
    texts = list(enumerate(["The app crashed"] * 5))
    assert sample_of(texts, sentiment="neutral").themes() == (0, ())
    assert sample_of(texts, aspects=("software",)).themes() == (0, ())


@settings(derandomize=True, deadline=None, max_examples=5)
@given(st.randoms(use_true_random=True), st.integers(1, 5))
def test_the_sample_is_bounded_and_the_same_however_reviews_are_split(random, parts):
    nouns = ("app", "strap", "lid")
    texts = [(n, f"The {nouns[n % 3]} failed on day {n}") for n in range(5 * themes.SAMPLE_SIZE)]
    whole = sample_of(texts).themes()
    random.shuffle(texts)
    merged = UnassignedSample()
    for part in range(parts):
        merged.merge(pickle.loads(pickle.dumps(sample_of(texts[part::parts]))))
    assert merged.themes() == whole
    assert whole.sampled == themes.SAMPLE_SIZE
    assert all(0.3 < theme.negative / whole.sampled < 0.37 for theme in whole.commonest)
