"""Whether `opinion_spans` finds the words that the English labelled sets quote."""

from collections.abc import Iterator

from ..metrics import set_f1
from .corpora.categories import SIGNS, read_labelled_set
from .experiment import Experiment, component
from .tables import Row, Table, percent

_SETS = ("books", "clothing", "laptops", "restaurants", "products_spans")
_MEASURES = {"targets": slice(1), "expressions": slice(1, 2), "all three": slice(3)}


def span_tables(experiment: Experiment) -> Iterator[Table]:
    component(experiment.nlp, "opinion_spans")
    rows = []
    for name in _SETS:
        records = read_labelled_set(experiment.data, name, experiment.split)
        found = [
            (i, _letters(*o.target), _letters(*o.expression), o.sentiment)
            for i, doc in enumerate(experiment.nlp.pipe(record.text for record in records))
            for o in doc._.opinions
        ]
        right = [
            (i, _letters(label.target or ""), _letters(label.expression), sentiment)
            for i, record in enumerate(records)
            for label in record.labels
            if label.expression
            for sentiment in SIGNS[label.sign] or ("neutral",)
        ]
        scores = {
            m: set_f1(_parts(found, part), _parts(right, part)) for m, part in _MEASURES.items()
        }
        rows.append(Row(name, percent(scores)))
    note = "F1 of the exact words, for opinions with an expression. The third is the sentiment."
    yield Table(f"Opinion spans, {experiment.name}, {experiment.split}", rows, note)


def _letters(*parts: object) -> str:
    return "".join("".join(map(str, parts)).lower().split())


def _parts(opinions: list[tuple[int, str, str, str]], part: slice) -> set[tuple]:
    return {(record, *rest[part]) for record, *rest in opinions if any(rest[part])}
