"""Several kinds of training text as one stream."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from spacy.tokens import Doc


class Source(NamedTuple):
    """One kind of training text."""

    docs: Sequence[Doc]
    share: float  # of the tokens, relative to the other sources


def mix(sources: Iterable[Source]) -> Iterator[Doc]:
    """An endless stream in which each source keeps to its share, and is shuffled for each pass."""

    def timed(source: Source, random: Random) -> Iterator[tuple[float, Doc]]:
        time = 0.0
        while source.docs:
            for doc in random.sample(source.docs, len(source.docs)):
                yield time, doc
                time += max(len(doc), 1) / source.share

    streams = [timed(source, Random(number)) for number, source in enumerate(sources)]
    return (doc for _, doc in heapq.merge(*streams, key=lambda pair: pair[0]))
