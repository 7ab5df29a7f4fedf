"""Rebuilds everything in `bundled/` that is learned, each part after those that it needs."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from hashlib import sha1
from pathlib import Path

import numpy as np
import spacy
import torch
from spacy.tokens import Doc

from ...models.fast import BUNDLED, FILES, bundled_pieces
from ...models.lexicon import Lexicon, get_lexicon
from ...nn.aspects import PieceMate
from ...nn.weights import Network, dump_weights
from ...pipeline.assemble import default_pipeline
from ...training.gold import labels
from ...training.oposum import DOMAINS, read_oposum
from ..corpora.edus import OPEN_GENRES, read_edus
from . import texts, written
from .aspect_scorer import fit_scorer, make_episodes
from .boundary_teacher import BoundaryTeacher
from .polarity import train_polarity
from .polarity_teacher import blended_polarity
from .ranker import fit_ranker, piece_features, ranker_inputs
from .segmenter import train_segmenter, without_list_labels
from .topic_table import WIDTH, distil_table
from .vocabulary import choose_pieces
from .word_stream import WordStream

PARTS = ("pieces", "segmenter", "aspects", "polarity", "salience")
_CLAUSES = 110_000
_REVIEW_TOKENS = 1_600_000


class Bundle:
    """`data` holds the corpora. `cache` keeps the teachers' answers between runs."""

    def __init__(self, data: Path, cache: Path):
        self.data = data
        self.cache = cache
        self.nlp = spacy.blank("en")
        cache.mkdir(parents=True, exist_ok=True)

    def build(self, part: str) -> None:
        torch.manual_seed(0)
        if part == "pieces":
            (BUNDLED / "pieces.txt").write_bytes("\n".join(choose_pieces(self.data)).encode())
            bundled_pieces.cache_clear()
        else:
            train: Callable[[], Network] = getattr(self, part)
            network = train()
            (BUNDLED / FILES[type(network)]).write_bytes(dump_weights(network))

    def segmenter(self) -> Network:
        patterns = written.Patterns(self.clauses)
        lists = WordStream.of(self.lexicon, patterns.run_on_docs(self.nlp, 30_000))
        taught = without_list_labels(self.segmented_reviews, self.lexicon, patterns.adjectives())
        return train_segmenter(self.lexicon, self.treebanks, taught, lists)

    def aspects(self) -> Network:
        network = PieceMate(rows=len(self.lexicon.ids), width=WIDTH)
        network.table = distil_table(self.lexicon, self.clauses, self.cache)
        network.scorer = fit_scorer(make_episodes(network, self.lexicon, self.data))
        return network

    def polarity(self) -> Network:
        polarities = blended_polarity(self.clauses, self.data, self.cache).tolist()
        taught = dict(zip(self.clauses, polarities, strict=True))
        ratings = [doc.cats["rating"] for doc in self.reviews]
        return train_polarity(self.lexicon, taught, self.clauses_of_reviews, ratings, self.cache)

    def salience(self) -> Network:
        nlp = default_pipeline()
        inputs = ranker_inputs(nlp, self.lexicon, self.data, DOMAINS)
        return fit_ranker(*inputs, piece_features(nlp))

    @property
    def lexicon(self) -> Lexicon:
        return get_lexicon(bundled_pieces())

    @cached_property
    def clauses(self) -> list[str]:
        return texts.clause_pool(self.data, _CLAUSES)

    @cached_property
    def reviews(self) -> list[Doc]:
        return texts.review_docs(self.nlp, self.data, _REVIEW_TOKENS)

    @cached_property
    def treebanks(self) -> WordStream:
        """Only what the licences and the protocol allow in weights that ship."""
        gum = read_edus(self.nlp, self.data, "gum", "train")
        docs = [doc for doc in gum if labels(doc)["genre"] in OPEN_GENRES]
        docs += [doc for d in DOMAINS for doc in read_oposum(self.nlp, self.data, d, "dev")]
        return WordStream.of(self.lexicon, docs)

    @cached_property
    def clauses_of_reviews(self) -> WordStream:
        """As the bundled segmenter parts them, which is what polarity will be given."""
        segmenter = spacy.blank("en").add_pipe("edu_segmenter")
        docs = segmenter.pipe(doc.copy() for doc in self.reviews)  # type: ignore[attr-defined]
        return WordStream.of(self.lexicon, list(docs))

    @cached_property
    def segmented_reviews(self) -> WordStream:
        stream = WordStream.of(self.lexicon, self.reviews)
        key = sha1(stream.pieces[stream.words].tobytes()).hexdigest()
        path = self.cache / f"boundaries-{key}.npy"
        if not path.exists():
            with torch.random.fork_rng():
                torch.manual_seed(0)
                teacher = BoundaryTeacher(self.lexicon)
                teacher.learn(self.treebanks)
            np.save(path, teacher.label(stream))
        return replace(stream, boundaries=np.load(path))
