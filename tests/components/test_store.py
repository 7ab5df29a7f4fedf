"""The values stay with their clauses, whatever is done to a Doc afterwards."""

import numpy as np
import pytest

from spacy_oposum.pipeline import store

TEXT = "The bass is great. The zip is awful."


@pytest.mark.parametrize(
    ("again", "request_kept"), [("mate_aspects", True), ("milnet_polarity", False)]
)
def test_scoring_again_leaves_nothing_of_an_earlier_model(nlp, again, request_kept):
    doc = nlp(TEXT)
    signs = np.zeros((2, len(nlp.get_pipe("mate_aspects").labels)))
    columns = {"aspect_polarity": signs, "sentiments": signs, "request": np.ones(2)}
    store.write(store.read_clauses([doc], "edus"), "edus", columns)
    assert doc.spans["edus"][0]._.sentiments == {"sound": "neutral"}
    span = nlp.get_pipe(again)(doc).spans["edus"][0]
    assert (span._.sentiments, span._.request) == ({"sound": "positive"}, request_kept)
