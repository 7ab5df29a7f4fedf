"""Segmentation: F1 on the tokens that start a clause, from gold tokens without gold sentences."""

from collections.abc import Iterator, Sequence

from spacy.pipeline import Sentencizer
from spacy.tokens import Doc

from ...metrics import boundary_f1
from ...training.gold import SPANS_KEY, without_gold
from ...training.oposum import read_oposum
from ..corpora.edus import read_edus
from .subject import Subject, component
from .tables import Row, Table


def segmentation_tables(subject: Subject) -> Iterator[Table]:
    nlp, data, split = subject.nlp, subject.data, subject.split
    component(nlp, "edu_segmenter")
    corpora = {}
    if nlp.lang != "eu":
        corpora["GUM"] = read_edus(nlp, data, "gum", split)
        corpora["OPOSUM"] = [
            d for name in subject.domains for d in read_oposum(nlp, data, name, split)
        ]
    if nlp.lang != "en":
        corpora["Basque"] = read_edus(nlp, data, "basque", split)
    later = nlp.pipe_names[nlp.pipe_names.index("edu_segmenter") + 1 :]
    baseline, system = {}, {}
    for name, references in corpora.items():
        docs = [without_gold(doc, keep_clauses=False) for doc in references]
        sentences = [
            [token.idx for token, start in zip(doc, starts, strict=True) if start]
            for doc, starts in zip(docs, Sentencizer().predict(docs), strict=True)
        ]
        right = _starts(references)
        baseline[f"F1, {name}"] = 100 * boundary_f1(sentences, right)
        system[f"F1, {name}"] = 100 * boundary_f1(
            _starts(list(nlp.pipe(docs, disable=later))), right
        )
    seen = subject.seen(bundled="GUM train (open genres); OPOSUM dev")
    yield Table(
        f"Segmentation, {split}",
        [Row("a clause a sentence", baseline, "none"), Row(subject.name, system, seen)],
        "OPOSUM's clauses came from a parser, so a score on them is agreement, not accuracy.",
    )


def _starts(docs: Sequence[Doc]) -> list[list[int]]:
    """In characters, since the segmenter may split a token."""
    return [[span.start_char for span in doc.spans[SPANS_KEY]] for doc in docs]
