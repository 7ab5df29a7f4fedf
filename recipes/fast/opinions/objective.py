"""What the joint network minimizes: each kind of episode's own labels, and the teacher's."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import torch
from spacy.util import registry
from torch import Tensor
from torch.nn import functional

from spacy_oposum.models.gold import Gold, Objective
from spacy_oposum.models.network import Tensors
from spacy_oposum.nn.fast.opinions import opinion_chances
from spacy_oposum.nn.fast.seed_attention import Reading
from spacy_oposum.nn.losses import rating_likelihood_loss
from spacy_oposum.nn.ragged import group_max
from spacy_oposum.summary.records import REQUEST
from spacy_oposum.training.gold import labels

from .episodes import episodes_of
from .sources import MENTIONED

_COLUMNS = {"+": [0, 1], "-": [0, 2], "mixed": [0, 1, 2], "0": [0], MENTIONED: [0]}
# By kind of episode, the weights of (mention, praise, complaint) where a label is given, and where
# none is. Most annotators mark opinions and not mere mentions, and keywords miss much.
_WEIGHTS = {
    "labelled": ((0.2, 1, 1), (0.2, 1, 1)),
    "coded": ((0.225, 0.75, 0.75), (0.225, 0.75, 0.75)),
    "products_spans": ((0.1, 0.5, 0.5), (0.05, 0.3, 0.3)),
    "oposum": ((0.8, 0, 0), (0.8, 0, 0)),
    "written": ((0.3, 0.5, 0.5), (0.3, 0.5, 0.5)),
    "rated": ((0.15, 0, 0), (0.1, 0, 0)),
}
_BESIDE_THE_LABEL = 0.3  # another clause of the sentence, where the label's own is known
_FORUM_REQUEST = 2.0
_UNMARKED_REQUEST = 0.15  # reviews hold few requests, but nobody marked those
_WHOLE_REVIEW, _CODED_REQUEST, _TAUGHT_MENTIONS = 0.5, 0.4, 0.5
CLAUSES = 100  # losses are sums, brought to this scale


class LossWeights(NamedTuple):
    """Each weighs a loss against that of the labels."""

    sign: float
    polarity: float
    rating: float
    request: float


class EpisodeLabels(NamedTuple):
    episode: dict[str, Any]
    golds: Sequence[dict[str, Any]]  # a review's "teacher" has a row for each of its clauses
    stars: np.ndarray  # (reviews,), NaN where there are none
    taught_mentions: Tensor | None = None  # (clauses, aspects), in the place of labels


@registry.misc("spacy_oposum.JointObjective.v1")
def make_joint_objective(sign: float, polarity: float, rating: float, request: float) -> Objective:
    """For rebuilding the bundled weights. Each setting weighs a loss against that of the labels."""
    return partial(_loss_of_examples, weights=LossWeights(sign, polarity, rating, request))


def _loss_of_examples(outputs: Tensors, gold: Gold, *, weights: LossWeights) -> Tensor:
    golds, stars = [labels(example.reference) for example in gold.examples], gold.ratings()
    batch = [
        EpisodeLabels(episode, [golds[i] for i in members], stars[members])
        for episode, members in episodes_of([example.predicted for example in gold.examples])
    ]
    return joint_loss(outputs, batch, weights)


def joint_loss(outputs: Tensors, batch: Sequence[EpisodeLabels], weights: LossWeights) -> Tensor:
    """outputs: Those of `JointNetwork`, for the same episodes."""
    like, golds = outputs["polarity"], [gold for each in batch for gold in each.golds]
    total = like.new_zeros(())
    for i, each in enumerate(batch):
        if each.episode["categories"]:
            reading = Reading(outputs[f"mention.{i}"], outputs[f"signs.{i}"])
            total = total + _aspect_loss(reading, each, weights.sign)

    taught = like.new_tensor(_taught(golds)[:, 2])
    known = ~taught.isnan()
    total = total + weights.polarity * (like[known] - taught[known]).square().sum()
    stars = np.concatenate([each.stars for each in batch])
    rated = np.flatnonzero(~np.isnan(stars))
    shares = like.new_tensor((stars[rated] - 1) / 4)
    total = total + weights.rating * rating_likelihood_loss(outputs["review"][rated], shares).sum()
    return (total + weights.request * _request_loss(outputs["request"], golds)) / CLAUSES


def _aspect_loss(reading: Reading, given: EpisodeLabels, sign_weight: float) -> Tensor:
    episode, golds, _, mentions = given
    loss = sign_weight * _sign_loss(reading, reading.mention.new_tensor(_taught(golds)[:, :2]))
    if mentions is not None:
        misses = functional.binary_cross_entropy_with_logits
        return loss + _TAUGHT_MENTIONS * misses(reading.mention, mentions, reduction="sum")
    if episode["kind"] == "coded":
        loss = loss + _WHOLE_REVIEW * _review_loss(reading, golds, episode)
    return loss + _label_loss(reading, golds, episode)


def _taught(golds: Sequence[dict[str, Any]]) -> np.ndarray:
    return np.concatenate([gold["teacher"] for gold in golds])


def _clause_counts(golds: Sequence[dict[str, Any]]) -> np.ndarray:
    return np.array([len(gold["teacher"]) for gold in golds])


def _review_loss(
    reading: Reading, golds: Sequence[dict[str, Any]], episode: dict[str, Any]
) -> Tensor:
    """A review is counted by its likeliest clause, so one false alarm in a long one is enough."""
    columns = {categories[0]: i for i, categories in enumerate(episode["categories"])}
    said = np.zeros((len(golds), len(columns), 2), "float32")
    for review, gold in enumerate(golds):
        for category, sign, *_ in gold["opinions"]:
            if category in columns and sign != MENTIONED:
                said[review, columns[category], "+-".index(sign)] = 1
    chances = opinion_chances(reading).flatten(1)
    counts = torch.tensor(_clause_counts(golds), device=chances.device)
    best = group_max(chances, counts).clamp(1e-6, 1 - 1e-5)
    return functional.binary_cross_entropy(best, best.new_tensor(said).flatten(1), reduction="sum")


def _label_loss(
    reading: Reading, golds: Sequence[dict[str, Any]], episode: dict[str, Any]
) -> Tensor:
    """A label holds if any of the clauses that may express it does; nothing else may be said."""
    counts = _clause_counts(golds)
    given, absent = (np.array(each, "float32") for each in _WEIGHTS[episode["kind"]])
    against = np.ones((*reading.mention.shape, 3), "float32")
    places = np.arange(against.size).reshape(against.shape)
    columns: dict[str, list[int]] = {}
    for aspect, categories in enumerate(episode["categories"]):
        for category in categories:
            columns.setdefault(category, []).append(aspect)
    bags: dict[tuple[int, ...], float] = {}
    expressed = []
    for gold, first, count in zip(golds, counts.cumsum() - counts, counts, strict=True):
        for category in gold.get("unjudged", ()):
            against[first : first + count, columns.get(category, [])] = 0
        for category, sign, _, rows, sure in gold["opinions"]:
            rows = [first + row for row in rows]
            if category is None:  # an opinion without a target may be of any aspect
                against[rows] = np.minimum(against[rows], _BESIDE_THE_LABEL)
            for aspect in columns.get(category, ()):
                bag = gold.get("bags") and np.equal(gold["bags"], gold["bags"][rows[0] - first])
                beside = rows if bag is None else first + np.flatnonzero(bag)
                for column in _COLUMNS[sign]:
                    against[beside, aspect, column] = _BESIDE_THE_LABEL * sure
                    bags[tuple(places[rows, aspect, column].tolist())] = given[column]
                expressed += (
                    places[rows, aspect][:, [0, 1, 2] if sign == MENTIONED else _COLUMNS[sign]]
                    .ravel()
                    .tolist()
                )
    against.ravel()[expressed] = 0
    chances = torch.cat([reading.mention.sigmoid()[..., None], opinion_chances(reading)], 2)
    log_not = (1 - chances.clamp(max=1 - 1e-5)).log()
    loss = -(log_not * log_not.new_tensor(against * absent)).sum()
    return loss + _any_of(log_not.flatten(), bags)


def _any_of(log_not: Tensor, bags: dict[tuple[int, ...], float]) -> Tensor:
    """The noisy-or's negative log-likelihood that each bag of places holds a true one."""
    device = log_not.device
    places = torch.tensor(
        [place for bag in bags for place in bag], dtype=torch.int64, device=device
    )
    owners = torch.tensor(
        [i for i, bag in enumerate(bags) for _ in bag], dtype=torch.int64, device=device
    )
    none = log_not.new_zeros(len(bags)).index_add(0, owners, log_not[places])
    return -((1e-6 - none.expm1()).log() * log_not.new_tensor(list(bags.values()))).sum()


def _sign_loss(reading: Reading, taught: Tensor) -> Tensor:
    """Whatever aspects a clause has should mostly have the sign that the teacher gives it."""
    targets = torch.cat([1 - taught.sum(1, keepdim=True), taught], 1).nan_to_num()
    log_chances = functional.pad(reading.signs, (1, 0)).log_softmax(2)
    weights = reading.mention.detach().sigmoid() + 0.3 / reading.mention.shape[1]
    return -(weights * (log_chances * targets[:, None]).sum(2)).sum()


def _request_loss(logits: Tensor, golds: Sequence[dict[str, Any]]) -> Tensor:
    counts = _clause_counts(golds)
    against = np.full(len(logits), _UNMARKED_REQUEST, "float32")
    bags: dict[tuple[int, ...], float] = {}
    for gold, first, count in zip(
        golds, (counts.cumsum() - counts).tolist(), counts.tolist(), strict=True
    ):
        rows = range(first, first + count)
        if "request" in gold:  # of the whole sentence
            against[rows] = not gold["request"]
            bags |= {tuple(rows): _FORUM_REQUEST} if gold["request"] else {}
        for sentence in gold.get("sentences", ()):
            own = tuple(rows[row] for row in sentence.rows)
            against[list(own)] = _CODED_REQUEST / 2 * (REQUEST not in sentence.kinds)
            bags |= {own: _CODED_REQUEST} if REQUEST in sentence.kinds else {}
        for row, asks in zip(rows, gold.get("requests", ()), strict=False):
            against[row] = _UNMARKED_REQUEST * (asks is False)
            bags |= {(row,): 0.5} if asks else {}
    log_not = functional.logsigmoid(-logits)
    return _any_of(log_not, bags) - (log_not * logits.new_tensor(against)).sum()
