"""Skip-gram vectors of a domain's reviews, by gensim, for the `paper` config."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from spacy.tokens import Doc

from ..errors import OposumError
from ..models.paper.words import WordVectors
from .lemmas import content_lemma, lemma_table

LEMMA_WIDTH, WORD_WIDTH = 200, 300  # the first is the OPOSUM paper's
# gensim's five passes suit the paper's corpora. A smaller one is read until this many words pass.
_WORDS_TO_SEE = 4_000_000
_PASSES = (5, 30)
# gensim's minimum count, lowered for a small corpus, which would otherwise keep few words.
_MIN_COUNT, _WORDS_A_COUNT = 5, 100_000


def lemma_vectors(docs: Sequence[Doc], seed: int = 0) -> WordVectors:
    """For aspects: of lemmas, without stop words."""
    texts, lang = _norms(docs), docs[0].lang_
    lemmas = [[lemma for word in text if (lemma := content_lemma(word, lang))] for text in texts]
    names, rows, vectors = _skip_gram(lemmas, LEMMA_WIDTH, seed)
    unseen = (form for form, lemma in lemma_table(lang).items() if lemma in rows)
    words = dict.fromkeys(chain(*texts, unseen))
    forms = {word: rows[lemma] for word in words if (lemma := content_lemma(word, lang)) in rows}
    return WordVectors(names, forms | rows, vectors)


def word_vectors(docs: Sequence[Doc], seed: int = 0) -> WordVectors:
    """For polarity: of every word, since "not" and "but" are stop words."""
    return _skip_gram(_norms(docs), WORD_WIDTH, seed)


def _norms(docs: Sequence[Doc]) -> list[list[str]]:
    hashes = [doc.to_array("NORM").tolist() for doc in docs]
    strings = {key: docs[0].vocab.strings[key] for key in set(chain.from_iterable(hashes))}
    return [[strings[key] for key in keys] for keys in hashes]


def _skip_gram(texts: list[list[str]], width: int, seed: int) -> WordVectors:
    from gensim.models import Word2Vec

    words = sum(map(len, texts))
    if len(set(chain.from_iterable(texts))) < 2:
        raise OposumError("The reviews hold too few different words to learn vectors from.")
    learned = Word2Vec(
        texts,
        vector_size=width,
        sg=1,
        min_count=min(1 + words // _WORDS_A_COUNT, _MIN_COUNT),
        epochs=int(np.clip(_WORDS_TO_SEE // words, *_PASSES)),
        seed=seed,
        workers=1,  # more would make the result depend on their timing
    ).wv
    names = ["", *learned.index_to_key]
    rows = {name: row for row, name in enumerate(names) if row}
    return WordVectors(names, rows, np.pad(learned.vectors, ((1, 0), (0, 0))))
