"""The aspects for an export whose user names none: one path for `summarize` and `suggest`."""

from ..findings.choice import Choice, choose
from ..findings.proposals import Vocabulary
from ..pipeline.assemble import default_pipeline
from ..reviews.collection import Reviews
from ..summary.records import ScoredReview, Source
from .scoring import Scorer

# About two seconds' work. The aspects of the review corpora hardly change with more.
_SAMPLE_REVIEWS, _SAMPLE_CHARACTERS = 3000, 500_000
_REVIEW_CHARACTERS = 1500


def choose_aspects(reviews: Reviews, count: int | None = None) -> Choice:
    return choose(read_vocabulary(reviews), count)


def read_vocabulary(reviews: Reviews) -> Vocabulary:
    """Of a sample, as the bundled English pipeline reads it."""
    enough = int(_SAMPLE_CHARACTERS / min(reviews.mean_chars, _REVIEW_CHARACTERS))
    sample = [
        review._replace(text=review.text[:_REVIEW_CHARACTERS])
        for review in reviews.sample(min(enough, _SAMPLE_REVIEWS))
    ]
    scored = Scorer(default_pipeline()).score(sample)
    return Vocabulary(
        [ScoredReview(Source(r.number, r.text), o) for r, o in zip(sample, scored, strict=True)]
    )
