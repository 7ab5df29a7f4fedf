import csv
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

import spacy_oposum.cli.suggest
import spacy_oposum.cli.summarize
from spacy_oposum.analysis.aspects import choose_aspects, read_vocabulary
from spacy_oposum.errors import OposumError
from spacy_oposum.evaluation.proposals import commonest_gold, matching_proposals
from spacy_oposum.findings.proposals import propose_aspects
from spacy_oposum.reviews.collection import open_reviews
from spacy_oposum.seeds import load_seeds

SAMPLE = Path(__file__).parents[2] / "assets" / "sample_reviews.csv"
APP_COMPLAINTS = [
    "The app keeps logging me out",
    "This app is useless",
    "The app forgets my password",
    "I hate the app",
    "The app crashes whenever I open it",
] * 6


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    app = spacy_oposum.cli.app
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def export(texts):
    with open("reviews.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([["text"], *([text] for text in texts)])
    return "reviews.csv"


def chosen(texts):
    with open_reviews(texts) as reviews:
        return choose_aspects(reviews)


def judged(nouns, product=None):
    verdicts = ("I loved the {}.", "I hated the {}.", "What spoils it is the {}.")
    opening = f"This {product} is fine. " if product else ""
    return [f"{opening}{v.format(n)} Visit {i}." for n in nouns for v in verdicts for i in range(4)]


def test_suggest_writes_the_aspects_that_summarize_chooses():
    run("suggest", SAMPLE)
    run("summarize", SAMPLE, "--output", "chosen")
    run("summarize", SAMPLE, "--aspects", "aspects.yml", "--output", "given")
    assert Path("chosen/opinions.csv").read_bytes() == Path("given/opinions.csv").read_bytes()


def test_suggest_writes_a_short_file_that_summarize_takes():
    printed = run("suggest", SAMPLE, "--count", 8).stdout
    assert printed == Path("aspects.yml").read_text(encoding="utf-8")
    assert len(printed.splitlines()) < 50
    assert printed.count('# "') >= 8
    seeds = load_seeds("aspects.yml")
    assert len(seeds) == 8
    assert {"sound", "battery", "price"} <= seeds.keys()
    assert "charge" in seeds["battery"]
    run("summarize", SAMPLE, "--aspects", "aspects.yml")
    product = json.loads(Path("out/summaries.json").read_bytes())["products"][0]
    assert {aspect["aspect"] for aspect in product["aspects"]} == seeds.keys()


def test_a_missing_aspect_is_shown_and_suggested():
    reviews = export([*APP_COMPLAINTS, *["The bass is lovely", "The battery is poor"] * 5])
    Path("seeds.yml").write_text("sound: [sound, bass]\nbattery: [battery, charge]\n")
    printed = run("summarize", reviews, "--aspects", "seeds.yml").stdout
    assert "fit none of the aspects" in printed
    assert "Their commonest themes: app" in printed
    assert '<th scope="row">app</th>' in Path("out/report.html").read_text(encoding="utf-8")


def test_suggest_replaces_neither_an_edited_file_nor_the_reviews():
    Path("aspects.yml").write_text("mine: [edited]")
    with pytest.raises(OposumError, match="--output"):
        run("suggest", SAMPLE)
    with pytest.raises(OposumError, match="is an input"):
        run("suggest", export(APP_COMPLAINTS), "--output", "reviews.csv")
    assert Path("aspects.yml").read_text() == "mine: [edited]"
    run("suggest", "reviews.csv", "--output", "other.yml")
    assert "app" in load_seeds("other.yml")


def test_suggest_says_when_there_is_too_little_to_go_on():
    with pytest.raises(OposumError, match="more reviews"):
        run("suggest", export(["The zip is awful."]))
    assert not Path("aspects.yml").exists()


WORDS = ["the", "no", "general", "app", "is", "awful", "lid", "null", ".", "\n", "😡", "naïve"]


@settings(derandomize=True, deadline=None, max_examples=12)
@given(st.lists(st.lists(st.sampled_from(WORDS), min_size=6).map(" ".join), max_size=12))
def test_proposals_are_valid_seeds_from_the_reviews_own_words(texts):
    with open_reviews([*texts, "the lid"], languages=None) as reviews:
        proposals = propose_aspects(read_vocabulary(reviews), 2)
    seeds = [seed for proposal in proposals for seed in proposal.seeds]
    assert len(proposals) <= 2
    assert len(seeds) == len(set(seeds))
    assert set(seeds) <= {"lid", *" ".join(texts).split()} - {"general"}


@pytest.mark.parametrize(
    ("preset", "texts"),
    [
        ("bluetooth", [row["text"] for row in csv.DictReader(SAMPLE.read_text().splitlines())]),
        ("hotels", ["The room was spotless.", "Rude staff at reception.", "Cold breakfast."] * 9),
        ("restaurants", ["The waiter was slow.", "Tasty food, tiny portions.", "Dull menu."] * 9),
        ("apps", APP_COMPLAINTS),
        ("products", ["The zip is awful."]),
        ("products", ["😡"]),
        ("clothing", judged(["fit", "fabric", "colour", "price", "stitching"], "dress")),
    ],
)
def test_a_fitting_preset_is_chosen_and_named(preset, texts):
    choice = chosen(texts)
    assert choice.seeds.items() >= load_seeds(preset).items()
    assert f"preset {preset}" in choice.reason


@pytest.mark.parametrize(
    ("product", "nouns"),
    [
        (None, ["plumber", "invoice", "boiler", "apprentice", "van", "radiator"]),
        (
            "lounge",
            ["food", "drinks", "staff", "seating", "showers", "wifi", "terminal", "sockets"],
        ),
    ],
)
def test_aspects_are_proposed_where_no_preset_fits(product, nouns):
    choice = chosen(judged(nouns, product))
    assert {seed for seeds in choice.seeds.values() for seed in seeds} >= set(nouns)
    assert "proposed" in choice.reason


def test_what_a_preset_misses_is_added():
    choice = chosen(judged(["room", "staff", "breakfast", "location", "price", "casino"], "hotel"))
    assert choice.seeds.keys() - load_seeds("hotels").keys() == {"casino"}
    assert "preset hotels" in choice.reason


def test_proposals_map_to_their_commonest_gold_aspect():
    predicted = ["bass", "bass", "bass", "shop", "general"]
    gold = [["Sound"], ["Price", "Sound"], ["general"], ["general"], ["Price"]]
    assert commonest_gold(predicted, gold) == {"bass": "Sound", "shop": "general"}


def test_a_proposal_matches_the_aspect_whose_heaviest_seed_it_holds():
    reference = {"rooms": {"bed": 0.1, "room": 0.3}, "cleanliness": {"clean": 0.5, "dirty": 0.1}}
    proposed = load_seeds({"suite": ["rooms", "suite"], "mud": ["dirty", "bed"]})
    assert matching_proposals(proposed, reference) == {"rooms": ["suite"], "cleanliness": []}
