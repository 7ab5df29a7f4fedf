"""Sentiment Graph F1 (Barnes et al. 2022) and the MultiBooked poster's token-level F1."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example

from .opinion_tuples import GROUP, ROLES, OpinionTuple, get_opinions, set_opinions


def score_opinions(examples: Iterable[Example], **_: Any) -> dict[str, Any]:
    """Both metrics, counted in the gold tokens."""
    precisions, recalls, gold_tags, predicted_tags = [], [], [], []
    for example in examples:
        if GROUP not in example.reference.spans:
            continue
        predicted = _on_gold_tokens(example)
        found, gold = get_opinions(predicted), get_opinions(example.reference)
        precisions += [_credit(opinion, gold) for opinion in found]
        recalls += [_credit(opinion, found) for opinion in gold]
        gold_tags += bio_tags(example.reference)
        predicted_tags += bio_tags(predicted)
    precision, recall = fmean(precisions or [0]), fmean(recalls or [0])
    by_role = tag_scores(gold_tags, predicted_tags)
    return {
        "opinions_f": 2 * precision * recall / (precision + recall or 1),
        "opinions_p": precision,
        "opinions_r": recall,
        **{f"opinion_{role}s_f": score for role, score in by_role.items()},
    }


def bio_tags(doc: Doc) -> list[str]:
    """The poster's one layer of tags. Where roles overlap, expression wins, then target."""
    tags = ["O"] * len(doc)
    opinions = get_opinions(doc)
    for role in ROLES:
        for opinion in opinions:
            label = f"{role}-{opinion.polarity}" if role == "expression" else role
            for span in getattr(opinion, role):
                tags[span.start : span.end] = [f"B-{label}"] + [f"I-{label}"] * (len(span) - 1)
    return tags


def tag_scores(gold: Sequence[str], predicted: Sequence[str]) -> dict[str, float]:
    """For each role, its tags' F1 weighted by gold support. Holders count their first token."""
    support, guesses = Counter(gold), Counter(predicted)
    hits = Counter(tag for tag, guess in zip(gold, predicted, strict=True) if tag == guess)
    scores = {}
    for role in ROLES:
        tags = [tag for tag in support if tag[2:].startswith(role) and tag != "I-holder"]
        weighted = sum(support[t] * 2 * hits[t] / (support[t] + guesses[t]) for t in tags)
        scores[role] = weighted / (sum(support[tag] for tag in tags) or 1)
    return scores


def _credit(opinion: OpinionTuple, others: list[OpinionTuple]) -> float:
    """The mean share of its tokens, over the roles, that its best match covers."""
    best = 0.0
    for other in others:
        if other.sentiment == opinion.sentiment:
            shares = [_share(opinion.tokens(role), other.tokens(role)) for role in ROLES]
            if all(shares):
                best = max(best, fmean(shares))
    return best


def _share(own: frozenset[int], other: frozenset[int]) -> float:
    return len(own & other) / len(own) if own else float(not other)


def _on_gold_tokens(example: Example) -> Doc:
    doc = Doc(example.reference.vocab, words=[token.text for token in example.reference])
    opinions = get_opinions(example.predicted)
    for opinion in opinions:
        for role in ROLES:
            aligned = [example.alignment.x2y[s.start : s.end] for s in getattr(opinion, role)]
            setattr(opinion, role, [doc[min(i) : max(i) + 1] for i in aligned if len(i)])
    set_opinions(doc, opinions)
    return doc
