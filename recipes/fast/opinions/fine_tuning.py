"""The second stage: the coded domains, mixed with everything that the first stage learned from.

It has a loop of its own over packed arrays, because `spacy train` would spend a third of its time
on Docs. The settings were chosen on the coded development domains and the development splits.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import deepcopy
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import spacy
import torch
from spacy.util import minibatch
from torch import Tensor
from tqdm import trange

from spacy_oposum.evaluation.corpora.coded import coded_domains
from spacy_oposum.evaluation.corpora.rated import STAND_INS
from spacy_oposum.models.fast.whole_words import WordLexicon
from spacy_oposum.training.gold import SPANS_KEY, labels

from .coded import coded_docs, coded_entry, corrected_polarity
from .corpus import collect, plan_of
from .episodes import Plan, choose_source, draw_episode, endless
from .joint import JointNetwork
from .objective import EpisodeLabels, LossWeights, joint_loss
from .packed import Episode, PackedReview, pack, run_network

STEPS = 2000
_RATE, _WARM_UP_STEPS, _WEIGHT_DECAY, _LONGEST_GRADIENT = 0.003, 40, 0.1, 5.0
_MATCH_ONLY = 0.2
_LOSS_WEIGHTS = LossWeights(sign=0.5, polarity=2.0, rating=0.3, request=1.0)
# For each episode of a batch, the kinds of source to draw from, and its tokens.
_BATCH = [
    *[("coded", 600)] * 4,
    *[("labelled", 450)] * 2,
    ("rated", 400),
    ("products_spans|oposum", 300),
    *[("written", 350)] * 2,
    ("requests", 200),
    ("patterns", 60),
    ("statements", 140),
]
_OPOSUM_SEEDS = 0.7  # of the episodes of rated reviews that stand in for one of its domains
_OPOSUM_DOMAINS = {f"rated_{name}": f"oposum_{domain}" for domain, name in STAND_INS.items()}
_SURE_POLARITY, _SURE_CHANCE = 0.6, 0.95


class PackedCorpus(NamedTuple):
    reviews: dict[str, list[PackedReview]]  # by source
    plan: Plan


def packed_corpus(data: Path, teacher: JointNetwork, lexicon: WordLexicon) -> PackedCorpus:
    nlp = spacy.blank("en")
    nlp.add_pipe("edu_segmenter")
    real, others = collect(nlp, data)
    plan, by_source = plan_of(real + others, data), defaultdict(list)
    for doc in real + others:
        by_source[labels(doc)["source"]].append(doc)
    reviews = {source: pack(docs, lexicon) for source, docs in by_source.items()}
    for domain in coded_domains(data, "train"):
        docs = [doc for doc in coded_docs(nlp, domain, data) if len(doc.spans[SPANS_KEY])]
        source = labels(docs[0])["source"]
        reviews[source], plan[source] = pack(docs, lexicon), coded_entry(domain, docs)
    for source, own in reviews.items():
        _teach(own, plan[source]["kind"], teacher, lexicon)
    return PackedCorpus(reviews, plan)


def fine_tune(teacher: JointNetwork, corpus: PackedCorpus, lexicon: WordLexicon) -> JointNetwork:
    """A trained copy of `teacher`."""
    torch.manual_seed(0)
    network = deepcopy(teacher).train()
    network.settings["match_only"] = _MATCH_ONLY
    matrices, others = (
        [p for p in network.parameters() if (p.dim() > 1) == wide] for wide in (True, False)
    )
    groups = [{"params": matrices}, {"params": others, "weight_decay": 0}]
    optimizer = torch.optim.AdamW(groups, _RATE, weight_decay=_WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / _WARM_UP_STEPS, 1 - step / STEPS)
    )
    for _, batch in zip(trange(STEPS, mininterval=30), _batches(corpus), strict=False):
        given = [_labels_of(episode, teacher, lexicon) for episode in batch]
        optimizer.zero_grad()
        joint_loss(run_network(network, batch, lexicon), given, _LOSS_WEIGHTS).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), _LONGEST_GRADIENT, foreach=True)
        optimizer.step()
        schedule.step()
    return network.eval()


def _batches(corpus: PackedCorpus) -> Iterator[list[Episode]]:
    random = Random(0)
    streams = {source: endless(reviews, random) for source, reviews in corpus.reviews.items()}

    def drawn(kinds: str, tokens: int) -> Episode:
        source, reviews = choose_source(corpus.plan, kinds, random), []
        while tokens > 0:
            reviews.append(next(streams[source]))
            tokens -= len(reviews[-1].shapes)
        entry = corpus.plan[source]
        if source in _OPOSUM_DOMAINS and random.random() < _OPOSUM_SEEDS:
            entry = corpus.plan[_OPOSUM_DOMAINS[source]] | {"kind": entry["kind"]}
        return Episode(draw_episode(entry, [review.gold for review in reviews], random), reviews)

    while True:
        yield [drawn(kinds, tokens) for kinds, tokens in _BATCH]


def _labels_of(episode: Episode, teacher: JointNetwork, lexicon: WordLexicon) -> EpisodeLabels:
    """Rated reviews have no aspects but the teacher's, which keep what it knew of products."""
    drawn, reviews = episode
    mentions = None
    if drawn["kind"] == "rated" and drawn["categories"]:
        mentions = _answers(teacher, episode, lexicon)["mention.0"].sigmoid()
    stars = np.array([review.stars for review in reviews])
    return EpisodeLabels(drawn, [review.gold for review in reviews], stars, mentions)


def _teach(
    reviews: Sequence[PackedReview], kind: str, teacher: JointNetwork, lexicon: WordLexicon
) -> None:
    """Gives each clause the chances of praise and of complaint, and a polarity; NaN for none."""
    for some in minibatch(reviews, 100):
        answers = _answers(teacher, Episode({"categories": []}, some), lexicon)["polarity"]
        by_review = answers.cpu().split([len(review.lengths) for review in some])
        for review, answer in zip(some, by_review, strict=True):
            polarity = answer.numpy()
            signs = np.stack([polarity, -polarity], 1) / _SURE_POLARITY
            signs = signs.clip(0, 1) * _SURE_CHANCE
            if kind in ("written", "patterns", "statements"):
                polarity, signs[:] = np.array(review.gold["gold_polarity"], "float32"), np.nan
            elif "sentences" in review.gold:
                polarity, signs[:] = corrected_polarity(polarity, review.gold["sentences"]), np.nan
            review.gold["teacher"] = np.column_stack([signs, polarity])


@torch.no_grad()
def _answers(teacher: JointNetwork, episode: Episode, lexicon: WordLexicon) -> dict[str, Tensor]:
    return run_network(teacher.eval(), [episode], lexicon)
