"""Two passes over the reviews: the first scores them, and the second counts their points.

Each is made of jobs that are safe to run again, as a cluster does when it loses a worker.
"""

from functools import partial
from pathlib import Path
from random import Random

from spacy.util import minibatch

from ..findings.counting import Counted, Counting, Totals
from ..findings.table import Index, OpinionTable, Part, write_part
from ..report.embedded import MAX_REVIEWS, review_elements
from ..report.opinions_csv import OpinionsCsv, compressed_rows
from ..reviews.collection import Reviews
from ..reviews.partitions import Batch
from ..summary.candidates import CANDIDATES
from .scoring import SavedScorer, Scorer
from .workers import Workers

_BATCH_CHARS = 100_000
_MAX_BATCH_REVIEWS = 1000
# Small jobs keep workers evenly busy and progress moving; large ones mean fewer results to merge.
_JOBS_WANTED = 64
_MAX_JOB_BATCHES = 8
_QUOTES_BYTES = 250_000_000
_FEWEST_CANDIDATES = 5


def score_reviews(reviews: Reviews, scorer: Scorer, workers: Workers, folder: Path) -> OpinionTable:
    """A score's last bits depend on its batch, so batches ignore how the input was split."""
    size = min(max(int(_BATCH_CHARS / reviews.mean_chars), 1), _MAX_BATCH_REVIEWS)
    batches = min(max(len(reviews) // size // _JOBS_WANTED, 1), _MAX_JOB_BATCHES)
    jobs = [
        (batch, folder / f"opinions-{index}.arrow")
        for index, batch in enumerate(reviews.batches(size * batches))
    ]
    workers = workers if scorer.portable else workers._replace(map=map)
    shared = scorer if workers.share_memory else scorer.saved(folder / "pipeline")
    score = partial(_score, scorer=shared, aspects=scorer.labels, batch_size=size)
    indexes = workers.run("Scoring", score, jobs, [batch.size for batch, _ in jobs])
    return OpinionTable(indexes, _candidates_cap(reviews, len(scorer.labels)))


def count_reviews(
    table: OpinionTable, counting: Counting, workers: Workers, csv: OpinionsCsv, *, with_page: bool
) -> tuple[Totals, list[str]]:
    """-> the counts, and the reviews of report.html. Their clauses are added to `csv`."""
    totals, page = Totals(counting.subjects), []
    room = min(len(table), MAX_REVIEWS) if with_page else 0
    count = partial(_count, counting=counting, total=len(table), room=room)
    sizes = [len(part.places) for part in table.parts]
    for counted, rows, elements in workers.run("Counting", count, table.parts, sizes):
        totals.add(counted)
        csv.append(rows)
        page.append(elements)
    return totals, page


def _score(
    job: tuple[Batch, Path], *, scorer: Scorer | SavedScorer, aspects: list[str], batch_size: int
) -> Index:
    reviews, path = job
    batches = map(scorer.scored, minibatch(reviews.read(), batch_size))
    return write_part(path, [review for batch in batches for review in batch], aspects)


def _count(part: Part, *, counting: Counting, total: int, room: int) -> tuple[Counted, bytes, str]:
    """The page has `room` for so many of the `total` reviews."""
    reviews, subjects = counting.read(part), counting.subjects
    share = part.places.stop * room // total - part.places.start * room // total
    # At random: every tenth review might be of one product, in an export that takes turns.
    drawn = sorted(Random(part.places.start).sample(range(len(reviews)), share))
    return (
        counting.count_reviews(part, reviews),
        compressed_rows(reviews, {point.id: point.label for point in subjects.points}),
        review_elements([reviews[place] for place in drawn], subjects.aspects),
    )


def _candidates_cap(reviews: Reviews, aspects: int) -> int:
    """Fewer candidate quotes where those of all the products would not fit in memory together."""
    # Measured on hotel and headphone reviews: opinions a review, and bytes for each thing kept.
    opinions = max(reviews.mean_chars / 110, 1)
    candidate_bytes, review_bytes = 900, reviews.mean_chars + 400
    for cap in range(CANDIDATES, _FEWEST_CANDIDATES, -1):
        most = 2 * aspects * cap
        needed = sum(
            min(size * opinions, most) * candidate_bytes + min(size, most) * review_bytes
            for size in reviews.product_sizes.values()
        )
        if needed <= _QUOTES_BYTES:
            return cap
    return _FEWEST_CANDIDATES
