"""A point's label: the member that says what the others say, and little else."""

import re
from collections import Counter
from collections.abc import Sequence

from ..summary.quoting import whole_statement
from ..summary.records import ScoredReview
from .statements import Statement

_PLAIN = re.compile(r"[\w ,'’-]+[.!]*")
_CANDIDATES = 60  # the most central members
_LONGEST = 100  # characters
# Worth in cosine, chosen by reading the labels of three review corpora.
_PLAIN_WORDS = range(3, 9)
_WORD_COST = 0.04  # for each word more or fewer
_FRAGMENT_COST = 0.3
_UNPOLISHED_COST = 0.15  # for a start in mid-sentence, and for each repeated word
_SHARED_WORD, _USUAL_SHARE = 0.4, 0.2  # a word gains or costs by how many members use it
_STRAY_COST, _CORE_SHARE = 0.35, 0.45
_CLEAR_SIGN = 0.4

Members = Sequence[tuple[float, Statement]]  # each with its cosine to the point


def keyword_of(members: Members) -> str:
    return Counter(word for _, member in members for word in member.content).most_common(1)[0][0]


def label_of(members: Members, reviews: Sequence[ScoredReview], keywords: set[str]) -> str:
    """`keywords` are those of all the points of its kind: a label should not stray into another."""
    uses = Counter(word for _, member in members for word in dict.fromkeys(member.content))
    worth = {
        word: _SHARED_WORD * (count / len(members) - _USUAL_SHARE)
        - _STRAY_COST * (word in keywords and count < _CORE_SHARE * len(members))
        for word, count in uses.items()
    }
    labels: dict[str, float] = {}
    for cosine, member in sorted(members, key=lambda pair: -pair[0])[:_CANDIDATES]:
        source, opinions, *_ = reviews[member.review]
        start, end, alone = whole_statement(source.text, opinions, member.clause)
        clause, label = opinions[member.clause], source.text[start:end].strip()
        length = len(label.split())
        score = (
            cosine
            + sum(worth[word] for word in dict.fromkeys(member.content))
            + _CLEAR_SIGN * abs(clause.polarity)
            - _WORD_COST * max(length - _PLAIN_WORDS[-1], _PLAIN_WORDS[0] - length, 0)
            - _WORD_COST * max(length - len(source.text[clause.start : clause.end].split()), 0)
            - _FRAGMENT_COST * (not alone or not _PLAIN.fullmatch(label) or label.isupper())
            - _UNPOLISHED_COST
            * (label[:1].islower() + len(member.content) - len(set(member.content)))
        )
        labels.setdefault(label, score)
    label = max(labels, key=labels.__getitem__)
    if len(label) > _LONGEST:
        label = label[:_LONGEST].rsplit(" ", 1)[0]
    return label.rstrip(" .!,")
