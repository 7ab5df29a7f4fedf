"""Each kind of text in cases.yml is read rightly often enough. No one sentence decides."""

from pathlib import Path

import pytest
import yaml

KINDS = yaml.safe_load(Path(__file__).with_name("cases.yml").read_text("utf-8"))
SIGNS = {"positive": "+", "negative": "-"}
OVERALL_FLOOR = 0.87  # the bundled weights pass 0.91


def reading(doc):
    said = set()
    for span in doc.spans["edus"]:
        signs = span._.sentiments if span._.aspects else {"general": span._.sentiment}
        said |= {aspect + SIGNS[sign] for aspect, sign in signs.items() if sign in SIGNS}
        said |= {"request"} if span._.request else set()
    return said


def is_right(said, expected, allowed):
    choices = [set(each.split("/")) for each in expected.split()]
    repeats = {f"general{sign}" for sign in "+-" if sign in expected}
    return all(said & each for each in choices) and said <= repeats.union(allowed, *choices)


def results_of(nlp, kind):
    """Each line's text, what it was read as, and whether that is right."""
    texts, labels = zip(*(line.split(" =>") for line in kind["lines"].splitlines()), strict=True)
    allowed = kind.get("allowed", "").split()
    return [
        (text, said, is_right(said, expected, allowed))
        for text, said, expected in zip(texts, map(reading, nlp.pipe(texts)), labels, strict=True)
    ]


@pytest.fixture(scope="module")
def cases(nlp, build):
    return {
        name: results_of(build(kind["seeds"]) if "seeds" in kind else nlp, kind)
        for name, kind in KINDS.items()
    }


@pytest.mark.parametrize("name", KINDS)
def test_a_kind_is_above_its_floor(cases, name):
    misread = [(text, said) for text, said, right in cases[name] if not right]
    assert 1 - len(misread) / len(cases[name]) >= KINDS[name]["floor"], misread


def test_all_kinds_together_are_above_a_higher_one(cases):
    rights = [right for each in cases.values() for *_, right in each]
    assert sum(rights) / len(rights) >= OVERALL_FLOOR


def test_the_end_of_a_long_text_is_read_as_that_of_a_short_one(nlp):
    filler, same = "I took it to work. ", 0
    endings = [line.split(" =>")[0] for line in KINDS["a related word"]["lines"].splitlines()]
    for ending in endings:
        short, long = (nlp(filler * times + ending).spans["edus"][-1] for times in (3, 400))
        assert long.start_char == 400 * len(filler)
        same += long._.sentiments == short._.sentiments != {}
    assert same >= len(endings) - 1


def test_the_rating_follows_the_text(nlp):
    happy = ["Fantastic! I love them.", "Best purchase this year.", "Superb, would buy again."]
    unhappy = ["Awful. It broke in a day.", "A waste of money.", "Dreadful, I sent it back."]
    high, low = ([doc._.rating for doc in nlp.pipe(texts)] for texts in (happy, unhappy))
    assert sum(high) / len(high) > 4 and sum(low) / len(low) < 2
