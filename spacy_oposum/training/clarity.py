"""Seed words from a few labelled clauses, by clarity (equation 9 of Angelidis and Lapata 2018)."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import log, log2

from spacy.tokens import Doc

from ..errors import OposumError
from ..seeds import Seeds
from .gold import SPANS_KEY, labels
from .lemmas import content_lemmas


def clarity_seeds(docs: Iterable[Doc], count: int = 30) -> Seeds:
    """Each aspect's `count` clearest lemmas, "general" included, with weights that sum to 1.

    score(w) = t_a(w) log2(t_a(w) / t(w)), where t_a and t are l1-normalized tf-idf scores in the
    aspect's clauses and in all labelled clauses. An aspect with no clear word gets its name.
    """
    clauses = [
        (content_lemmas(span), aspects)
        for doc in docs
        for span, aspects in zip(doc.spans[SPANS_KEY], labels(doc)["gold_aspects"], strict=True)
        if aspects
    ]
    in_clauses = Counter(lemma for lemmas, _ in clauses for lemma in set(lemmas))
    by_aspect: dict[str, Counter[str]] = defaultdict(Counter)
    for lemmas, aspects in clauses:
        for aspect in aspects:
            by_aspect[aspect].update(lemmas)
    if len(by_aspect) < 2:
        raise OposumError("Seeds are found by contrast: label clauses of at least two aspects.")

    def tf_idf(counts: Counter[str]) -> dict[str, float]:
        smoothed = len(clauses) + 1
        return _shares(
            {w: n * (1 + log(smoothed / (in_clauses[w] + 1))) for w, n in counts.items()}
        )

    overall = tf_idf(Counter(lemma for lemmas, _ in clauses for lemma in lemmas))
    seeds = {}
    for aspect, counts in sorted(by_aspect.items()):
        clarity = {word: t * log2(t / overall[word]) for word, t in tf_idf(counts).items()}
        best = sorted(clarity, key=lambda word: (-clarity[word], word))[:count]
        clear = {word: clarity[word] for word in best if clarity[word] > 0}
        seeds[aspect] = _shares(clear or {aspect.replace("_", " ").lower(): 1.0})
    return seeds


def _shares(scores: dict[str, float]) -> dict[str, float]:
    total = sum(scores.values())
    return {word: score / total for word, score in scores.items()}
