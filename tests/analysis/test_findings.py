import csv
import json
from collections import Counter

import pytest

from spacy_oposum.analysis.run import summarize
from spacy_oposum.errors import OposumError
from spacy_oposum.findings import points
from spacy_oposum.report import terminal_text

FAULT = "The zipper is terrible."


def records():
    """The zipper fails from July, in one shop."""
    for n in range(360):
        month, shop = 1 + n // 30, ("north", "south", "=x")[n % 3]
        broken = month >= 7 and shop == "south"
        yield {
            "id": f"r{n}",
            "text": FAULT if broken else "The bass is wonderful.",
            "rating": 2 if broken else 5,
            "date": f"2025-{month:02}-15",
            "source": shop,
        }


def test_findings_can_be_recounted_from_the_csv_and_lead_the_terminal(
    seeded_nlp, tmp_path, monkeypatch
):
    monkeypatch.setattr(points, "_SAMPLE_CHARACTERS", 2000)  # a quarter of the reviews
    options = {"by": "Source", "keep": ["id", "source"], "output": tmp_path}
    report = summarize(records(), pipeline=seeded_nlp, **options)
    data = json.loads((tmp_path / "summaries.json").read_bytes())
    with (tmp_path / "opinions.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert list(rows[0])[-6:] == [
        "sentiments",
        "request",
        "point",
        "source",
        "source (input)",
        "id",
    ]
    assert [rows[2][name] for name in ("source", "source (input)", "id")] == ["text", "'=x", "r2"]

    _, fault = data["points"]
    assert {p["id"]: p["reviews"] for p in data["points"]} == Counter(row["point"] for row in rows)
    assert (fault["kind"], fault["label"], fault["reviews"]) == ("complaint", FAULT[:-1], 60)
    [product] = data["products"]
    assert (product["stars"], product["points"][1]["stars"]) == (4.5, 2)
    assert product["points"][1]["stars_at_stake"] == pytest.approx(0.5, abs=0.02)
    assert next(change for change in data["changes"] if change["kind"] == "complaint") == {
        "product": None, "point": fault["id"], "aspect": None, "kind": "complaint",
        "since": "2025-07", "before": 0, "after": 0.333333,
    }  # fmt: skip
    south = next(segment for segment in data["segments"] if segment["value"] == "south")
    assert (south["column"], south["reviews"], south["stars"]) == ("source", 120, 3.5)
    assert south["differences"][0]["share"] == 0.5

    lines = terminal_text(report).splitlines()
    assert lines[0] == "Top complaints, in 360 reviews"
    assert lines[1].startswith('  * "The zipper is terrible": 60 reviews (17%), rated 2.0, 0.')
    assert lines[3] == "What changed"
    assert "rose from 0% to 33% of reviews, since Jul 2025" in "".join(lines[4:7])


def test_a_column_of_ids_is_refused_for_by(seeded_nlp):
    with pytest.raises(OposumError, match="1,000 values.*--keep"):
        summarize([{"id": n, "text": FAULT} for n in range(1001)], pipeline=seeded_nlp, by="id")
