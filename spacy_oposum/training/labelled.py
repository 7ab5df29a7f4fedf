"""A user's own labelled clauses: a table with one row a clause, or an OPOSUM `.asp` file."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ..errors import OposumError
from ..summary.records import GENERAL
from .gold import GoldClause, gold_doc
from .label_tables import LabelTable, name_key, plain_word, read_table
from .oposum import labelled_clauses

_TEXT = ("text", "clause", "sentence")
ASPECT_COLUMNS = ("aspect", "aspects", "label", "labels", "category")
_REVIEW = ("review id", "review", "file", "row")  # the last two as in opinions.csv
SENTIMENT_COLUMN = "sentiment"
_POLARITIES: dict[str, float | None] = {
    **dict.fromkeys(["positive", "pos", "praise", "+", "1", "+1"], 1.0),
    **dict.fromkeys(["neutral", "neu", "0"], 0.0),
    **dict.fromkeys(["negative", "neg", "complaint", "-", "-1"], -1.0),
    **dict.fromkeys(["", "mixed", "both", "conflict"]),
}
_SEPARATOR = re.compile(r"[|;,\n]")


def read_labelled(
    nlp: Language,
    path: Path,
    aspects: Sequence[str] | None = None,
    encoding: str | None = None,
    *,
    sentiments: bool = False,
) -> list[Doc]:
    """Neighbouring rows of one review make one Doc. Labels are spelt as in `aspects`, if given.

    sentiments: Also read a `sentiment` column, which may then be the only labels.
    """
    if path.suffix.lower() == ".asp":
        reviews = [clauses for _, clauses in labelled_clauses(path)]
    else:
        rows = _clauses(read_table(path, encoding), sentiments)
        reviews = [[clause for _, clause in each] for _, each in groupby(rows, lambda row: row[0])]
    if not any(c.aspects or c.polarity is not None for clauses in reviews for c in clauses):
        raise OposumError(f"{path} has no labelled clause.")
    return [gold_doc(nlp, clauses) for clauses in _respelt(reviews, aspects, path)]


def _respelt(
    reviews: list[list[GoldClause]], aspects: Sequence[str] | None, path: Path
) -> Iterator[list[GoldClause]]:
    """Labels that differ only in case or punctuation become one, and lists of them are split."""
    names = {"none": GENERAL} | {name_key(name): name for name in aspects or ()}
    names[GENERAL] = GENERAL

    def known(label: str) -> list[str]:
        if label in (aspects or ()):
            return [label]
        parts = [label] if name_key(label) in names else _SEPARATOR.split(label)
        parts = [part.strip() for part in parts if part.strip()]
        for part in parts:
            if aspects is not None and name_key(part) not in names:
                raise OposumError(
                    f"{path}: a clause is labelled {part[:60]!r}, but the aspects are "
                    f"{', '.join(aspects)}. Correct the label, or pass its seeds with --aspects."
                )
        return [names.setdefault(name_key(part), part) for part in parts]

    def respelt(clause: GoldClause) -> GoldClause:
        distinct = dict.fromkeys(name for label in clause.aspects or () for name in known(label))
        return clause._replace(aspects=list(distinct) or None)

    return (list(map(respelt, clauses)) for clauses in reviews)


def _clauses(table: LabelTable, sentiments: bool) -> Iterator[tuple[object, GoldClause]]:
    """Each with what identifies its review."""
    if not table.rows:
        return
    signed = sentiments and table.has(SENTIMENT_COLUMN)
    polarities = _polarities(table) if signed else [None] * len(table.rows)
    table.require_decoded(text_column := table.column(*_TEXT))
    only_signed = signed and not table.has(*ASPECT_COLUMNS)
    labels = [""] * len(table.rows) if only_signed else table.cells(*ASPECT_COLUMNS)
    for row, label, polarity in zip(table.rows, labels, polarities, strict=True):
        review = [cell for name, cell in row.cells.items() if cell and name_key(name) in _REVIEW]
        if text := row.cells.get(text_column):
            clause = GoldClause(text, label.split("|") if label else None, polarity)
            yield review or row.number, clause
        elif label or polarity is not None:
            raise table.error(row, text_column, "This row has a label but no text.")


def _polarities(table: LabelTable) -> Sequence[float | None]:
    words = list(map(plain_word, table.cells(SENTIMENT_COLUMN)))
    # Without a -1, a 0 may mean negative, and a 1 may be one star.
    doubtful = () if "-1" in words else ("0", "1")
    for row, word in zip(table.rows, words, strict=True):
        if word not in _POLARITIES or word in doubtful:
            problem = (
                f"{word[:60]!r} is no sentiment. Write positive, neutral, negative or nothing."
            )
            raise table.error(row, table.column(SENTIMENT_COLUMN), problem)
    return [_POLARITIES[word] for word in words]
