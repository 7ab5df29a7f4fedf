"""The extractive baselines of the paper's Table 5: a product's clauses in, a summary out."""

import random
import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, zip_longest
from typing import Any

import numpy as np
from spacy.lang.en.stop_words import STOP_WORDS

Reviews = Sequence[Sequence[str]]  # each review's clauses


def within_budget(ranked: Iterable[str], max_words: int) -> str:
    """Every clause, in turn, that still fits; one a line."""
    chosen = []
    for clause in dict.fromkeys(ranked):
        if (words := len(clause.split())) <= max_words:
            chosen.append(clause)
            max_words -= words
    return "\n".join(chosen)


def random_summary(reviews: Reviews, max_words: int) -> str:
    clauses = list(chain.from_iterable(reviews))
    random.Random(0).shuffle(clauses)
    return within_budget(clauses, max_words)


def lead_summary(reviews: Reviews, max_words: int) -> str:
    """The first clause of every review, then the second, and so on."""
    return within_budget(filter(None, chain.from_iterable(zip_longest(*reviews))), max_words)


def sumbasic_summary(reviews: Reviews, max_words: int) -> str:
    """SumBasic (Nenkova and Vanderwende 2005), by sumy."""
    from sumy.summarizers.sum_basic import SumBasicSummarizer

    return within_budget(_ranked_by_sumy(SumBasicSummarizer, reviews), max_words)


def lexrank_summary(reviews: Reviews, max_words: int) -> str:
    """LexRank (Erkan and Radev 2004), by sumy."""
    from sumy.summarizers.lex_rank import LexRankSummarizer

    return within_budget(_ranked_by_sumy(LexRankSummarizer, reviews), max_words)


class _Words:
    """In place of sumy's tokenizer, which needs a download from NLTK."""

    to_words = re.compile(r"\w+").findall


def _ranked_by_sumy(algorithm: Any, reviews: Reviews) -> list[str]:
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
    from sumy.nlp.stemmers import Stemmer

    summarizer = algorithm(cache(Stemmer("english")))
    summarizer.stop_words = STOP_WORDS
    paragraphs = [Paragraph([Sentence(text, _Words) for text in review]) for review in reviews]
    ranked: list[str] = []

    def keep_order(best_first: list[Any]) -> list[Any]:
        # sumy returns its choice in document order; only this callback sees the ranking.
        ranked.extend(str(info.sentence) for info in best_first)
        return []

    with np.errstate(invalid="ignore"):  # LexRank divides by 0 where no clause has a content word
        summarizer(ObjectDocumentModel(paragraphs), keep_order)
    return ranked
