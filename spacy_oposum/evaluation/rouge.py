"""ROUGE on rouge-score, with counts pooled over the references as in ROUGE 1.5.5."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np

from ..metrics import f1

MEASURES = {"ROUGE-1": "rouge1", "ROUGE-2": "rouge2", "ROUGE-L": "rougeLsum"}


class _Tokenizer:
    """rouge-score's own, remembered: stemming is most of the work, and texts come round again."""

    def __init__(self) -> None:
        from rouge_score.tokenizers import DefaultTokenizer

        self.tokenize = lru_cache(maxsize=2**14)(DefaultTokenizer(use_stemmer=True).tokenize)


@cache
def _scorer() -> tuple[Any, _Tokenizer]:
    from rouge_score.rouge_scorer import RougeScorer

    tokenizer = _Tokenizer()
    return RougeScorer(list(MEASURES.values()), tokenizer=tokenizer), tokenizer


def rouge(summary: str, references: Sequence[str]) -> dict[str, float]:
    """F1 of ROUGE-1, ROUGE-2 and summary-level ROUGE-L, with a line as a sentence."""
    scorer, tokenizer = _scorer()
    scores = [scorer.score(reference, summary) for reference in references]
    lengths = np.array([len(tokenizer.tokenize(text)) for text in (summary, *references)])
    result = {}
    for name, kind in MEASURES.items():
        own, *others = np.maximum(lengths - (kind == "rouge2"), 0).tolist()
        hits = sum(score[kind].precision * own for score in scores)
        result[name] = f1(hits, own * len(others), sum(others))
    return result


def annotator_rouge(references: Sequence[str]) -> dict[str, float]:
    """Each reference against the others, averaged: what a person scores."""
    scores = [
        rouge(reference, [*references[:index], *references[index + 1 :]])
        for index, reference in enumerate(references)
    ]
    return {name: float(np.mean([score[name] for score in scores])) for name in MEASURES}
