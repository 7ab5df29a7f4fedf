"""The aspects for an export whose user names none: one path for `summarize` and `suggest`."""

from typing import Any

from ..findings.choice import Choice, choose
from ..findings.nearest_preset import nearest_preset
from ..findings.proposals import Vocabulary
from ..findings.wording import language_of
from ..pipeline.loading import default_pipeline
from ..reviews.collection import Reviews
from ..reviews.records import Review
from ..seeds import load_seeds
from .scoring import Scorer

# About two seconds' work. The aspects of the review corpora hardly change with more.
_SAMPLE_REVIEWS, _SAMPLE_CHARACTERS = 3000, 500_000
_REVIEW_CHARACTERS = 1500
_BUNDLED = "oposum_fast"


def choose_aspects(reviews: Reviews, count: int | None = None) -> Choice:
    return choose(read_vocabulary(reviews), count)


def choose_for(scorer: Scorer, reviews: Reviews) -> Choice:
    """For a named pipeline. Where most reviews are in English, those choose."""
    sample = _sample(reviews)
    english = sample
    if scorer.languages != ["en"]:
        english = [review for review in sample if language_of(review.text) == "en"]
    if 2 * len(english) >= len(sample):
        return choose(_vocabulary(english, scorer if scorer.nlp.meta["name"] == _BUNDLED else None))
    encoder: Any = scorer.nlp.get_pipe("transformer")
    preset = nearest_preset([r.text for r in sample], lambda words: encoder.embed(words)[0])
    reason = f"Aspects: the preset {preset}, the nearest to these reviews' commonest words."
    return Choice(load_seeds(preset), reason, [], len(sample))


def read_vocabulary(reviews: Reviews) -> Vocabulary:
    """Of a sample, as the bundled English pipeline reads it."""
    return _vocabulary(_sample(reviews))


def _sample(reviews: Reviews) -> list[Review]:
    enough = int(_SAMPLE_CHARACTERS / min(reviews.mean_chars, _REVIEW_CHARACTERS))
    return [
        review._replace(text=review.text[:_REVIEW_CHARACTERS])
        for review in reviews.sample(min(enough, _SAMPLE_REVIEWS))
    ]


def _vocabulary(sample: list[Review], scorer: Scorer | None = None) -> Vocabulary:
    """The run's own pipeline saves loading another, and its tokenizer remembers the words."""
    return Vocabulary((scorer or Scorer(default_pipeline())).scored(sample, matching=False))
