"""The recipe for the segmenter: it learns from the treebanks, and from a teacher's labels."""

from collections.abc import Sequence
from hashlib import sha1
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import spacy
import torch
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import registry
from torch import Tensor, nn
from torch.nn import functional

from spacy_oposum.evaluation.corpora.oposum import DOMAINS, read_oposum
from spacy_oposum.evaluation.train_loop import from_config, train
from spacy_oposum.models.fast.bundled import bundled_pieces
from spacy_oposum.models.fast.pieces import SPACED_SHAPES, piece_reader
from spacy_oposum.models.network import ClauseModel, build_network, set_network
from spacy_oposum.nn.fast.segmenter import BoundaryTagger
from spacy_oposum.nn.fast.table import PieceTable
from spacy_oposum.nn.weights import Network
from spacy_oposum.training.corpora.edus import OPEN_GENRES, read_edus
from spacy_oposum.training.gold import labels

from ... import texts
from ..opinions import patterns as written
from .boundaries import passages, predict_boundaries, retyped, with_boundaries
from .mixing import Source, mix
from .teacher import BoundaryTeacher, pretrained_vectors

CONFIG = Path(__file__).with_name("segmenter.cfg")
TEACHER_CONFIG = Path(__file__).with_name("teacher.cfg")

# These sizes and shares are the ones that made the bundled weights.
REVIEW_TOKENS, LISTS, REAL_CLAUSES = 1_600_000, 30_000, 110_000
_SHARES = {"treebanks": 17, "reviews": 52, "careless": 18, "lists": 13}
_WIDTH, _DILATIONS = 64, [1, 2, 4, 1, 2]
_MAP_WIDTH, _CORRECTION_DROPOUT = 256, 0.3
_CASES = {"text": 0.38, "lower": 0.57, "upper": 0.05}  # of the careless copies
_BARE, _JOINED = 0.5, 0.3


class TrainableTable(nn.Module):
    """Stands in for a `PieceTable` while it is learned.

    A piece is a learned map of its pretrained vector, which carries over to pieces that training
    never shows, plus a correction of its own.
    """

    pretrained: Tensor

    def __init__(self, pretrained: Tensor):
        super().__init__()
        self.register_buffer("pretrained", pretrained / pretrained.std())
        self.map = nn.Sequential(
            nn.Linear(pretrained.shape[1], _MAP_WIDTH), nn.GELU(), nn.Linear(_MAP_WIDTH, _WIDTH)
        )
        self.corrections = nn.Parameter(torch.zeros(len(pretrained), _WIDTH))

    def forward(self, pieces: Tensor) -> Tensor:
        ids, places = pieces.unique(return_inverse=True)
        kept = functional.dropout1d(self.corrections[ids], _CORRECTION_DROPOUT, self.training)
        rows = (self.map(self.pretrained[ids]) + kept) * (ids > 0)[:, None]
        return functional.embedding_bag(places, rows, mode="sum")

    @torch.no_grad()
    def frozen(self) -> PieceTable:
        return PieceTable.quantize(self.map(self.pretrained) + self.corrections)


@registry.architectures("recipes.UntrainedSegmenter.v1")
def build_untrained_segmenter() -> ClauseModel:
    """`FastSegmenter.v1` without the weights that are being rebuilt."""
    return build_network(piece_reader(bundled_pieces()), BoundaryTagger)


def build_segmenter(data: Path, cache: Path) -> BoundaryTagger:
    nlp, random = spacy.blank("en"), Random(0)
    dev = read_edus(nlp, data, "gum", "dev")
    treebanks = list(passages(map(with_boundaries, _treebanks(nlp, data))))
    patterns = written.Patterns(texts.clause_pool(data, REAL_CLAUSES))
    adjectives = patterns.adjectives()
    raw = [doc for doc in texts.review_docs(nlp, data, REVIEW_TOKENS) if doc.text.strip()]
    taught = zip(raw, _teacher_labels(raw, treebanks, dev, cache), strict=True)
    reviews = list(passages(_without_list_labels(*pair, adjectives) for pair in taught))
    sources = {
        "treebanks": treebanks,
        "reviews": reviews,
        "careless": [_careless(doc, random) for doc in reviews],
        "lists": list(map(with_boundaries, patterns.run_on_docs(nlp, LISTS))),
    }
    student = from_config(CONFIG)
    table = TrainableTable(pretrained_vectors())
    network = BoundaryTagger(
        rows=len(table.pretrained),
        table_width=_WIDTH,
        shapes=SPACED_SHAPES,
        width=_WIDTH,
        dilations=_DILATIONS,
    )
    network.table = table
    _train(student, network, [Source(sources[name], _SHARES[name]) for name in sources], dev)
    network.table = table.frozen()
    return network


def _train(nlp: Any, network: Network, sources: list[Source], dev: Sequence[Doc]) -> None:
    set_network(nlp.get_pipe("edu_segmenter").model, network)
    train(nlp, mix(sources), dev)


def _treebanks(nlp: Language, data: Path) -> list[Doc]:
    """Only what the licences and the protocol allow in weights that ship."""
    gum = [d for d in read_edus(nlp, data, "gum", "train") if labels(d)["genre"] in OPEN_GENRES]
    return gum + [doc for domain in DOMAINS for doc in read_oposum(nlp, data, domain, "dev")]


def _teacher_labels(
    reviews: list[Doc], treebanks: list[Doc], dev: list[Doc], cache: Path
) -> list[np.ndarray]:
    inputs = [TEACHER_CONFIG.read_bytes(), *([t.text for t in doc] for doc in reviews + treebanks)]
    path = cache / f"boundaries-{sha1(repr(inputs).encode()).hexdigest()}.npy"
    if not path.exists():
        teacher = from_config(TEACHER_CONFIG)
        _train(teacher, BoundaryTeacher(), [Source(treebanks, 1)], dev)
        np.save(path, np.concatenate(list(predict_boundaries(teacher, reviews))))
    return np.split(np.load(path), np.cumsum([len(doc) for doc in reviews])[:-1])


def _without_list_labels(doc: Doc, boundaries: np.ndarray, adjectives: set[str]) -> Doc:
    """Forgets the teacher's "no" inside `Great sound, poor case.`

    The treebanks keep such a list whole, but each item is an opinion of its own.
    """
    words = [token.lower_ for token in doc]
    adjective = np.array([word in adjectives for word in words])
    comma = np.array([word == "," for word in words])
    plain = ~adjective & [word[0] not in ",.!?…" and word not in ("and", "but") for word in words]
    item = adjective & (np.roll(plain, -1) | (np.roll(adjective, -1) & np.roll(plain, -2)))
    after_item = np.roll(comma, 1) & np.roll(plain, 2) & (np.roll(item, 3) | np.roll(item, 4))
    doubtful = item & after_item & (boundaries < 0.5)
    return with_boundaries(doc, np.where(doubtful, np.nan, boundaries))


def _careless(doc: Doc, random: Random) -> Doc:
    case: Any = random.choices(list(_CASES), list(_CASES.values()))[0]
    return retyped(doc, case=case, bare=random.random() < _BARE, joined=random.random() < _JOINED)
