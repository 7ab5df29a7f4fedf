import json
import tarfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.vocab import Vocab

from spacy_oposum.errors import OposumError
from spacy_oposum.training.opinions import read_opinions

KAF = """<?xml version='1.0' encoding='UTF-8'?>
<KAF xml:lang="ca">
 <text>
  <wf wid="w1" sent="1">Trobo</wf><wf wid="w2" sent="1">el</wf><wf wid="w3" sent="1">pati</wf>
  <wf wid="w4" sent="1">preciós</wf><wf wid="w5" sent="2">Sorollós</wf>
 </text>
 <terms>
  <term tid="t1" lemma="trobar" pos="VMIP1S0"><span><target id="w1"/></span></term>
  <term tid="t2" lemma="pati" pos="N"><span><target id="w2"/><target id="w3"/></span></term>
  <term tid="t3" lemma="preciós" pos="A"><span><target id="w4"/></span></term>
  <term tid="t4" lemma="sorollós" pos="A"><span><target id="w5"/></span></term>
 </terms>
 <opinions>
  <opinion oid="o1">
   <opinion_holder><span><target id="t1"/></span></opinion_holder>
   <opinion_target><span><target id="t2"/></span></opinion_target>
   <opinion_expression polarity="StrongPositive">
    <!-- a comment --><span><target id="t3"/><target id="t1"/></span>
   </opinion_expression>
  </opinion>
  <opinion oid="o2">
   <opinion_holder/><opinion_target/>
   <opinion_expression polarity="Negative"><span><target id="t4"/></span></opinion_expression>
  </opinion>
 </opinions>
</KAF>"""
NAF = (
    KAF.replace("KAF", "NAF").replace("wid=", "id=").replace("tid=", "id=").replace('"ca"', '"eu"')
)
OPINIONS = [
    ("Trobo", "el pati", "Trobo|preciós", "Positive", "Strong"),
    ("", "", "Sorollós", "Negative", "Standard"),
]
ENTITY = '<!DOCTYPE KAF [<!ENTITY a "aaaa">]><KAF><text><wf wid="w1">&a;</wf></text></KAF>'


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "kaf"
    folder.mkdir()
    (folder / "first.kaf").write_text(KAF, encoding="utf-8")
    (folder / "no extension").write_text(NAF, encoding="utf-8")
    (folder / ".DS_Store").write_bytes(b"\0")
    return folder


def test_kaf_keeps_overlapping_and_interrupted_spans(folder, rows):
    docs = read_opinions(folder, Vocab())
    assert list(docs) == ["first.kaf", "no extension"]
    for doc in docs.values():
        assert rows(doc) == OPINIONS
        assert [sentence.text for sentence in doc.sents] == ["Trobo el pati preciós", "Sorollós"]
        assert (doc[0].lemma_, doc[0].tag_) == ("trobar", "VMIP1S0")


def test_statistics_of_an_archive_by_language(folder, tmp_path, run):
    path = tmp_path / "corpora.tar.gz"
    with tarfile.open(path, "w:gz") as archive:
        archive.add(folder, "corpora")
    assert run("statistics", path) == [[name, "1", "5.000", "1", "1", "2"] for name in ("ca", "eu")]
    path.write_bytes(path.read_bytes()[:400])
    with pytest.raises(OposumError, match="corpora.tar.gz is not a whole"):
        run("statistics", path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (KAF[:300], "not valid KAF"),
        ("", "not valid KAF"),
        ("<html/>", "root is <html>"),
        (KAF.replace('target id="t4"', 'target id="t9"'), "'t9'"),
        (KAF.replace('"Negative"', '"Angry"'), "'Angry'"),
        (KAF.replace('wid="w2"', 'wid="w1"'), "same id"),
        (ENTITY, "entities"),
    ],
)
def test_a_broken_kaf_file_is_named(folder, content, cause):
    (folder / "broken.kaf").write_text(content, encoding="utf-8")
    with pytest.raises(OposumError, match=f"broken.kaf .*{cause}"):
        read_opinions(folder, Vocab())


def test_kaf_converts_to_semeval(folder, tmp_path, run, rows):
    run("convert", folder, tmp_path / "out.json")
    assert rows(read_opinions(tmp_path / "out.json", Vocab())["first.kaf"]) == OPINIONS


def test_convert_does_not_overwrite_its_input(corpus, run):
    with pytest.raises(OposumError, match="is an input"):
        run("convert", corpus, corpus)


def test_semeval_is_read_as_annotated(corpus, sentences, rows):
    assert {doc.text: rows(doc) for doc in read_opinions(corpus, Vocab()).values()} == sentences


@st.composite
def records(draw):
    text = draw(st.text("aé. \n", max_size=12))
    solid = [i for i, character in enumerate(text) if not character.isspace()]

    def field():
        edges = sorted(draw(st.sets(st.sampled_from(solid), max_size=4))) if solid else []
        parts = list(zip(edges[::2], edges[1::2], strict=False))
        return [[text[a : b + 1] for a, b in parts], [f"{a}:{b + 1}" for a, b in parts]]

    opinions = [
        {
            **{name: field() for name in ("Source", "Target", "Polar_expression")},
            "Polarity": draw(st.sampled_from(["Positive", "Neutral", "Negative"])),
            "Intensity": draw(st.sampled_from(["Strong", "Standard"])),
        }
        for _ in range(draw(st.integers(0, 3)))
    ]
    return [{"sent_id": "a", "text": text, "opinions": opinions}]


@settings(max_examples=60)
@given(records())
def test_semeval_round_trips_with_any_spacing_and_overlap(tmp_path_factory, run, records):
    folder = tmp_path_factory.mktemp("round")
    (folder / "in.json").write_text(json.dumps(records), encoding="utf-8")
    run("convert", folder / "in.json", folder / "out.json")
    assert json.loads((folder / "out.json").read_text(encoding="utf-8")) == records


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"text"', '"body"', "sentence 1 lacks the field 'text'"),
        ('"0:2"', '"90:92"', "sentence 1 .*90:92"),
        ('"0:2"', '"0-2"', "sentence 1 .*0-2"),
        ('"Positive"', '"Good"', "sentence 1 .*Polarity is 'Good'"),
        ('"s1"', '"s0"', "sentence 2 .*used twice"),
        ("]}]", "", "corpus.json"),
    ],
)
def test_a_broken_semeval_record_is_named(corpus, tmp_path, old, new, cause):
    path = tmp_path / corpus.name
    path.write_text(corpus.read_text().replace(old, new))
    with pytest.raises(OposumError, match=cause):
        read_opinions(path, Vocab())


def test_sloppy_offsets_are_read_and_wrong_ones_are_warned_of(semeval, rows):
    path = semeval([("Pati bonic", [("", "Pati", "bonic", "positive ", None)])])
    path.write_text(path.read_text().replace("0:4", "0:5").replace("5:10", "5:11"))
    assert rows(read_opinions(path, Vocab())["s0"]) == [
        ("", "Pati", "bonic", "Positive", "Standard")
    ]
    path.write_text(path.read_text().replace("0:5", "0:3"))
    with pytest.warns(UserWarning, match="'Pat', not 'Pati'"):
        read_opinions(path, Vocab())
