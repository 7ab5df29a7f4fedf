"""ABAE's topics: their nearest words, and their many-to-one mapping to aspects."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from spacy.tokens import Doc

from ...errors import OposumError
from ...models.network import get_network
from ...nn.paper.aspects import Abae
from ...training.gold import labels


class Topic(NamedTuple):
    aspect: str
    words: list[str]


def list_topics(aspects: Any, words: int = 10) -> list[Topic]:
    """`aspects` is a `mate_aspects` component whose model is ABAE."""
    network = _abae(aspects)
    names = aspects.model.get_ref("reader").attrs["names"][1:]
    nearest = (network.topics @ network.table[1:].T).argsort(1, descending=True)[:, :words]
    return [
        Topic(aspects.labels[aspect], [names[row] for row in rows])
        for aspect, rows in zip(network.mapping().tolist(), nearest.tolist(), strict=True)
    ]


def assign_topics(aspects: Any, mapping: Mapping[int, str]) -> None:
    assigned = _abae(aspects).assigned
    for topic, aspect in mapping.items():
        if topic not in range(len(assigned)) or aspect not in aspects.labels:
            raise OposumError(
                f"Cannot map topic {topic} to {aspect!r}: the topics are 0 to {len(assigned) - 1}, "
                f"and the aspects {', '.join(aspects.labels)}."
            )
        assigned[topic] = aspects.labels.index(aspect)


def commonest_labels(aspects: Any, docs: Sequence[Doc]) -> dict[int, str]:
    """For each topic, the commonest gold aspect of the clauses that it is likeliest for."""
    _abae(aspects)
    topics = aspects.predict(docs).outputs["topic_probabilities"].argmax(1).tolist()
    gold = (names for doc in docs for names in labels(doc)["gold_aspects"])
    votes = Counter(
        (topic, name) for topic, names in zip(topics, gold, strict=True) for name in names or ()
    )
    return dict(pair for pair, _ in reversed(votes.most_common()))


def _abae(aspects: Any) -> Abae:
    network = get_network(aspects.model)
    if not isinstance(network, Abae):
        raise OposumError("Only ABAE has topics. Train one as docs/training.md shows.")
    return network
