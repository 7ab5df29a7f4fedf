"""The translated sets, kept apart from the English ones where either is held out.

Their splits were drawn anew, and nothing links a translation to its original. So the link is found
by a multilingual encoder, for Spanish, and from there by the order of the labels in each file.
"""

from difflib import SequenceMatcher
from pathlib import Path

import numpy as np

from spacy_oposum.evaluation.corpora.categories import (
    TRANSLATED_SETS,
    TRANSLATIONS,
    LabelledText,
    read_labelled_set,
)
from spacy_oposum.findings.proposals import unit
from spacy_oposum.pipeline.ready import READY

from ..teachers import sentence_vectors

_ENCODER = READY["multilingual"].encoder
_PIVOT = "es"
_SAME = 0.7  # a low cosine, since a training sentence dropped by mistake costs little


def separate(data: Path, cache: Path) -> tuple[dict[str, list[LabelledText]], list[str]]:
    """-> each translated set's safe training records; the originals of those held out"""
    safe, originals = {}, []
    for name in TRANSLATED_SETS:
        english, english_training = _all_splits(data, name)
        pivot, training = _all_splits(data, f"{name}.{_PIVOT}")
        ours, theirs = (
            unit(sentence_vectors([record.text for record in each], cache, _ENCODER))
            for each in (pivot, english)
        )
        cosines = ours @ theirs.T
        nearest, found = cosines.argmax(1), cosines.max(1) >= _SAME
        originals += [english[i].text for i in nearest[training:][found[training:]]]
        allowed = np.flatnonzero((~found | (nearest < english_training))[:training]).tolist()
        for language in TRANSLATIONS:
            records = read_labelled_set(data, f"{name}.{language}", "train")
            places = _places(pivot[:training], records)
            safe[f"{name}.{language}"] = [records[places[i]] for i in allowed if i in places]
    return safe, originals


def _all_splits(data: Path, name: str) -> tuple[list[LabelledText], int]:
    """The records, and how many at their start are for training."""
    train, dev, test = (read_labelled_set(data, name, split) for split in ("train", "dev", "test"))
    return train + dev + test, len(train)


def _places(pivot: list[LabelledText], records: list[LabelledText]) -> dict[int, int]:
    """Where each of `pivot` is in `records`. The files differ by a few missing lines."""
    first, second = (
        [tuple((label.category, label.sign) for label in record.labels) for record in each]
        for each in (pivot, records)
    )
    blocks = SequenceMatcher(None, first, second, autojunk=False).get_matching_blocks()
    return {a + i: b + i for a, b, size in blocks for i in range(size)}
