"""Rebuilds each learned file of `bundled/`, in place."""

from pathlib import Path

from spacy_oposum.findings.label_words import NAMES_FILE
from spacy_oposum.models.encoder.bundled import READY
from spacy_oposum.models.fast import matcher
from spacy_oposum.models.fast.bundled import (
    BUNDLED,
    FILES,
    PIECES_FILE,
    bundled_pieces,
    bundled_subwords,
)
from spacy_oposum.nn.weights import Network, dump_weights

from .encoder.recipe import packed, train_adaptation
from .fast.opinions.recipe import build_opinions
from .fast.points import recipe as points
from .fast.points.corpus import segmenter, training_domains
from .fast.points.names import point_names
from .fast.points.teacher import Teacher, every_review
from .fast.salience import build_ranker
from .fast.segmenter.recipe import build_segmenter
from .fast.subwords import build_subwords, choose_pieces

# In order: a part learns from corpora, public models and the parts before it.
PARTS = ("subwords", "segmenter", "opinions", "salience", *READY, "points")


def build(part: str, data: Path, cache: Path) -> None:
    """`cache` keeps the teachers' answers between runs."""
    cache.mkdir(parents=True, exist_ok=True)
    if part == "subwords":
        pieces = "\n".join(choose_pieces(data))
        _write(build_subwords(pieces, data, cache))
        (BUNDLED / PIECES_FILE).write_bytes(pieces.encode())
        bundled_pieces.cache_clear()
        bundled_subwords.cache_clear()
    elif part == "segmenter":
        _write(build_segmenter(data, cache))
    elif part == "opinions":
        build_opinions(data, cache, BUNDLED)
    elif part == "salience":
        _write(build_ranker(data))
    elif part == "points":
        coded, written = training_domains(data, nlp := segmenter("en"))
        teacher = Teacher([(each, every_review(each, data, nlp)) for each in coded], cache)
        network = points.train_fast(coded, written, teacher)
        (BUNDLED / matcher.FILE).write_bytes(points.packed(network))
        (BUNDLED / NAMES_FILE).write_bytes(point_names(data).encode())
    else:
        READY[part].adaptation.write_bytes(packed(train_adaptation(part, data, cache)))


def _write(network: Network) -> None:
    (BUNDLED / FILES[type(network)]).write_bytes(dump_weights(network))
