"""Codebooks as users write them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_oposum import OposumError
from spacy_oposum.codebook import Codebook, Entry, load_codebook

WRITTEN = """\
format: 1
aspects:
  claims: [claim, paperwork]
points:
  slow:
    kind: complaint
    label: Claims take too long
    aspect: claims
    examples: [Still waiting after two months, They take forever to pay]
    not: [The vet took ages]
  late: {kind: complaint, label: Paid late, merged_into: slow}
  vague: {kind: complaint, label: Awful company, hidden: true}
"""


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "codebook.yml").write_text(text, encoding="utf-8", newline="")
        return load_codebook(tmp_path / "codebook.yml")

    return read


def test_merged_and_hidden_points_are_not_shown(read):
    codebook = read(WRITTEN)
    assert [codebook.shown_as(id) for id in codebook.points] == ["slow", "slow", None]
    assert codebook.points["slow"].wrong == ("The vet took ages",)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("format", "\ufeffformat"),
        ("kind: complaint", "Kind: Complaint"),
        ("hidden: true", "hidden: Yes"),
        ("merged_into", "merged into"),
        ("[The vet took ages]", "The vet took ages"),
        ("  late:", "\n\tlate:"),
    ],
)
def test_other_spellings_read_the_same(read, old, new):
    assert read(WRITTEN.replace(old, new)) == read(WRITTEN)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("examples", "exampels", r"'exampels' \(line 9\).*'examples'"),
        ("    kind: complaint", "    kind: complain", r"'kind' \(line 6\).*'complaint'"),
        ("    label: Claims take too long\n", "", r"'slow' \(line 5\) needs a 'label'"),
        ("aspect: claims", "aspect: price", r"'aspect' \(line 8\)"),
        ("merged_into: slow", "merged_into: slw", r"'merged_into' \(line 11\).*'slow'"),
        ("merged_into: slow", "merged_into: late", r"'late' \(line 11\).*circle"),
        ("late: {kind: complaint", "late: {kind: praise", r"'late' \(line 11\).*same kind"),
        ("Paid late", "Paid late, or never", r"'or never' \(line 11\).*quotes"),
        ("hidden: true", "threshold: 40", r"'threshold' \(line 12\)"),
        ("vague:", "slow:", "'slow' is given again on line 12"),
        ("vague:", "a|b:", r"'a\|b' \(line 12\)"),
        ("[claim, paperwork]", "[]", r"'claims' \(line 3\)"),
        ("format: 1", "format: 2", "Upgrade"),
        ("too long", "too: long", "line 7"),
    ],
)
def test_a_mistake_is_named_with_its_key_and_line(read, old, new, message):
    with pytest.raises(OposumError, match=message):
        read(WRITTEN.replace(old, new))


def test_nested_aliases_are_refused_before_they_are_written_out(read):
    lines = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]
    with pytest.raises(OposumError, match="limit"):
        read("\n".join(["a0: &a0 [x, x]", *lines]))


def test_named_points_are_complaints_unless_they_say_otherwise():
    codebook = Codebook().with_named(["Late: again", "Praise: kind staff", "late: AGAIN"])
    assert [(p.id, p.kind, p.label) for p in codebook.shown] == [
        ("late-again", "complaint", "Late: again"),
        ("kind-staff", "praise", "kind staff"),
    ]


texts = st.text(min_size=1, max_size=20).map(lambda text: " ".join(text.split())).filter(bool)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(label=texts | st.sampled_from(["null", "~", "no"]), examples=st.lists(texts, max_size=3))
def test_a_written_codebook_reads_back_the_same(tmp_path_factory, label, examples):
    point = Entry("p1", "praise", label, examples=tuple(examples), threshold=0.3, round=2)
    codebook = Codebook({"p1": point})
    path = tmp_path_factory.getbasetemp() / "written.yml"
    path.write_text(codebook.to_yaml(), encoding="utf-8")
    assert load_codebook(path) == load_codebook(codebook.to_dict()) == codebook
