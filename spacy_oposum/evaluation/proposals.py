"""How good the aspects are that `suggest` proposes."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from spacy.language import Language

from ..analysis.aspects import read_vocabulary
from ..findings.proposals import propose_aspects, seeds_of
from ..metrics import aspect_micro_f1
from ..reviews.collection import open_reviews
from ..seeds import Seeds
from ..summary.records import GENERAL
from .corpora.oposum import Split, read_oposum
from .corpora.rated import read_rated
from .corpora.space import read_space_seeds
from .experiment import Experiment, annotate, gold, predicted
from .tables import Row, Table

_DOMAIN = "bluetooth"
_PROPOSALS = 12


def proposal_tables(experiment: Experiment) -> Iterator[Table]:
    """Proposals see no label; the seed scorer that applies them has seen none of bluetooth."""
    data = experiment.data
    nlp = experiment.seeded(_proposed(data, _DOMAIN))
    mapping = commonest_gold(*_predictions(nlp, data, "dev"))
    found, right = _predictions(nlp, data, experiment.split)
    answers = {
        'always "general"': [GENERAL] * len(right),
        f"proposals, {experiment.name}": [mapping.get(proposal, GENERAL) for proposal in found],
    }
    matches = matching_proposals(_proposed(data, "hotels"), read_space_seeds(data))
    matched = sorted(aspect for aspect, proposals in matches.items() if proposals)
    yield Table(
        "Aspects proposed by `suggest`",
        [Row(name, {"micro-F1": 100 * aspect_micro_f1(a, right)}) for name, a in answers.items()],
        f"Twelve proposals from the bluetooth corpus, each mapped to its commonest gold aspect on "
        f"dev, scored on {experiment.split}. Those from the hotel corpus hold the heaviest seed of "
        f"{len(matched)} of SPACE's {len(matches)} aspects: {', '.join(matched)}.",
    )


def commonest_gold(found: list[str], right: list[list[str]]) -> dict[str, str]:
    """Each proposal's commonest gold aspect. "general" is no proposal, and stays what it is."""
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for proposal, aspects in zip(found, right, strict=True):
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
    """What `suggest` would write for the corpus if there were no presets."""
    with open_reviews(review._asdict() for review in read_rated(data, corpus)) as reviews:
        return seeds_of(propose_aspects(read_vocabulary(reviews), _PROPOSALS))


def _predictions(nlp: Language, data: Path, split: Split) -> tuple[list[str], list[list[str]]]:
    references = read_oposum(nlp, data, _DOMAIN, split)
    docs = annotate(nlp, references, "mate_aspects")
    return predicted(docs, "aspect"), gold(references, "aspects")
