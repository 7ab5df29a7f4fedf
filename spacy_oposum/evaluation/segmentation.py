"""Segmentation: F1 on the tokens that start a clause, from gold tokens without gold sentences."""

from collections.abc import Iterator, Sequence

from spacy.tokens import Doc

from ..metrics import boundary_f1
from ..pipeline.sentences import sentences
from ..training.corpora.edus import read_edus
from ..training.gold import SPANS_KEY, without_gold
from .corpora.oposum import read_oposum
from .experiment import Experiment, component
from .tables import Row, Table


def segmentation_tables(experiment: Experiment) -> Iterator[Table]:
    nlp, data, split = experiment.nlp, experiment.data, experiment.split
    component(nlp, "edu_segmenter")
    corpora = {}
    if nlp.lang != "eu":
        corpora["GUM"] = read_edus(nlp, data, "gum", split)
        corpora["OPOSUM"] = [
            d for name in experiment.domains for d in read_oposum(nlp, data, name, split)
        ]
    if nlp.lang != "en":
        corpora["Basque"] = read_edus(nlp, data, "basque", split)
    later = nlp.pipe_names[nlp.pipe_names.index("edu_segmenter") + 1 :]
    baseline, system = {}, {}
    for name, references in corpora.items():
        docs = [without_gold(doc, keep_clauses=False) for doc in references]
        by_sentence = [[span.start_char for span in sentences(doc)] for doc in docs]
        right = _starts(references)
        baseline[f"F1, {name}"] = 100 * boundary_f1(by_sentence, right)
        system[f"F1, {name}"] = 100 * boundary_f1(
            _starts(list(nlp.pipe(docs, disable=later))), right
        )
    seen = experiment.seen(bundled="GUM train (open genres); OPOSUM dev")
    yield Table(
        f"Segmentation, {split}",
        [Row("a clause a sentence", baseline, "none"), Row(experiment.name, system, seen)],
        "OPOSUM's clauses came from a parser, so a score on them is agreement, not accuracy.",
    )


def _starts(docs: Sequence[Doc]) -> list[list[int]]:
    """In characters, since the segmenter may split a token."""
    return [[span.start_char for span in doc.spans[SPANS_KEY]] for doc in docs]
