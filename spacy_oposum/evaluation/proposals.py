"""How good the aspects are that `suggest` proposes."""

from collections import Counter, defaultdict
from pathlib import Path
from typing import Literal, NamedTuple

from spacy.language import Language

from ..corpora.gold import SPANS_KEY, labels, without_gold
from ..corpora.oposum import read_oposum
from ..corpora.rated import read_rated
from ..corpora.space import read_space_seeds
from ..discovery.proposals import SAMPLE_SIZE, propose_aspects, seeds_of
from ..reviews.collection import open_reviews
from ..seeds import Seeds
from ..summary.records import GENERAL
from ..training.bundle.held_out import HeldOut
from .metrics import aspect_micro_f1

_DOMAIN = "bluetooth"


class ProposalScores(NamedTuple):
    bluetooth_f1: float  # micro-F1 on OPOSUM test, from 0 to 1
    always_general_f1: float
    hotel_aspects: dict[str, list[str]]  # each of SPACE's aspects -> the proposals that match it


def evaluate_proposals(data: Path, held_out: HeldOut | None = None) -> ProposalScores:
    """Proposals see no label; the seed scorer that applies them has seen none of bluetooth."""
    nlp = (held_out or HeldOut(data)).pipeline(_DOMAIN, _proposed(data, _DOMAIN))
    mapping = commonest_gold(*_predictions(nlp, data, "dev"))
    predicted, gold = _predictions(nlp, data, "test")
    return ProposalScores(
        aspect_micro_f1([mapping.get(proposal, GENERAL) for proposal in predicted], gold),
        aspect_micro_f1([GENERAL] * len(gold), gold),
        matching_proposals(_proposed(data, "hotels"), read_space_seeds(data)),
    )


def commonest_gold(predicted: list[str], gold: list[list[str]]) -> dict[str, str]:
    """Each proposal's commonest gold aspect. "general" is no proposal, and stays what it is."""
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for proposal, aspects in zip(predicted, gold, strict=True):
        votes[proposal].update(aspects)
    return {name: vote.most_common(1)[0][0] for name, vote in votes.items() if name != GENERAL}


def matching_proposals(proposed: Seeds, reference: Seeds) -> dict[str, list[str]]:
    """Stands in for a reader: a proposal matches an aspect if it holds its heaviest seed."""
    heaviest = {aspect: max(words, key=words.__getitem__) for aspect, words in reference.items()}
    return {
        aspect: [name for name, seeds in proposed.items() if {word, f"{word}s"} & seeds.keys()]
        for aspect, word in heaviest.items()
    }


def _proposed(data: Path, corpus: str) -> Seeds:
    """What `suggest` writes for the corpus."""
    with open_reviews(review._asdict() for review in read_rated(data, corpus)) as reviews:
        return seeds_of(propose_aspects([review.text for review in reviews.sample(SAMPLE_SIZE)]))


def _predictions(
    nlp: Language, data: Path, split: Literal["dev", "test"]
) -> tuple[list[str], list[list[str]]]:
    references = read_oposum(nlp, data, _DOMAIN, split)
    classify = nlp.get_pipe("mate_aspects")
    docs = [classify(without_gold(reference)) for reference in references]
    predicted = [span._.aspect for doc in docs for span in doc.spans[SPANS_KEY]]
    return predicted, [gold for doc in references for gold in labels(doc)["gold_aspects"]]
