"""Fits the request head again, alone, for text in which requests are rare.

A quarter of the software forum's training sentences are requests, against a hundredth of those in
reviews. The encoder needs them all to learn from, but a head that expects so many asks too often.
"""

import torch
from spacy.util import minibatch
from torch import Tensor

from spacy_oposum.models.fast.whole_words import WordLexicon

from .fine_tuning import PackedCorpus
from .joint import JointNetwork
from .objective import request_loss
from .packed import Episode, run_network

_EVERY = {"requests": 1, "coded": 3, "written": 3, "statements": 3}  # nth review, by kind
_FORUM_REQUEST = 0.5  # the weight of one; chosen on the development domains and split
_STEPS = 40


def refit_requests(network: JointNetwork, corpus: PackedCorpus, lexicon: WordLexicon) -> None:
    reviews = [
        review
        for source, own in corpus.reviews.items()
        if (every := _EVERY.get(corpus.plan[source]["kind"]))
        for review in own[::every]
    ]
    head, golds = network.head.request, [review.gold for review in reviews]
    read: list[Tensor] = []
    with torch.no_grad(), head.register_forward_pre_hook(lambda _, inputs: read.extend(inputs)):
        for some in minibatch(reviews, 100):
            run_network(network.eval(), [Episode({"categories": []}, some)], lexicon)
    clauses = torch.cat(read)
    optimizer = torch.optim.LBFGS(head.parameters(), max_iter=_STEPS, line_search_fn="strong_wolfe")

    def loss() -> float:
        optimizer.zero_grad()
        mean = request_loss(head(clauses)[:, 0], golds, _FORUM_REQUEST) / len(golds)
        mean.backward()
        return mean.item()

    optimizer.step(loss)
