"""A floor under the bundled weights, on sentences that training never saw."""

from pathlib import Path

import pytest
import spacy
import torch
import yaml

from spacy_oposum.models.network import get_network

DOMAINS = yaml.safe_load(Path(__file__).with_name("accuracy_floor.yml").read_text("utf-8"))
FLOOR = 0.78  # the weights score 0.84, and the first version 0.60
SIGNS = {"positive": "+", "negative": "-"}


def pipeline(version):
    nlp = spacy.blank("en")
    nlp.add_pipe("edu_segmenter")
    for name, kind in (("mate_aspects", "FastMate"), ("milnet_polarity", "FastMilnet")):
        model = {"model": {"@architectures": f"spacy_oposum.{kind}.{version}"}} if version else {}
        nlp.add_pipe(name, config=model)
    return nlp


def f1(nlp):
    hits = total = 0
    for domain in DOMAINS.values():
        nlp.get_pipe("mate_aspects").set_seeds(domain["seeds"])
        texts, labels = zip(
            *(line.split(" =>") for line in domain["sentences"].splitlines()), strict=True
        )
        for doc, right in zip(nlp.pipe(texts), map(str.split, labels), strict=True):
            said = [pair for span in doc.spans["edus"] for pair in span._.sentiments.items()]
            found = {aspect + SIGNS[sign] for aspect, sign in said if sign in SIGNS}
            hits += len(found.intersection(right))
            total += len(found) + len(right)
    return 2 * hits / total


def test_the_default_weights_are_above_the_floor():
    assert f1(pipeline(None)) > FLOOR


def test_the_first_version_is_below_it():
    assert f1(pipeline("v1")) < FLOOR


@pytest.mark.parametrize("part", ["encoder", "attention"])
def test_shuffled_weights_are_below_it(part):
    nlp = pipeline(None)
    network = get_network(nlp.get_pipe("mate_aspects").model)
    for weights in getattr(network, part).parameters():
        weights.data = weights.flatten()[torch.randperm(weights.numel())].view_as(weights)
    assert f1(nlp) < FLOOR
