"""Counts of an opinion corpus, and the agreement between two annotations of it."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from spacy.tokens import Doc

from ..errors import OposumError
from ..pipeline.opinion_tuples import ROLES, OpinionTuple, get_opinions

POLARITY_SCALE = {
    "strong negative": 0,
    "negative": 1,
    "neutral": 1.5,
    "strong neutral": 1.5,
    "positive": 2,
    "strong positive": 3,
}


def corpus_statistics(docs: Sequence[Doc]) -> dict[str, float]:
    """The poster's Table 2: a span counts once for each opinion that it is part of."""
    opinions = [opinion for doc in docs for opinion in get_opinions(doc)]
    return {
        "texts": len(docs),
        "mean tokens": fmean(map(len, docs)),
        **{f"{role}s": sum(bool(getattr(o, role)) for o in opinions) for role in ROLES},
    }


def agreement(first: Mapping[str, Doc], second: Mapping[str, Doc]) -> dict[str, float | None]:
    """AvgAgr for each role (the poster's equation 1) and polarity MSE (equation 2).

    Spans match when they overlap (Wiebe et al. 2005). None where there is nothing to compare.
    """
    if unpaired := sorted(first.keys() ^ second.keys()):
        raise OposumError(
            f"Only one of the two sets has {unpaired[0]!r}: they need the same texts."
        )
    for name in first:
        if first[name].text != second[name].text:
            raise OposumError(f"The text of {name!r} differs between the two sets.")
    pairs = [(get_opinions(first[name]), get_opinions(second[name])) for name in first]
    scores: dict[str, float | None] = {}
    for role in ROLES:
        forth = [match for a, b in pairs for match in _matches(a, b, role)]
        back = [match for a, b in pairs for match in _matches(b, a, role)]
        shares = fmean(forth or [0]), fmean(back or [0])
        scores[f"{role}s"] = fmean(shares) if forth or back else None
    errors = [
        (a_value - b_value) ** 2
        for a, b in pairs
        for a_characters, a_value in _rated_expressions(a)
        for b_characters, b_value in _rated_expressions(b)
        if a_characters & b_characters
    ]
    return {**scores, "polarity MSE": fmean(errors) if errors else None}


def _matches(own: list[OpinionTuple], other: list[OpinionTuple], role: str) -> list[bool]:
    covered = {offset for opinion in other for offset in _characters(opinion, role)}
    return [bool(span & covered) for span in {_characters(o, role) for o in own} if span]


def _rated_expressions(opinions: list[OpinionTuple]) -> set[tuple[frozenset[int], float]]:
    return {(_characters(o, "expression"), POLARITY_SCALE[o.polarity]) for o in opinions}


def _characters(opinion: OpinionTuple, role: str) -> frozenset[int]:
    return frozenset(i for s in getattr(opinion, role) for i in range(s.start_char, s.end_char))
