"""Aspects proposed from the reviews themselves.

The clauses' nouns are grouped by meaning, each group takes in the other words
nearest to it, and the groups that the most quotable opinions use become the aspects.
"""

import textwrap
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..models.fast import embed_texts
from ..pipeline.assemble import default_pipeline
from ..seeds import Seeds
from ..summary.records import GENERAL, NEGATIVE, NEUTRAL, POSITIVE
from .topics import Term, find_terms

ASPECTS = 12
SAMPLE_SIZE = 5000  # reviews that are enough to propose from
_SEEDS = 10
_TERMS, _TOPICS = 1500, 150  # the commonest ones that are considered
_SAME_GROUP, _NEAR_GROUP = 0.33, 0.52  # cosines at which a noun, and any other word, joins
_FACT = 0.1  # what a neutral clause counts for, beside an opinion
_REVIEW_CHARACTERS = 3000
_EXAMPLE_CHARACTERS = 90


class Proposal(NamedTuple):
    name: str
    seeds: list[str]
    reviews: int  # those that use a seed
    examples: list[str]  # a praise and a complaint, where there are both


class _Clause(NamedTuple):
    review: int
    text: str
    sentiment: str
    salience: float


def propose_aspects(texts: Sequence[str], count: int = ASPECTS) -> list[Proposal]:
    """Up to `count` aspects of English reviews, the most discussed first."""
    clauses = _clauses(texts)
    terms = find_terms((clause.text for clause in clauses), max(2, len(clauses) // 3000))
    terms = [term for term in terms[:_TERMS] if term.word != GENERAL]
    if not any(term.is_topic for term in terms):
        return []
    salience = np.array([c.salience * (_FACT if c.sentiment == NEUTRAL else 1) for c in clauses])
    weights = np.array([salience[term.texts].sum() for term in terms]) + 1e-6
    vectors = _meanings(terms, clauses)
    ranked = []
    for group in _groups(terms, vectors, weights):
        seeds = [terms[index] for index in group]
        users = sorted({position for seed in seeds for position in seed.texts})
        reviews = len({clauses[position].review for position in users})
        name = seeds[0]
        examples = _examples([clauses[position] for position in name.texts])
        proposal = Proposal(name.word, [seed.word for seed in seeds], reviews, examples)
        ranked.append((-salience[users].sum(), proposal))
    best = [proposal for _, proposal in sorted(ranked) if proposal.reviews > 1][:count]
    return sorted(best, key=lambda proposal: -proposal.reviews)


def seeds_of(proposals: Sequence[Proposal]) -> Seeds:
    return {proposal.name: dict.fromkeys(proposal.seeds, 1.0) for proposal in proposals}


def _clauses(texts: Sequence[str]) -> list[_Clause]:
    nlp = default_pipeline()
    summarizer: Any = nlp.get_pipe("opinion_summarizer")
    texts = [text[:_REVIEW_CHARACTERS] for text in texts]
    return [
        _Clause(review, text[opinion.start : opinion.end], opinion.sentiment, opinion.salience)
        for review, (text, doc) in enumerate(zip(texts, nlp.pipe(texts), strict=True))
        for opinion in summarizer.opinions(doc)
    ]


def _meanings(terms: list[Term], clauses: list[_Clause]) -> np.ndarray:
    """(terms, width): half what a word means anywhere, half how these reviews use it."""
    contexts = embed_texts([clause.text for clause in clauses])
    contexts -= contexts.mean(0)
    used = _unit(np.stack([contexts[term.texts].mean(0) for term in terms]))
    return _unit(embed_texts([term.word for term in terms]) + used)


def _groups(terms: list[Term], vectors: np.ndarray, weights: np.ndarray) -> list[list[int]]:
    """Each group's best terms, the one that names it first."""
    topics = [i for i in np.argsort(-weights, kind="stable").tolist() if terms[i].is_topic]
    pulls = vectors * np.sqrt(weights)[:, None]
    groups = [topics[:1]]
    for topic in topics[1:_TOPICS]:
        similarities = _centres(groups, pulls) @ vectors[topic]
        if similarities.max() > _SAME_GROUP:
            groups[similarities.argmax()].append(topic)
        else:
            groups.append([topic])
    closeness = (vectors @ _centres(groups, pulls).T).clip(0)
    for index in sorted(set(range(len(terms))) - set(topics[:_TOPICS])):
        if closeness[index].max() > _NEAR_GROUP:
            groups[closeness[index].argmax()].append(index)
    trimmed = []
    for group, near in zip(groups, closeness.T, strict=True):
        best = sorted(group, key=(-np.sqrt(weights) * near**2).__getitem__)
        centre = weights[best[:_SEEDS]] @ vectors[best[:_SEEDS]]
        aptness = weights**0.25 * (vectors @ centre).clip(0) ** 2
        name = max((i for i in group if terms[i].is_topic), key=aptness.__getitem__)
        trimmed.append([name, *(index for index in best if index != name)][:_SEEDS])
    return trimmed


def _centres(groups: list[list[int]], pulls: np.ndarray) -> np.ndarray:
    return _unit(np.stack([pulls[group].sum(0) for group in groups]))


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)


def _examples(clauses: list[_Clause]) -> list[str]:
    short = [clause for clause in clauses if len(clause.text) <= _EXAMPLE_CHARACTERS] or clauses
    best = {c.sentiment: c.text for c in sorted(short, key=lambda clause: clause.salience)}
    sides = [side for side in (POSITIVE, NEGATIVE) if side in best] or [NEUTRAL]
    return [textwrap.shorten(best[side], _EXAMPLE_CHARACTERS, placeholder=" …") for side in sides]
