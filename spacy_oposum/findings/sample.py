"""The reviews that points are found on, as one run of clauses."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ..summary.records import Opinion, ScoredReview
from .matching import Matcher
from .meanings import Meanings
from .wording import WORD, language_of, wording

_RECENT_MONTHS = 3
_ASKED_REVIEWS = 50  # for their language
_FEWEST_USES = 10  # of the company's name
_INNER_WORD = re.compile(r"(?<=[a-zß-ÿ,] )[^\W\d_]{3,}")  # where only a name has a capital
# Chosen on the coded corpus's development domains.
_SPECIFIC = 0.3  # a clause less likely than this to be specific shows only the reviews' subject
_SUBJECT_WORDS, _SUBJECT_SHARE = 4, 0.02  # at most so many, each in this share of those clauses
_COMPANY_SHARE = 0.05  # a name's uses for each review, from which it is what they are about
_HALF_WEIGHT_CLAUSES = 100  # with so many, half of the subject is taken out of the vectors


class Member(NamedTuple):
    review: ScoredReview
    place: int

    @property
    def opinion(self) -> Opinion:
        return self.review.opinions[self.place]


class Sample:
    def __init__(self, reviews: Sequence[ScoredReview], matcher: Matcher):
        self.members = [Member(r, i) for r in reviews for i in range(len(r.opinions))]
        self.texts = [r.source.text[o.start : o.end] for r in reviews for o in r.opinions]
        self.review_of = np.arange(len(reviews)).repeat([len(r.opinions) for r in reviews])
        self.sentiments = np.array([o.sentiment for r in reviews for o in r.opinions])
        self.meanings = Meanings.of(reviews)
        months = sorted({review.source.month for review in reviews if review.source.month})
        latest = months[-_RECENT_MONTHS:] if len(months) > 2 * _RECENT_MONTHS else []
        self.recent = np.array([r.source.month in latest for r in reviews])[self.review_of]
        spoken = Counter(language_of(review.source.text) for review in reviews[:_ASKED_REVIEWS])
        self.language = next((code for code, _ in spoken.most_common() if code), "en")
        # German gives every noun a capital.
        self.names = _proper_names(self.texts) if self.language != "de" else Counter()
        chances = self.meanings.gates.sigmoid()
        [idle] = (chances[:, :-1].amax(1) * chances[:, -1] < _SPECIFIC).numpy().nonzero()
        self.company = self._find_company(idle, max(_COMPANY_SHARE * len(reviews), _FEWEST_USES))
        self._subject = self._find_subject(idle, matcher)

    def without_subject(self, vectors: Tensor) -> Tensor:
        """Or the clauses that name the company or its product would seem to make one point."""
        return functional.normalize(vectors - vectors @ self._subject @ self._subject.T)

    def _find_company(self, idle: np.ndarray, fewest: float) -> list[str]:
        """A name that mostly stands in specific statements is what they are about, as "Alexa"."""
        passing = _proper_names([self.texts[row] for row in idle])
        common = self.names.most_common(_SUBJECT_WORDS)
        sure = [word for word, uses in common if fewest <= uses < 2 * passing[word]]
        if not sure:
            return []
        # The rest of "Octopus Energy" is the word that mostly follows.
        after = Counter(re.findall(rf"\b(?:{'|'.join(sure)}) (\w+)", "\n".join(self.texts).lower()))
        return [word for word, uses in common if word in sure or uses < 2 * after[word]]

    def _find_subject(self, rows: np.ndarray, matcher: Matcher) -> Tensor:
        """(width, directions): the mean, and the commonest words, of clauses that make no point"""
        lists = wording(self.language)
        uses = Counter(
            w for row in rows for w in dict.fromkeys(WORD.findall(self.texts[row].lower()))
        )
        common = (word for word, n in uses.most_common() if n > _SUBJECT_SHARE * len(rows))
        words = [w for w in common if w not in lists.empty and w not in lists.unsaid]
        vectors = [self.meanings[rows].vectors.sum(0, keepdim=True)]
        if subject := [*dict.fromkeys(words[:_SUBJECT_WORDS] + self.company)]:
            vectors.append(matcher.embed(subject).vectors)
        share = len(rows) / (len(rows) + _HALF_WEIGHT_CLAUSES)
        return torch.linalg.qr(torch.cat(vectors).T).Q * share**0.5


def _proper_names(texts: Sequence[str]) -> Counter[str]:
    """The words that these reviewers often give a capital, in lower case, with those uses."""
    uses = Counter(_INNER_WORD.findall("\n".join(texts)))
    return Counter(
        {w.lower(): n for w, n in uses.items() if w.istitle() and 2 * n >= uses[w.lower()]}
    )
