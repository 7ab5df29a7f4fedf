"""Finds the fragments of opinions in a text, and which of them belong together."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from .ragged import gathered_sum, group_of_row, place_in_group
from .weights import Network

N_ROLES = 3
N_SENTIMENTS = 3
OUTSIDE, BEGIN, INSIDE = range(3)
# A fragment can be linked to this many that follow it, which keeps the pairs linear in number.
REACH = 16
# A fragment takes in every token with this probability of its role.
EXTENT = 0.3
GAP_BUCKETS = (0, 1, 2, 3, 4, 6, 9, 14, 22)


class OpinionGraph(Network):
    """A BIO tagger for each role, and classifiers over the tagged fragments and their pairs.

    A fragment is an unbroken run of tokens in one role. Two are linked when some opinion holds
    both: that joins an expression to its target and holder, and the parts of an interrupted span.
    """

    def __init__(self, *, input_width: int, width: int, dropout: float) -> None:
        super().__init__(input_width=input_width, width=width, dropout=dropout)
        self.dropout = nn.Dropout(dropout)
        self.project = nn.Linear(input_width, width)
        self.window = nn.Linear(3 * width, width)
        self.tag = nn.Linear(width, N_ROLES * 3)
        self.fragment = nn.Linear(3 * width, width)
        self.role = nn.Embedding(N_ROLES, width)
        self.sentiment = nn.Linear(width, N_SENTIMENTS)
        self.strong = nn.Linear(width, 1)
        self.pair = nn.Linear(4 * width, width)
        self.gap = nn.Embedding(len(GAP_BUCKETS) + 1, width)
        self.skipped = nn.Embedding((N_ROLES * N_ROLES) * 3**N_ROLES, width)
        self.link = nn.Sequential(
            nn.GELU(), nn.Linear(width, width), nn.GELU(), nn.Linear(width, 1)
        )
        for embedding in (self.role, self.gap, self.skipped):
            nn.init.normal_(embedding.weight, std=0.1)

    def forward(
        self, states: Tensor, lengths: Tensor, threshold: Tensor, fragments: Tensor | None = None
    ) -> dict[str, Tensor]:
        """
        states: (tokens, input_width), the passages end to end.
        lengths: (passages,)
        fragments: (fragments, 3) sorted rows of start, end and role: the gold ones, or None to
            take the tagged runs in which some token's probability is above `threshold`.

        Returns `fragments`, `pairs` (pairs, 2) of indexes into them, and the logits of `tags`
        (tokens, roles, 3), `sentiment` (fragments, 3), `strong` (fragments,) and `links` (pairs,).
        """
        passage = torch.repeat_interleave(lengths)
        continues = F.pad(passage[1:] == passage[:-1], (1, 0))
        tokens = self._in_context(states, continues)
        tags = self.tag(tokens).unflatten(1, (N_ROLES, 3))
        if fragments is None:
            fragments = _tagged_runs(tags, continues, threshold)

        start, end, role = fragments.unbind(1)
        edges_and_mean = torch.cat([tokens[start], tokens[end - 1], _mean(tokens, start, end)], 1)
        vectors = self.dropout(F.gelu(self.fragment(edges_and_mean) + self.role(role)))

        pairs = _nearby_pairs(passage[start])
        left, right = pairs.unbind(1)
        between = _mean(tokens, end[left], torch.maximum(end[left], start[right]))
        gap = torch.bucketize(start[right] - end[left], start.new_tensor(GAP_BUCKETS))
        both = [vectors[left], vectors[right], vectors[left] * vectors[right], between]
        layout = self.gap(gap) + self.skipped(_role_pattern(role, left, right))
        return {
            "tags": tags,
            "fragments": fragments,
            "sentiment": self.sentiment(vectors),
            "strong": self.strong(vectors).squeeze(1),
            "pairs": pairs,
            "links": self.link(self.pair(torch.cat(both, 1)) + layout).squeeze(1),
        }

    def _in_context(self, states: Tensor, continues: Tensor) -> Tensor:
        tokens = self.project(self.dropout(states))
        before = tokens.roll(1, 0) * continues[:, None]
        after = (tokens * continues[:, None]).roll(-1, 0)
        return self.dropout(tokens + F.gelu(self.window(torch.cat([before, tokens, after], 1))))


def opinion_loss(scores: dict[str, Tensor], members: Tensor, polarities: Tensor) -> Tensor:
    """The cross-entropies of tags, links, sentiment and strength, summed and taken per token.

    members: (opinions, fragments), true where the opinion holds the fragment.
    polarities: (opinions, 2), the index of the sentiment, and 1 if it is strong.
    """
    tags = torch.full_like(scores["tags"][..., 0], OUTSIDE, dtype=torch.long)
    for start, end, role in scores["fragments"].tolist():
        tags[start:end, role] = INSIDE
        tags[start, role] = BEGIN
    left, right = scores["pairs"].unbind(1)
    linked = (members[:, left] & members[:, right]).any(0)
    is_expression = scores["fragments"][:, 2] == N_ROLES - 1
    opinion, fragment = (members & is_expression).nonzero().unbind(1)
    sentiment, strong = polarities[opinion].unbind(1)
    binary = F.binary_cross_entropy_with_logits
    return (
        F.cross_entropy(scores["tags"].flatten(0, 1), tags.flatten(), reduction="sum")
        + binary(scores["links"], linked.float(), reduction="sum")
        + F.cross_entropy(scores["sentiment"][fragment], sentiment, reduction="sum")
        + binary(scores["strong"][fragment], strong.float(), reduction="sum")
    ) / len(tags)


def _tagged_runs(tags: Tensor, continues: Tensor, threshold: Tensor) -> Tensor:
    probability = 1 - tags.softmax(2)[..., OUTSIDE]
    tagged = probability > threshold.clamp(max=EXTENT)
    goes_on = tagged & tagged.roll(1, 0) & continues[:, None]
    goes_on &= tags[..., INSIDE] > tags[..., BEGIN]
    role, start = (tagged & ~goes_on).T.nonzero().unbind(1)
    last = (tagged & ~goes_on.roll(-1, 0)).T.nonzero()[:, 1]
    sure = F.pad((probability > threshold).cumsum(0), (0, 0, 1, 0))
    runs = torch.stack([start, last + 1, role], 1)[sure[last + 1, role] > sure[start, role]]
    return runs[runs[:, 0].argsort(stable=True)]


def _mean(tokens: Tensor, start: Tensor, end: Tensor) -> Tensor:
    lengths = end - start
    index = start[group_of_row(lengths)] + place_in_group(lengths)
    return gathered_sum(tokens, index, lengths) / lengths.clamp(min=1)[:, None]


def _nearby_pairs(passage: Tensor) -> Tensor:
    following = F.pad(passage, (0, REACH + 1), value=-1).unfold(0, REACH, 1)[1 : len(passage) + 1]
    left, offset = (following == passage[:, None]).nonzero().unbind(1)
    return torch.stack([left, left + offset + 1], 1)


def _role_pattern(role: Tensor, left: Tensor, right: Tensor) -> Tensor:
    """One number for a pair's roles and how many of each role (0, 1, more) lie between them."""
    seen = F.one_hot(role, N_ROLES).cumsum(0)
    skipped = (seen[right - 1] - seen[left]).clamp(max=2)
    digits = 3 ** torch.arange(N_ROLES, device=role.device)
    return (role[left] * N_ROLES + role[right]) * 3**N_ROLES + (skipped * digits).sum(1)
