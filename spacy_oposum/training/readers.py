"""Prepared corpora on disk, and the reader that gives them to `spacy train`."""

from collections.abc import Callable, Iterable, Iterator
from math import ceil
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.util import registry
from spacy.vocab import Vocab

from ..errors import OposumError
from .gold import SPANS_KEY, TEACHER_CHANCES, is_labelled, labels, to_example

_MAX_REPEATS = 20  # so that one or two labelled reviews do not fill every batch


def write_docs(docs: Iterable[Doc], path: Path) -> None:
    DocBin(["ORTH", "NORM"], docs=docs).to_disk(path)


def read_docs(path: Path | None, vocab: Vocab) -> Iterator[Doc]:
    if path is None or not Path(path).is_file():
        raise OposumError(
            f"There is no corpus at {path}. Make one with `spacy-oposum prepare`, and name its "
            "files with --paths.train and --paths.dev."
        )
    try:
        return DocBin().from_disk(path).get_docs(vocab)
    except ValueError as error:
        raise OposumError(f"{path} is no DocBin, or is damaged. Run `prepare` again.") from error


def is_prepared(path: Path) -> bool:
    """Whether `prepare` wrote the file."""
    try:
        return "domain" in next(read_docs(path, Vocab())).spans[SPANS_KEY].attrs
    except (OposumError, KeyError, StopIteration):
        return False


@registry.readers("spacy_oposum.Corpus.v1")
def make_corpus_reader(
    path: Path | None,
    keep_clauses: bool = True,
    other_domains: bool = True,
    labelled_share: float = 0.0,
    min_reviews: int = 0,
    require_ratings: bool = False,
    unanswered: bool = True,
) -> Callable[[Language], list[Example]]:
    """Reads a `.spacy` file of gold Docs, as `spacy-oposum prepare` writes them.

    keep_clauses: Give the model the gold spans. False where the segmenter is trained.
    other_domains: Also read the out-of-domain reviews, which only MATE+MT learns from.
    labelled_share: Repeat the reviews with labelled aspects, up to 20 times, until they are this
        share of the others, so that a few labels are not drowned.
    min_reviews: Repeat a smaller corpus until an epoch is this long, so that it gets enough steps.
    require_ratings: Where polarity starts from nothing, and would stay random without them.
    unanswered: Also read the reviews that have neither labels nor a teacher's answers.
    """

    def read(nlp: Language) -> list[Example]:
        docs = [
            doc
            for doc in read_docs(path, nlp.vocab)
            if other_domains or not labels(doc).get("domain")
        ]
        if require_ratings and len({doc.cats.get("rating") for doc in docs} - {None}) < 2:
            raise OposumError(
                f"This config learns polarity from ratings, and {path} has none that differ. Name "
                "their column to `prepare` with --rating, or use configs/fast.cfg."
            )
        if not unanswered:  # `spacy train` refuses an empty corpus
            docs = [d for d in docs if is_labelled(d) or TEACHER_CHANCES in labels(d)] or docs[:1]
        labelled = [doc for doc in docs if is_labelled(doc)]
        repeats = min(int(labelled_share * len(docs) / max(len(labelled), 1)), _MAX_REPEATS)
        docs += labelled * (repeats - 1)
        examples = [to_example(doc, keep_clauses=keep_clauses) for doc in docs]
        return examples * max(1, ceil(min_reviews / max(len(examples), 1)))

    return read
