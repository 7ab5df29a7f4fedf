"""What `transformer` makes of every review of the coded domains, for `fast` to learn from.

Only a quarter of that text is coded, and a code says nothing of how alike two other clauses are.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from random import Random
from typing import NamedTuple
from zlib import crc32

import numpy as np
import torch
from spacy.language import Language
from spacy.tokens import Doc
from thinc.util import get_torch_default_device
from torch import Tensor
from torch.nn import functional

from spacy_oposum.evaluation.corpora.coded import CodedDomain
from spacy_oposum.findings.meanings import Meanings
from spacy_oposum.models.clauses import extents_of
from spacy_oposum.models.encoder.bundled import READY
from spacy_oposum.models.network import ClauseModel, get_network
from spacy_oposum.nn.points import NEVER, PointScorer, gate_terms
from spacy_oposum.training.gold import SPANS_KEY
from spacy_oposum.training.matcher import run_matcher, with_descriptions

from ...encoder.joint import JointLosses
from ...encoder.recipe import public_encoder
from ...held_out import is_held_out
from .corpus import Domain

_TEACHER = "transformer"
_READ_REVIEWS, _STEP_TOKENS = 300, 8000
_OF_CLAUSES, _GATES = 2.0, 2.0  # the weights of those losses, against that of the codebook

Review = tuple[Doc, bytes]  # with the extents of its clauses


class Taught(NamedTuple):
    """A domain's reviews, and the teacher's rows of `Meanings` for each, and each description."""

    domain: Domain
    reviews: list[Review]
    rows: list[np.ndarray]
    described: dict[str, np.ndarray]


def every_review(domain: Domain, data: Path, nlp: Language) -> list[Review]:
    texts = (review.text for review in CodedDomain(data, domain.name).reviews)
    docs = nlp.pipe(text for text in texts if not is_held_out(text, data))
    return [(doc, extents_of(spans)) for doc in docs if len(spans := doc.spans[SPANS_KEY])]


class Teacher:
    """Its answers are kept in `cache`, under checksums of its weights and of the clauses."""

    def __init__(self, domains: Sequence[tuple[Domain, list[Review]]], cache: Path):
        self._weights = READY[_TEACHER].weights().eval().to(get_torch_default_device())
        self._folder = cache / f"{_TEACHER}-{crc32(READY[_TEACHER].adaptation.read_bytes()):08x}"
        self._folder.mkdir(parents=True, exist_ok=True)
        self.taught = [self._taught(*each) for each in domains]

    def losses(self, student: ClauseModel) -> Iterator[Tensor]:
        """On some reviews of one domain, without end."""
        random = Random(0)
        sizes = [sum(len(doc) for doc, _ in each.reviews) for each in self.taught]
        while True:
            [place] = random.choices(range(len(sizes)), [size**0.5 for size in sizes])
            domain, reviews, rows, described = self.taught[place]
            count = min(len(rows), 1 + len(rows) * _STEP_TOKENS // sizes[place])
            drawn, texts = random.sample(range(len(rows)), count), domain.described(random)
            own = run_matcher(student, with_descriptions([reviews[i] for i in drawn], texts))
            answers = np.vstack([*(rows[i] for i in drawn), *(described[d.text] for d in texts)])
            review_of = np.arange(count).repeat([len(rows[i]) for i in drawn])
            scorer = get_network(student).scorer
            yield self._loss(scorer, own, Meanings(answers), domain.kinds, review_of)

    def _loss(
        self,
        scorer: PointScorer,
        own: dict[str, Tensor],
        taught: Meanings,
        kinds: list[int],
        review_of: np.ndarray,
    ) -> Tensor:
        device = scorer.scale.device
        vectors, gates = taught.vectors.to(device), taught.gates.to(device)
        specific = gates[: len(review_of), -1].sigmoid()
        given = *(torch.as_tensor(each, device=device) for each in (kinds, review_of)), specific
        points, clauses = _logits(scorer, own["vectors"], own["gates"], *given)
        with torch.no_grad():
            right = _logits(self._weights.matcher.scorer, vectors, gates, *given)
        misses = functional.cross_entropy(clauses, right[1].softmax(1), reduction="none")
        return (
            functional.cross_entropy(points, right[0].softmax(1))
            + _OF_CLAUSES * (misses * specific).mean()
            + _GATES * functional.binary_cross_entropy_with_logits(own["gates"], gates.sigmoid())
        )

    def _taught(self, domain: Domain, reviews: list[Review]) -> Taught:
        forms = {doc.text: doc for each in domain.descriptions for doc in each}
        checksum = crc32(
            repr([(doc.text, extents) for doc, extents in reviews] + [*forms]).encode()
        )
        if not (path := self._folder / f"{domain.name}-{checksum:08x}.npy").exists():
            starts = range(0, len(reviews), _READ_REVIEWS)
            answers = [self._answers(reviews[i : i + _READ_REVIEWS], []) for i in starts]
            answers.append(self._answers([], [*forms.values()]))
            np.save(partial := self._folder / "partial.npy", np.vstack(answers))
            partial.replace(path)
        ends = np.cumsum([len(doc.spans[SPANS_KEY]) for doc, _ in reviews])
        *rows, described = np.split(np.load(path), ends)
        return Taught(domain, reviews, rows, dict(zip(forms, described, strict=True)))

    @torch.no_grad()
    def _answers(self, reviews: list[Review], descriptions: list[Doc]) -> np.ndarray:
        clauses = with_descriptions(reviews, descriptions)
        outputs = self._model.match(clauses, self._model.encode([clauses.docs]))
        gates, vectors = (outputs[name].cpu().numpy() for name in ("gates", "vectors"))
        return Meanings.pack(clauses.values["starts"], gates, vectors).rows

    @cached_property
    def _model(self) -> JointLosses:
        return JointLosses(self._weights, *public_encoder(_TEACHER))


def _logits(
    scorer: PointScorer,
    vectors: Tensor,
    gates: Tensor,
    kinds: Tensor,
    review_of: Tensor,
    specific: Tensor,
) -> tuple[Tensor, Tensor]:
    """Of each clause for the points, and for the other reviews' clauses as examples; "none" last.

    vectors, gates: Of the clauses, and then of the points' descriptions.
    """
    count = len(review_of)
    cosines = vectors[:count] @ vectors.T
    points = scorer(cosines[:, count:], of_examples=False) + gate_terms(gates[:count], kinds)
    clauses = scorer(cosines[:, :count], of_examples=True) + specific.log()
    clauses = clauses.masked_fill(review_of[:, None] == review_of, NEVER)
    return functional.pad(points, (0, 1)), functional.pad(clauses, (0, 1))
