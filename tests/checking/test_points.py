"""Points in a sheet, from `sample --codebook` to their corrected shares."""

import json

import pytest

from spacy_oposum import OposumError, summarize
from spacy_oposum.pipeline.loading import default_pipeline

# A clause that is one of a point's examples always makes it, whatever the model.
POINTS = {
    thing: {
        "kind": "complaint",
        "label": f"Poor {thing}",
        "examples": [f"The {thing} is awful.", f"The {thing} is terrible."],
    }
    for thing in ("hinge", "lamp", "bass")
}
OTHERS = {f"o{n}": {"kind": "complaint", "label": f"Parcel {n} was lost"} for n in range(9)}
PRAISE = {"good": {"kind": "praise", "label": "Good", "examples": ["The bass is great."]}}


@pytest.fixture(scope="module")
def drawn(folder, run, read_csv):
    (codebook := folder / "points.yml").write_text(json.dumps({"points": OTHERS | PRAISE | POINTS}))
    (sheet := folder / "points" / "sheet.csv").parent.mkdir()
    flags = ["--codebook", codebook, "--aspects", folder / "seeds.yml", "--size", 60]
    run("sample", folder / "reviews.csv", *flags, "--output", sheet)
    return read_csv(sheet)


@pytest.fixture(scope="module")
def check(folder, write_csv):
    nlp = default_pipeline(folder / "seeds.yml")

    def check(rows, changes=None, **saved):
        sheet = write_csv(folder / "points" / "corrected.csv", rows, **saved)
        codebook = changes and {"points": OTHERS | PRAISE | POINTS | changes}
        report = summarize(folder / "reviews.csv", pipeline=nlp, checked=sheet, codebook=codebook)
        counts = {point["id"]: point["reviews"] for point in report.to_dict()["points"]}
        return {point.id: point for point in report.checked.points}, counts

    return check


def heading(id):
    return f"point: Poor {id} [{id}]"


def test_the_largest_complaints_are_checked_as_they_are_counted(drawn, check):
    columns = list(drawn[0])[6:]
    assert len(columns) == 10 and set(columns[:3]) == set(map(heading, POINTS))
    checked, counts = check(drawn)
    for id in POINTS:
        assert (checked[id].precision, checked[id].recall) == (1, 1)
        assert checked[id].counted == counts[id] / 150


def test_corrections_survive_a_renaming_and_a_spreadsheet(drawn, check):
    rows = [row | {heading("hinge"): "No", heading("lamp"): "X"} for row in drawn]
    rows = [{name.upper(): cell for name, cell in reversed(row.items())} for row in rows]
    renamed = {"lamp": POINTS["lamp"] | {"label": "Dim"}}
    checked, _ = check(rows, renamed, delimiter=";", encoding="utf-16")
    assert (checked["hinge"].precision, checked["hinge"].share) == (0, 0)
    assert (checked["lamp"].label, checked["lamp"].share) == ("Dim", 1)
    assert checked["lamp"].low < 1 and checked["lamp"].recall < 0.5


def test_merged_points_are_checked_together_and_hidden_ones_not(drawn, check):
    merged, hidden = {"merged_into": "hinge"}, {"hidden": True}
    checked, _ = check(drawn, {"lamp": POINTS["lamp"] | merged, "bass": POINTS["bass"] | hidden})
    assert checked.keys() & POINTS.keys() == {"hinge"}
    assert (checked["hinge"].precision, checked["hinge"].recall) == (1, 1)


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ({heading("lamp"): "praise"}, "cell .2 .*Write yes"),
        ({"point: Gone [x]": ""}, "no point for"),
    ],
)
def test_a_wrong_answer_or_point_is_named(cell, message, drawn, check):
    with pytest.raises(OposumError, match=message):
        check([row | cell for row in drawn], POINTS)
