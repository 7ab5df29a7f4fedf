"""Fits the salience ranker to the clauses that OPOSUM's annotators picked.

It is here and not among the recipes because the benchmark refits it without each domain.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import IO, Any

import numpy as np
import spacy
import torch
from spacy.tokens import Doc
from thinc.util import get_torch_default_device
from torch import Tensor, nn
from torch.nn import functional

from ..models.clauses import Clauses
from ..models.fast.bundled import bundled_pieces, load_bundled
from ..models.fast.pieces import SPACED_SHAPES, piece_reader
from ..models.network import build_network
from ..nn.fast.salience import SalienceRanker
from ..nn.fast.segmenter import BoundaryTagger
from ..nn.fast.table import Subwords
from ..nn.weights import Network
from ..pipeline import store
from ..summary.records import GENERAL
from ..training.clarity import clarity_seeds
from ..training.gold import SPANS_KEY, labels, without_gold
from .corpora.oposum import DOMAINS, read_oposum
from .train_loop import from_config, train

CONFIG = Path(__file__).with_name("ranker.cfg")
_WITHOUT_WEIGHTS = {"@architectures": "spacy_oposum.PolarMargin.v1"}
_COMMON_PIECES = slice(1, 3000)  # the vocabulary is in order of frequency


class TrainableRanker(Network):
    """A piece's scores are a linear map of its features, so they carry over to unseen pieces.

    The features are its topic and role, from the subword table and the segmenter's.
    """

    features: Tensor

    def __init__(self) -> None:
        super().__init__()
        tables: list[Any] = [load_bundled(Subwords).table, load_bundled(BoundaryTagger).table]
        parts = [table.codes * table.scales[:, None] for table in tables]
        features = torch.cat([part / part[_COMMON_PIECES].norm(dim=1).mean() for part in parts], 1)
        features[0] = 0  # padding
        self.register_buffer("features", features)
        self.scores = nn.Linear(features.shape[1], 3, bias=False)
        self.ranker = SalienceRanker(rows=len(features), shapes=SPACED_SHAPES)

    def forward(self, *, pieces: Tensor, **inputs: Tensor) -> dict[str, Tensor]:
        types = functional.embedding_bag(pieces, self.features, mode="sum")
        self.ranker.piece_scores = self.scores(types)
        return self.ranker(pieces=torch.arange(len(types), device=types.device)[:, None], **inputs)

    def frozen(self) -> SalienceRanker:
        self.ranker.piece_scores = self.scores(self.features).detach()
        return self.ranker


def scored_reviews(data: Path) -> dict[str, list[Doc]]:
    """Each domain's reviews, with the bundled pipeline's values and the annotators' picks."""
    nlp = spacy.blank("en")
    aspects: Any = nlp.add_pipe("mate_aspects")
    nlp.add_pipe("milnet_polarity")
    summarizer: Any = nlp.add_pipe("opinion_summarizer", config={"model": _WITHOUT_WEIGHTS})
    reviews: dict[str, list[Doc]] = {domain: [] for domain in DOMAINS}
    for domain in DOMAINS:
        dev, test = (read_oposum(nlp, data, domain, split) for split in ("dev", "test"))
        # Neither kind of seeds has seen the reviews that it scores.
        for seeds, golds in ((domain, dev), (clarity_seeds(dev), test)):
            aspects.set_seeds(seeds)
            docs = list(nlp.pipe(map(without_gold, golds)))
            _merge_aspects(summarizer.read(docs))
            for doc, gold in zip(docs, golds, strict=True):
                labels(doc)["gold_salience"] = labels(gold)["gold_salience"]
                reviews[domain].append(doc)
    return reviews


def train_ranker(docs: Sequence[Doc], log: IO[str] | None = None) -> SalienceRanker:
    nlp = from_config(CONFIG)
    summarizer: Any = nlp.get_pipe("opinion_summarizer")
    network = TrainableRanker().to(get_torch_default_device())
    summarizer.model = build_network(piece_reader(bundled_pieces()), Network, network=network)
    train(nlp, docs, log=log)
    return network.frozen()


def _merge_aspects(clauses: Clauses) -> None:
    """So that domains can share a batch. The ranker reads only these two of the aspects' scores."""
    scores = clauses.values["aspect_scores"]
    merged = np.stack([scores[:, :-1].max(1), scores[:, -1]], 1)
    columns = {**clauses.values, "aspect_scores": merged}
    store.write(clauses, SPANS_KEY, columns, labels=["likeliest", GENERAL])
