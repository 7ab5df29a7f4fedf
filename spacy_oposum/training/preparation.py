"""From reviews to a training corpus: segmented, split, and mixed with other domains."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..errors import OposumError
from ..reviews.collection import open_reviews
from ..reviews.records import ReadOptions, Review
from .gold import SPANS_KEY, labels
from .oposum import read_trn

_DEV_SHARE = 0.1
_LABELLED_DEV_SHARE = 0.25
_FEWEST_TO_HOLD_OUT = 8  # labelled texts; of fewer, one or two would decide at random
_MAX_DEV_TEXTS = 1000  # enough to choose a checkpoint; each evaluation reads them all
_OTHER_SHARE = 0.5  # out-of-domain clauses for each in-domain one


def blank_pipeline(lang: str) -> Language:
    try:
        return spacy.blank(lang)
    except ImportError as error:
        raise OposumError(f"spaCy cannot load the language {lang!r}: {error}") from error


@contextmanager
def open_training_reviews(
    nlp: Language,
    paths: Sequence[Path],
    tell: Callable[[str], None],
    options: ReadOptions | None = None,
) -> Iterator[Iterator[Doc]]:
    """Segmented reviews from exports or OPOSUM's `.trn` files. `tell` hears how they were read."""
    if all(".trn" in path.suffixes for path in paths):  # or there are none
        yield (doc for path in paths for doc in read_trn(nlp, path))
        return
    languages = None if nlp.lang in (None, "xx") else [str(nlp.lang)]
    with open_reviews(list(paths), options, languages=languages) as reviews:
        reviews.require_some()
        skipped = [f"Skipped: {count:,} {why}" for why, count in sorted(reviews.skipped.items())]
        for line in reviews.describe() + skipped:
            tell(line)
        yield _segmented(nlp, reviews)


def split_docs(docs: Sequence[Doc], labelled: Sequence[Doc] = ()) -> tuple[list[Doc], list[Doc]]:
    """Train and dev, with every copy of a text on one side, and some of the labels in each."""
    with_labels = set(map(_text_key, labelled))
    # Without its labels, a copy adds nothing but its rating.
    everything = [doc for doc in docs if doc.cats or _text_key(doc) not in with_labels]
    everything += labelled
    keys = list(map(_text_key, everything))
    without = set(keys) - with_labels
    held = _part(without, _DEV_SHARE)
    if len(with_labels) >= _FEWEST_TO_HOLD_OUT or not held:
        held |= _part(with_labels, _LABELLED_DEV_SHARE)
    if not (held := held or _part(set(keys), _DEV_SHARE)):
        raise OposumError(
            "Training needs at least two different reviews, and gains from thousands."
        )
    train = [doc for doc, key in zip(everything, keys, strict=True) if key not in held]
    return train, [doc for doc, key in zip(everything, keys, strict=True) if key in held]


def as_other_domains(
    domains: Sequence[Iterable[Doc]], train: Collection[Doc], dev: Collection[Doc] = ()
) -> list[Doc]:
    """Copies of the first reviews of each, numbered from 1, and without ratings to learn from."""
    budget = _OTHER_SHARE * sum(len(doc.spans[SPANS_KEY]) for doc in train) / max(len(domains), 1)
    held_out = set(map(_text_key, dev))
    others = []
    for number, docs in enumerate(domains, 1):
        clauses = 0
        for doc in docs:
            if _text_key(doc) not in held_out:
                others.append(copy := doc.copy())
                copy.cats = {}
                copy.spans[SPANS_KEY].attrs = {"domain": number}
                if (clauses := clauses + len(doc.spans[SPANS_KEY])) >= budget:
                    break
    return others


def _part(keys: set[bytes], share: float) -> set[bytes]:
    """At least one of two or more. The keys are hashes, so their order is as good as random."""
    size = min(max(1, round(share * len(keys))), _MAX_DEV_TEXTS, len(keys) - 1)
    return set(sorted(keys)[:size])


def _segmented(nlp: Language, reviews: Iterable[Review]) -> Iterator[Doc]:
    for doc, review in nlp.pipe(((review.text, review) for review in reviews), as_tuples=True):
        labels(doc).update(product=review.product, domain=0)
        if review.stars is not None:
            doc.cats["rating"] = review.stars
        yield doc


def _text_key(doc: Doc) -> bytes:
    """Of the longest line's words, so that another title or spacing does not hide a copy."""
    words = re.findall(r"\w+", max(doc.text.casefold().split("\n"), key=len))
    return blake2b(" ".join(words).encode(), digest_size=8).digest()
