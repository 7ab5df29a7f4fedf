"""Scored reviews in a temporary file, where they wait until the points are known."""

import marshal
from collections.abc import Iterator, Sequence
from typing import IO

from ..summary.records import Opinion, ScoredReview, Source
from .mentions import Mentions, Subjects
from .points import find_points, lot_of, sampling_rate
from .statements import StatementReader

_VECTOR = Opinion._fields.index("vector")
_SIZE_BYTES = 8


def write_batch(file: IO[bytes], reviews: Sequence[ScoredReview], *, vectors: bool) -> None:
    """Without the clauses' vectors, which points do not always need, this is far smaller."""

    def fields(opinion: Opinion) -> tuple:
        return tuple(opinion) if vectors else (*opinion[:_VECTOR], b"", *opinion[_VECTOR + 1 :])

    plain = [
        (tuple(source), list(map(fields, opinions)), *rest) for source, opinions, *rest in reviews
    ]
    packed = marshal.dumps(plain)
    file.write(len(packed).to_bytes(_SIZE_BYTES) + packed)


def read_batches(file: IO[bytes]) -> Iterator[list[ScoredReview]]:
    file.seek(0)
    while size := int.from_bytes(file.read(_SIZE_BYTES)):
        yield [
            ScoredReview(Source._make(source), list(map(Opinion._make, opinions)), *rest)
            for source, opinions, *rest in marshal.loads(file.read(size))
        ]


def read_mentions(
    file: IO[bytes], characters: int, aspects: Sequence[str], reader: StatementReader
) -> Mentions:
    """Finds the points of one file's reviews, which have so many characters, and counts them."""
    rate = sampling_rate(characters)
    sample = [review for batch in read_batches(file) for review in batch if lot_of(review) < rate]
    finder = find_points(sample, reader)
    mentions = Mentions(Subjects(finder.points, aspects))
    for batch in read_batches(file):
        for review, points in zip(batch, finder.assign(batch), strict=True):
            mentions.add(mentions.subjects.row(review, points))
    return mentions
