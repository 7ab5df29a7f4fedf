"""Fits the salience ranker to the clauses that OPOSUM's annotators picked."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from spacy.language import Language
from spacy.tokens import Doc
from torch import Tensor, nn
from torch.nn import functional

from ...models.lexicon import Lexicon
from ...models.network import get_network
from ...models.pieces import SPACED_SHAPES, read_pieces
from ...nn.salience import SalienceRanker
from ...pipeline.store import read_clauses
from ...training.clarity import clarity_seeds
from ...training.gold import SPANS_KEY, labels, without_gold
from ...training.oposum import read_oposum
from .fitting import as_tensors, fit


def ranker_inputs(
    nlp: Language, lexicon: Lexicon, data: Path, domains: Sequence[str]
) -> tuple[dict[str, Tensor], Tensor]:
    """What the pipeline gives the ranker for the domains' reviews, and the annotators' shares."""
    aspects: Any = nlp.get_pipe("mate_aspects")
    summarizer: Any = nlp.get_pipe("opinion_summarizer")
    batches, shares = [], []
    docs: list[Doc] = []
    for domain in domains:
        dev, test = (read_oposum(nlp, data, domain, split) for split in ("dev", "test"))
        # Neither kind of seeds has seen the reviews that it scores.
        for seeds, gold in ((domain, dev), (clarity_seeds(dev), test)):
            aspects.set_seeds(seeds)
            scored = list(nlp.pipe(map(without_gold, gold), disable=["edu_segmenter"]))
            batches.append(summarizer.read(scored).values)
            shares += [share for doc in gold for share in labels(doc)["gold_salience"]]
            docs += scored
    inputs = as_tensors(read_pieces(lexicon, read_clauses(docs, SPANS_KEY)))
    for name in batches[0]:
        inputs[name] = torch.cat([torch.from_numpy(batch[name]) for batch in batches])
    return inputs, torch.tensor(shares)


def piece_features(nlp: Language) -> Tensor:
    """(pieces, features): each piece's topic, tone and role, from the other three tables."""
    names = "mate_aspects", "milnet_polarity", "edu_segmenter"
    tables = [get_network(nlp.get_pipe(name).model).table for name in names]  # type: ignore[attr-defined]
    rows = [(table.codes * table.scales[:, None]).cpu() for table in tables]
    return torch.cat([row / row[1:3000].norm(dim=1).mean() for row in rows], 1)


def fit_ranker(
    inputs: dict[str, Tensor], shares: Tensor, features: Tensor, shrink: float = 1e-3
) -> SalienceRanker:
    torch.manual_seed(0)
    ranker = SalienceRanker(rows=len(features), shapes=SPACED_SHAPES)
    # A piece's scores are a linear map of its features, so they carry over to unseen pieces.
    scores = nn.Linear(features.shape[1], 3, bias=False)
    features = features * (torch.arange(len(features)) > 0)[:, None]
    types = functional.embedding_bag(inputs["pieces"], features, mode="sum")
    inputs = {**inputs, "pieces": torch.arange(len(types))[:, None]}

    def loss() -> Tensor:
        ranker.piece_scores = scores(types)
        error = functional.binary_cross_entropy(ranker(**inputs)["salience"], shares)
        weights = [scores.weight, *(p for p in ranker.combine.parameters() if p.dim() > 1)]
        return error + shrink * sum(weight.square().sum() for weight in weights)

    fit(nn.ModuleList([ranker, scores]), loss, steps=150, rate=5e-2, decay=0, bfloat16=False)
    ranker.piece_scores = scores(features).detach()
    return ranker
