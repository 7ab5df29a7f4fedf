"""Fits a request head again, alone, to the way in which it is read.

Joint training adds up the chances of a sentence's clauses, and meets a forum in which a quarter of
the sentences are requests. In use, one clause must be sure alone, and requests are rare.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import torch
from spacy.util import minibatch
from torch import Tensor, nn
from torch.nn import functional

from spacy_oposum.nn.ragged import group_max
from spacy_oposum.summary.records import REQUEST

from .fast.opinions.episodes import Plan

_EVERY = {"requests": 1, "coded": 4, "written": 6, "statements": 6}  # nth review, by kind
# Weights, against 1 for any other sentence. Chosen on the development domains and split.
_FORUM_REQUEST, _CODED_REQUEST = 0.5, 1.5
_PULL = 1.0  # back to the weights of joint training
_STEPS, _BATCH = 80, 20


def refit_requests(
    head: nn.Linear,
    reviews: Mapping[str, Sequence[Any]],
    plan: Plan,
    run: Callable[[list[Any]], list[dict[str, Any]]],
) -> None:
    """reviews: By source. run: Passes some of them through the head, and gives their labels."""
    clauses: list[Tensor] = []
    golds: list[dict[str, Any]] = []
    with torch.no_grad(), head.register_forward_pre_hook(lambda _, inputs: clauses.extend(inputs)):
        for source, own in reviews.items():
            if every := _EVERY.get(plan[source]["kind"]):
                golds += (gold for some in minibatch(own[::every], _BATCH) for gold in run(some))
    fit_head(head, torch.cat(clauses), golds)


def fit_head(head: nn.Linear, clauses: Tensor, golds: Sequence[dict[str, Any]]) -> None:
    bags, asked, weights = zip(*_sentences(golds), strict=True)
    device, start = clauses.device, head.weight.detach().clone()
    clauses = clauses[[row for bag in bags for row in bag]]
    sizes = torch.tensor(list(map(len, bags)), device=device)
    targets, weight = clauses.new_tensor(asked), clauses.new_tensor(weights)
    optimizer = torch.optim.LBFGS(
        head.requires_grad_(True).parameters(), max_iter=_STEPS, line_search_fn="strong_wolfe"
    )

    def loss() -> float:
        optimizer.zero_grad()
        best = group_max(head(clauses), sizes)[:, 0]
        total = functional.binary_cross_entropy_with_logits(best, targets, weight, reduction="sum")
        total = total + _PULL * (head.weight - start).square().sum()
        total.backward()
        return total.item()

    optimizer.step(loss)


def _sentences(golds: Sequence[dict[str, Any]]) -> Iterator[tuple[Sequence[int], bool, float]]:
    """The clauses of each, whether it is a request, and its weight."""
    first = 0
    for gold in golds:
        rows = range(first, first + len(gold["teacher"]))  # which has a row for each clause
        first = rows.stop
        if "request" in gold:
            yield rows, gold["request"], _FORUM_REQUEST if gold["request"] else 1
        elif "sentences" in gold:
            for own, kinds in filter(lambda sentence: sentence.rows, gold["sentences"]):
                asks = REQUEST in kinds
                yield [rows[row] for row in own], asks, _CODED_REQUEST if asks else 1
        else:
            yield from (([row], asks, 1) for row, asks in zip(rows, gold["requests"], strict=True))
