"""How well a clause would stand for its point as a quote, in the files and on the page alike."""

import math
from collections import Counter
from collections.abc import Iterable

from ..codebook import Entry
from ..summary.records import SIGN_OF_KIND, Opinion
from .wording import stems

_LABEL_WEIGHT = 3  # in examples
_FEWEST_STEMS = 3  # or a fragment with one of the words would be the best
_READABLE = range(25, 161)  # characters
# Beside the cosine of its words to the point's, which runs from 0 to 1.
_SAME_SIGN, _WELL_FORMED, _SALIENT = 0.25, 0.1, 0.2


class QuoteMerit:
    """It goes by words: the matcher reads a clause in its sentence, and a quote is read alone."""

    def __init__(self, points: Iterable[Entry]) -> None:
        uses = [(point, _uses(point)) for point in points]
        shared = Counter(stem for _, own in uses for stem in own)
        self._points = {point.id: (point.kind, _weights(own, shared)) for point, own in uses}

    def of(self, text: str, opinion: Opinion, points: Iterable[str]) -> tuple[int, ...]:
        """In hundredths, for each of the clause's points. `text` is its review's."""
        clause = text[opinion.start : opinion.end]
        words, signs = sorted(stems(clause)), {sign for _, sign in opinion.signs()}
        well_formed = sum([len(clause) in _READABLE, not clause[:1].islower(), clause[-1:] in ".!"])
        alone = _WELL_FORMED * well_formed + _SALIENT * round(opinion.salience, 4)
        length, merits = math.sqrt(max(len(words), _FEWEST_STEMS)), []
        for kind, weights in map(self._points.__getitem__, points):
            likeness = sum(weights.get(stem, 0) for stem in words) / length
            agrees = SIGN_OF_KIND[kind] in signs if kind in SIGN_OF_KIND else opinion.request
            merits.append(round(100 * (likeness + _SAME_SIGN * agrees + alone)))
        return tuple(merits)


def _uses(point: Entry) -> Counter[str]:
    texts = [point.label] * _LABEL_WEIGHT + [point.description, *point.examples]
    return Counter(stem for text in texts for stem in sorted(stems(text)))


def _weights(uses: Counter[str], shared: Counter[str]) -> dict[str, float]:
    """At unit length. A stem tells little if only one of its texts uses it, or many points do."""
    weights = {stem: count**2 / math.sqrt(shared[stem]) for stem, count in uses.items()}
    length = math.hypot(*weights.values())
    return {stem: weight / length for stem, weight in weights.items()}
