import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_oposum import OposumError
from spacy_oposum.seeds import load_seeds, write_seeds

PRESETS = "products hotels restaurants apps bags_and_cases bluetooth boots keyboards tv vacuums"
names = st.text(min_size=1, max_size=12).filter(lambda n: n.strip() and n.lower() != "general")


def doubled_alias(n):
    return f"{n + 1}: &{n + 1} [*{n}, *{n}]\n".encode()


@pytest.fixture(scope="module")
def aspects():
    return spacy.blank("en").add_pipe("mate_aspects")


def test_without_seeds_the_product_preset_applies():
    nlp = spacy.blank("en")
    nlp.add_pipe("mate_aspects")
    assert nlp("It is far too expensive.").spans["edus"][0]._.aspect == "price"


def test_a_list_of_aspects_is_its_own_seeds():
    nlp = spacy.blank("en")
    pipe = nlp.add_pipe("mate_aspects", config={"seeds": ["sound", "battery_life", "general"]})
    assert pipe.seeds == {"sound": {"sound": 1}, "battery_life": {"battery life": 1}}


@pytest.mark.parametrize("name", ["format", "aspects", "points"])
def test_an_aspect_may_be_named_as_a_key_of_the_file(name):
    assert load_seeds({name: ["x"]}) == load_seeds({name: {"x": 1}}) == {name: {"x": 1}}


@pytest.mark.parametrize("preset", PRESETS.split())
def test_presets(aspects, preset):
    aspects.set_seeds(preset)
    assert len(aspects.labels) >= 9
    assert aspects.labels[-1] == "general"


@pytest.mark.parametrize(
    ("seeds", "advice"),
    [
        ("hotel", "The presets are airlines"),
        ({}, "need an aspect"),
        ({"general": ["ok"]}, "need an aspect"),
        ([["sound"]], "mapping from aspect"),
        ({"sound": ["bass " * 120_000]}, "limit for a seed"),
        ({"sound": [f"{n} bass" * 99 for n in range(900)]}, "characters, the limit"),
        ({"sound": []}, "'sound' needs a list"),
        ({"sound": "bass"}, "'sound' needs a list"),
        ({"sound": [" "]}, "blank"),
        ({"sound": [3]}, "word or phrase"),
        ({"battery": ["电池"]}, "cannot read the seed"),
        ({"": ["bass"]}, "give it a name"),
        ({"sound": {"bass": -1}}, "weight above 0"),
        ({"sound": {"bass": "high"}}, "weight above 0"),
        ({f"a{i}": ["x"] for i in range(201)}, "limit is 200"),
    ],
)
def test_bad_seeds_say_what_to_do(seeds, advice):
    with pytest.raises(OposumError, match=advice):
        spacy.blank("en").add_pipe("mate_aspects", config={"seeds": seeds})


@pytest.mark.parametrize(
    "content",
    [
        b"format: 1\naspects:\n  no: [on, 3.10]\n",
        b"\xef\xbb\xbf\r\nno:\r\n  - on\r\n\r\n  - 3.10\r\n",
        b'{"no": ["on", "3.10"]}',
        b'{\n\t"no": {"on": 1, "3.10": 1.0}\n}',
        b"no:\n\t- on\n\t- 3.10",
        b"Aspects: {no: [on, 3.10]}\npoints: {slow: {kind: complaint, label: Slow}}",
    ],
)
def test_a_file_as_people_save_it(aspects, tmp_path, content):
    (tmp_path / "seeds").write_bytes(content)
    aspects.set_seeds(tmp_path / "seeds")
    assert aspects.seeds == {"no": {"on": 1, "3.10": 1}}


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (b"a: [x]\na: [y]", "again on line 2"),
        (b"a: [@x]", "put quotes"),
        (b"a: [caf\xe9]", "UTF-8"),
        (b"format: 2\naspects: {a: [x]}", "Upgrade"),
        (b"aspects: {a: [x]}\nb: [y]", "Indent 'b'"),
        (b"", "mapping from aspect"),
        (b"[" * 5000, "nest"),
        (b"points: {slow: {kind: complaint, label: Slow}}", "no seeds under 'aspects'"),
        (b"aspects: {a: [x]}\npoints: [y]", "Indent 'points'"),
        (b"0: &0 [x]\n" + b"".join(map(doubled_alias, range(30))), "aliases"),
    ],
)
def test_a_bad_file_is_named(aspects, tmp_path, content, advice):
    (tmp_path / "seeds.yml").write_bytes(content)
    with pytest.raises(OposumError, match=f"seeds.yml.*{advice}"):
        aspects.set_seeds(tmp_path / "seeds.yml")


weighted = st.dictionaries(names, st.sampled_from([1.0, 0.25, 1e-7]), min_size=1, max_size=4)


@given(st.dictionaries(names, weighted, min_size=1, max_size=4), st.text())
def test_written_seeds_read_back(tmp_path_factory, seeds, comment):
    path = tmp_path_factory.getbasetemp() / "written.yml"
    write_seeds(seeds, path, {aspect: [comment] for aspect in seeds})
    assert load_seeds(path) == seeds


def test_weights_decide_between_aspects(build):
    def reading(heavy, light):
        nlp = build({"a": {"cable": heavy, "price": light}, "b": {"cable": light, "price": heavy}})
        return nlp("The cable is long.").spans["edus"][0]._.aspect

    assert (reading(9, 1), reading(1, 9)) == ("a", "b")


@pytest.mark.parametrize("others", [0, 2, 29])
def test_general_holds_for_any_number_of_aspects(build, others):
    words = "pool wifi menu wine gym ink tyre oven sofa lens pump soap roof seat lock fuel paint \
        glue rope tent fan dial map shelf brake pedal blade foam strap".split()
    nlp = build({word: [word] for word in ["battery", *words[:others]]})
    doc = nlp("I am very happy with it. The battery lasts long. Would recommend.")
    assert [span._.aspect for span in doc.spans["edus"]] == ["general", "battery", "general"]
