"""What each config learns from, and how much of it a training step holds.

A source's share is its tokens a step. The published figures were measured with these shares.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from spacy.language import Language
from spacy.tokens import Doc

from spacy_oposum.evaluation.corpora.edus import read_edus
from spacy_oposum.evaluation.corpora.oposum import DOMAINS, read_oposum
from spacy_oposum.evaluation.corpora.rated import read_rated
from spacy_oposum.evaluation.train_loop import Source
from spacy_oposum.pipeline.loading import default_pipeline
from spacy_oposum.training.gold import SPANS_KEY, labels

from ..segmenter.boundaries import predict_boundaries
from ..texts import SHARES
from .examples import as_typed, review_docs, run_on_docs, treebank_docs, word_docs, written_docs
from .opinion_examples import basque_glossary, opinion_docs

Rated = tuple[str, float | None]  # a review's text and its stars, from 1 to 5
_MAX_EPOCHS = 3  # over a user's reviews alone, which may be few
_ENGLISH_REVIEW_TOKENS, _MULTILINGUAL_REVIEW_TOKENS = 420, 90


@dataclass(frozen=True)
class Mixture:
    reviews: Source  # English ones, which the teachers label
    others: list[Source]
    steps: int

    @property
    def sources(self) -> list[Source]:
        return [source for source in (self.reviews, *self.others) if source.docs]

    @property
    def tokens_a_step(self) -> int:
        return round(sum(source.share for source in self.sources))


def english(nlp: Language, own: Iterable[Rated], data: Path | None, steps: int) -> Mixture:
    """The user's reviews first, and then the corpora's."""
    random = Random(0)
    wanted = _ENGLISH_REVIEW_TOKENS * steps
    reviews = list(_up_to(nlp, own, wanted / 2 if data else wanted))
    tokens = sum(map(len, reviews))
    if data is None:
        steps = max(1, min(steps, _MAX_EPOCHS * tokens // _ENGLISH_REVIEW_TOKENS))
        _segment_as_bundled(reviews)
        gold = []
    else:
        reviews += _rated(nlp, data, wanted - tokens)
        parsed = [doc for domain in DOMAINS for doc in read_oposum(nlp, data, domain, "dev")]
        gold = [
            Source(list(treebank_docs(read_edus(nlp, data, "gum", "train"), random)), 400),
            Source(list(treebank_docs(parsed, random)), 25),
            Source(list(opinion_docs(nlp, data, "en", random)), 25),
        ]
    return Mixture(
        Source(reviews, _ENGLISH_REVIEW_TOKENS),
        [*gold, *_written(nlp, reviews, steps, random)],
        steps,
    )


def multilingual(nlp: Language, data: Path, steps: int) -> Mixture:
    """Nothing here is Spanish, which the encoder carries over from Catalan and English."""
    random = Random(0)
    reviews = _rated(nlp, data, _MULTILINGUAL_REVIEW_TOKENS * steps)
    basque = [_respaced(doc, random) for doc in read_edus(nlp, data, "basque", "train")]
    others = [
        Source(list(treebank_docs(basque, random)), 160),
        Source(list(treebank_docs(read_edus(nlp, data, "gum", "train"), random)), 60),
        Source(list(opinion_docs(nlp, data, "ca", random)), 65),
        Source(list(opinion_docs(nlp, data, "eu", random)), 60),
        Source(list(opinion_docs(nlp, data, "en", random)), 20),
        Source(list(word_docs(nlp, _inflected(basque_glossary()))), 2),
        *_written(nlp, reviews, steps, random, scale=0.5),
    ]
    return Mixture(Source(reviews, _MULTILINGUAL_REVIEW_TOKENS), others, steps)


def _written(
    nlp: Language, reviews: Sequence[Doc], steps: int, random: Random, scale: float = 1.0
) -> list[Source]:
    counts = Counter(t.lower_ for doc in reviews for t in doc if t.is_alpha and len(t) > 2)
    count = int(3 * steps * scale) + 1
    words = {word: word for word, _ in counts.most_common(count)}
    return [
        Source(list(written_docs(nlp, count, random)), 22 * scale),
        Source(list(run_on_docs(nlp, count // 3 + 1)), 18 * scale),
        Source(list(word_docs(nlp, words)), 4 * scale),
    ]


def _rated(nlp: Language, data: Path, tokens: float) -> list[Doc]:
    docs: list[Doc] = []
    for corpus, share in SHARES.items():
        reviews = ((f"{r.title}\n{r.text}".strip(), r.rating) for r in read_rated(data, corpus))
        docs += _up_to(nlp, reviews, share * tokens)
    return docs


def _up_to(nlp: Language, reviews: Iterable[Rated], tokens: float) -> Iterator[Doc]:
    for text, stars in reviews:
        for doc in review_docs(nlp, text, stars):
            yield doc
            if (tokens := tokens - len(doc)) <= 0:
                return


def _segment_as_bundled(docs: Sequence[Doc]) -> None:
    for doc, boundaries in zip(docs, predict_boundaries(default_pipeline(), docs), strict=True):
        labels(doc)["gold_boundaries"] = boundaries


def _respaced(doc: Doc, random: Random) -> Doc:
    typed = Doc(doc.vocab, words=[token.text for token in doc], spaces=as_typed(doc, random))
    typed.spans[SPANS_KEY] = [typed[span.start : span.end] for span in doc.spans[SPANS_KEY]]
    return typed


def _inflected(glossary: dict[str, str]) -> dict[str, str]:
    """Each stem, and its form with the article, as people write seeds."""
    return glossary | {stem.removesuffix("a") + "a": word for stem, word in glossary.items()}
