"""Between opinion tuples and the linked fragments that the network sees."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

import numpy
from spacy.tokens import Doc, Span
from spacy.training import Example
from torch import Tensor

from .opinion_tuples import ROLES, SENTIMENTS, OpinionTuple, get_opinions

Fragment = tuple[int, int, int]  # start, end and role; tokens are counted through the batch
Mention = list[int]  # the fragments that together fill one role
Links = dict[int, dict[int, float]]
HOLDER, TARGET, EXPRESSION = range(len(ROLES))


def gold_fragments(
    example: Example, positions: dict[int, int]
) -> Iterator[tuple[OpinionTuple, list[Fragment]]]:
    """Each gold opinion with its fragments inside one passage.

    `positions` maps the passage's tokens, by index in the predicted Doc, to places in the batch.
    """
    aligned = example.alignment.y2x
    for opinion in get_opinions(example.reference):
        fragments = []
        for role, name in enumerate(ROLES):
            for span in getattr(opinion, name):
                places = [positions[i] for i in aligned[span.start : span.end] if i in positions]
                if places:
                    fragments.append((min(places), max(places) + 1, role))
        if fragments:
            yield opinion, fragments


def link_opinions(
    scores: dict[str, Tensor], tokens: list[tuple[Doc, int]]
) -> Iterator[OpinionTuple]:
    """One opinion for each expression and target linked to it. `tokens` are the batch's."""
    fragments = scores["fragments"].tolist()
    sentiments = scores["sentiment"].softmax(1).cpu().numpy()
    strengths = scores["strong"].sigmoid().cpu().numpy()
    links: Links = defaultdict(dict)
    probabilities = scores["links"].sigmoid().tolist()
    for (left, right), probability in zip(scores["pairs"].tolist(), probabilities, strict=True):
        links[left][right] = links[right][left] = probability
    roles = [role for _, _, role in fragments]
    mentions = _join_fragments(roles, links)

    def spans(mention: Mention) -> list[Span]:
        ends = [(tokens[fragments[i][0]], tokens[fragments[i][1] - 1]) for i in mention]
        return [doc[first : last + 1] for (doc, first), (_, last) in ends]

    def linked(expression: Mention, role: int) -> list[Mention]:
        """Best first, or one empty mention."""
        likely = [(p, j) for i in expression for j, p in links[i].items() if p > 0.5]
        return [mentions[j] for _, j in sorted(likely, reverse=True) if roles[j] == role] or [[]]

    for index, expression in enumerate(mentions):
        if roles[index] != EXPRESSION or expression[0] != index:
            continue
        sentiment = SENTIMENTS[int(numpy.argmax(sentiments[expression].sum(0)))]
        strong = bool(strengths[expression].mean() > 0.5)
        holder = linked(expression, HOLDER)[0]
        for target, _ in groupby(sorted(linked(expression, TARGET))):
            yield OpinionTuple(spans(holder), spans(target), spans(expression), sentiment, strong)


def _join_fragments(roles: list[int], links: Links) -> list[Mention]:
    """For each fragment, its mention: it joins the likeliest earlier one of its role, if any."""
    mentions: list[Mention] = []
    for index, role in enumerate(roles):
        earlier = [(p, j) for j, p in links[index].items() if j < index and roles[j] == role]
        probability, best = max(earlier, default=(0.0, index))
        mentions.append(mentions[best] if probability > 0.5 else [])
        mentions[index].append(index)
    return mentions
