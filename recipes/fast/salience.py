"""The salience ranker of `fast`. Its benchmark refits it too, so the steps are in `evaluation/`."""

from pathlib import Path

from spacy_oposum.evaluation.ranker import scored_reviews, train_ranker
from spacy_oposum.nn.fast.salience import SalienceRanker


def build_ranker(data: Path) -> SalienceRanker:
    return train_ranker([doc for docs in scored_reviews(data).values() for doc in docs])
