import csv
import json
import re
import zlib
from base64 import b64decode
from collections import Counter
from pathlib import Path

from spacy_oposum.analysis import jobs
from spacy_oposum.analysis.run import summarize
from spacy_oposum.pipeline.loading import default_pipeline
from spacy_oposum.report.clauses import render_clauses

SAMPLE = Path(__file__).parents[2] / "assets" / "sample_reviews.csv"


def test_every_count_can_be_checked_against_the_csv(tmp_path):
    summarize(SAMPLE, aspects="bluetooth", output=tmp_path)
    with open(tmp_path / "opinions.csv", encoding="utf-8-sig", newline="") as file:
        said = {
            (clause["product"], aspect, sentiment, clause["row"])
            for clause in csv.DictReader(file)
            for aspect, sentiment in zip(
                clause["aspects"].split("|"), clause["sentiments"].split("|"), strict=True
            )
            if sentiment != "neutral"
        }
    reported = Counter(
        {
            (product["product"], aspect["aspect"], sentiment): aspect[sentiment]
            for product in json.loads((tmp_path / "summaries.json").read_bytes())["products"]
            for aspect in (*product["aspects"], product["general"])
            for sentiment in ("positive", "negative")
        }
    )
    assert reported.total() > 200
    assert reported == Counter(key[:3] for key in said)


def test_a_notebook_shows_labelled_clauses_and_their_summary():
    nlp = default_pipeline({"<i>sound": ["sound", "bass"], "battery": ["battery", "charge"]})
    doc = nlp("The bass is wonderful. The battery is terrible.")
    clauses = render_clauses(doc)
    assert "&lt;i&gt;sound +" in clauses
    assert "battery −" in clauses
    summary = nlp.get_pipe("opinion_summarizer").summarize([doc])._repr_html_()
    assert "“The battery is terrible.”" in summary
    assert "1 of 1" in summary


def test_past_its_limit_the_page_holds_a_spread_sample_whatever_the_workers(tmp_path, monkeypatch):
    monkeypatch.setattr(jobs, "MAX_REVIEWS", 50)
    monkeypatch.setattr(jobs, "_MAX_BATCH_REVIEWS", 30)
    pages = []
    for workers in (1, 2):
        report = summarize(SAMPLE, aspects="bluetooth", output=tmp_path, workers=workers)
        pages.append((tmp_path / "report.html").read_text("utf-8"))
    assert pages[0] == pages[1]
    packed = re.findall('class="facts">([^<]+)', pages[0])
    rows = [facts[1] for part in packed for facts in json.loads(zlib.decompress(b64decode(part)))]
    assert len(set(rows)) == len(rows) == 50
    assert 22 <= sum(row <= report.run.analysed / 2 for row in rows) <= 28
    assert "Copyright 2020-" in pages[0], "the chart library's licence"
