"""The point matcher learns which points of a codebook a teacher finds in the user's reviews."""

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from itertools import islice
from random import Random

import numpy as np
from spacy.tokens import Doc

from ..codebook import Codebook
from ..findings.matching import Assigner
from ..findings.meanings import Meanings
from ..metrics import f1
from ..models.clauses import extents_of
from ..models.network import get_network, set_network
from ..models.sentences import sentence_sizes
from ..pipeline.points import OpinionPoints
from ..summary.records import COMPLAINT, KINDS
from .gold import SPANS_KEY, TEACHER_POINTS, labels, without_gold
from .matcher import Episode, Labelled, draw, episode_loss, fit

_SENTENCES = 160  # in a step
_PASSES, _MOST_STEPS = 8, 400
_RATE = 1e-3
# Training on mostly happy reviews unlearns complaints. So the weights move only part of the way:
# half, with so many sentences for each complaint. Chosen on two development domains.
_HALFWAY = 6


def add_points(doc: Doc, rows: Iterable[bytes], assigner: Assigner) -> None:
    """Keeps each clause's points, and each sentence's clauses and gates. rows: The teacher's."""
    texts = [span.text for span in doc.spans[SPANS_KEY]]
    meanings = Meanings(np.frombuffer(bytearray().join(rows), "i1").reshape(len(texts), -1))
    starts = np.flatnonzero(meanings.starts)
    labels(doc)[TEACHER_POINTS] = {
        "ids": assigner.match(meanings, texts)[0],
        "counts": sentence_sizes(meanings.starts),
        "gates": np.maximum.reduceat(meanings.gates.sigmoid().numpy(), starts),
    }


def agreement(pipe: OpinionPoints, docs: Sequence[Doc]) -> float:
    """F1 against the teacher, over pairs of review and point."""
    copies = pipe.pipe(without_gold(doc, vocab=pipe.vocab) for doc in docs)
    hits = found = right = 0
    for doc, copy in zip(docs, copies, strict=True):
        ours = {id for span in copy.spans[SPANS_KEY] for id in span._.oposum_points}
        theirs = {id for ids in labels(doc)[TEACHER_POINTS]["ids"] for id in ids}
        hits, found, right = hits + len(ours & theirs), found + len(ours), right + len(theirs)
    return f1(hits, found, right)


def learn_points(pipe: OpinionPoints, docs: Sequence[Doc], seed: int) -> None:
    """Gives the component a trained copy of its network."""
    reviews = [_labelled(doc, pipe.labels) for doc in docs]
    steps = min(_PASSES * sum(len(r.counts) for r in reviews) // _SENTENCES + 1, _MOST_STEPS)
    start = get_network(pipe.model)
    network = deepcopy(start).train()
    averaged = deepcopy(network)
    set_network(pipe.model, network)
    episodes = islice(_episodes(pipe, reviews, Random(seed)), steps)
    losses = (episode_loss(pipe.model, episode) for episode in episodes)
    for _ in fit(network, losses, lambda step: _RATE * (1 - 0.7 * step / steps), averaged):
        pass
    taught = sum(review.points.sum(0) for review in reviews)
    complaints = np.array(
        [point.kind == COMPLAINT for point in (pipe.codebook or Codebook()).shown]
    )
    each = float(np.mean(taught, where=complaints if complaints.any() else True))
    for learned, earlier in zip(averaged.parameters(), start.parameters(), strict=True):
        learned.data.lerp_(earlier.data, _HALFWAY / (_HALFWAY + each))
    set_network(pipe.model, averaged.eval())


def _labelled(doc: Doc, ids: Sequence[str]) -> Labelled:
    answers = labels(doc)[TEACHER_POINTS]
    counts = answers["counts"]
    made = np.array([[id in own for id in ids] for own in answers["ids"]], "float32")
    points = np.maximum.reduceat(made, counts.cumsum() - counts)
    return Labelled(doc, extents_of(doc.spans[SPANS_KEY]), counts, points, answers["gates"])


def _episodes(pipe: OpinionPoints, reviews: list[Labelled], random: Random) -> Iterator[Episode]:
    """In each, a point is stated by one of the texts that it is matched by."""
    codebook = pipe.codebook or Codebook()
    texts: dict[str | None, list[Doc]] = {}
    for point in codebook.points.values():
        stated = map(pipe.tokenizer, filter(None, (point.description, *point.examples)))
        texts.setdefault(codebook.shown_as(point.id), []).extend(stated)
    kinds = [KINDS.index(point.kind) for point in codebook.shown]
    while True:
        described = [random.choice(texts[id]) for id in pipe.labels]
        yield Episode(draw(reviews, _SENTENCES, random), described, kinds)
