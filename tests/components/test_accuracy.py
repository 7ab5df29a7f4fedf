"""A floor under the bundled weights, on sentences that training never saw."""

from pathlib import Path

import pytest
import torch
import yaml

from spacy_oposum.models.network import get_network

DOMAINS = yaml.safe_load(Path(__file__).with_name("accuracy_floor.yml").read_text("utf-8"))
FLOOR = 0.84  # the weights score 0.89
SIGNS = {"positive": "+", "negative": "-"}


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


def test_the_default_weights_are_above_the_floor(build):
    assert f1(build()) > FLOOR


@pytest.mark.parametrize("part", ["encoder", "attention"])
def test_shuffled_weights_are_below_it(build, part):
    nlp = build()
    network = get_network(nlp.get_pipe("mate_aspects").model)
    for weights in getattr(network, part).parameters():
        weights.data = weights.flatten()[torch.randperm(weights.numel())].view_as(weights)
    assert f1(nlp) < FLOOR
