"""A user's own labelled clauses: a table with one row a clause, or an OPOSUM `.asp` file."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ..errors import OposumError
from ..reviews.formats.tables import open_table
from ..reviews.records import ReadOptions, Table
from ..reviews.values.cells import cell_text
from ..summary.records import GENERAL
from .gold import GoldClause, gold_doc, labels
from .oposum import read_asp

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
        docs = read_asp(nlp, path)
    else:
        with open_table(path, ReadOptions(encoding=encoding)) as table:
            docs = [
                gold_doc(nlp, [clause for _, clause in rows])
                for _, rows in groupby(_clauses(table, sentiments), lambda row: row[0])
            ]
    signed = any(sign is not None for doc in docs for sign in labels(doc)["gold_polarity"])
    if not signed and not any(any(labels(doc)["gold_aspects"]) for doc in docs):
        raise OposumError(f"{path} has no labelled clause.")
    respell(docs, aspects, source=str(path))
    return docs


def respell(docs: Iterable[Doc], aspects: Sequence[str] | None, source: str) -> None:
    """Make labels that differ only in case or punctuation one, and split lists of them."""
    names = {name_key(name): name for name in aspects or ()} | {GENERAL: GENERAL}
    names.setdefault("none", GENERAL)

    def known(label: str) -> list[str]:
        if label in (aspects or ()):
            return [label]
        parts = [label] if name_key(label) in names else _SEPARATOR.split(label)
        parts = [part.strip() for part in parts if part.strip()]
        for part in parts:
            if aspects is not None and name_key(part) not in names:
                raise OposumError(
                    f"{source}: a clause is labelled {part[:60]!r}, but the aspects are "
                    f"{', '.join(aspects)}. Correct the label, or pass its seeds with --aspects."
                )
        return [names.setdefault(name_key(part), part) for part in parts]

    for doc in docs:
        labels(doc)["gold_aspects"] = [
            list(dict.fromkeys(name for label in given or () for name in known(label))) or None
            for given in labels(doc)["gold_aspects"]
        ]


def name_key(name: str) -> str:
    """The same for "Size_Look" and "size and look"."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(word for word in words if word != "and") or name


def plain_word(cell: str) -> str:
    """A label as people type it: in any case or width, and perhaps with a full stop."""
    return unicodedata.normalize("NFKC", cell).casefold().rstrip(".")


def find_column(cells: Mapping[str, object], names: Sequence[str]) -> str:
    """The column with the first of the names, in any case."""
    columns = {name_key(column): column for column in cells}
    for name in names:
        if name in columns:
            return columns[name]
    raise OposumError(
        f"There is no column called {' or '.join(names)}; the columns are {', '.join(cells)}."
    )


def whole_records(table: Table) -> Iterator[tuple[int, dict[str, str]]]:
    """Lines and cells. A broken record is an error, since a score without it would mislead."""
    for line, cells, fault in table.records:
        if fault:
            raise OposumError(f"Line {line} {fault}.")
        yield line, {name: cell_text(cell) for name, cell in cells.items()}


def _clauses(table: Table, sentiments: bool) -> Iterator[tuple[object, GoldClause]]:
    records = list(whole_records(table))
    header = {name: None for _, cells in records for name in cells}
    keys = set(map(name_key, header))
    signed = sentiments and SENTIMENT_COLUMN in keys
    polarities = _polarities(records, find_column(header, [SENTIMENT_COLUMN])) if signed else {}
    wanted = [_TEXT] if signed and keys.isdisjoint(ASPECT_COLUMNS) else [_TEXT, ASPECT_COLUMNS]
    columns = [find_column(header, names) for names in wanted if records]
    for number, (line, cells) in enumerate(records):
        text, label, *_ = *(cells.get(column, "") for column in columns), ""
        polarity = polarities.get(number)
        if (label or polarity is not None) and not text:
            raise OposumError(f"Line {line} has a label but no text.")
        review = [cell for name, cell in cells.items() if cell and name_key(name) in _REVIEW]
        if text:
            yield review or number, GoldClause(text, label.split("|") if label else None, polarity)


def _polarities(records: list[tuple[int, dict[str, str]]], column: str) -> dict[int, float | None]:
    """By the record's place."""
    given = [plain_word(cells.get(column, "")) for _, cells in records]
    has_minus_one = "-1" in given
    for (line, cells), word in zip(records, given, strict=True):
        # Without a -1, a 0 may mean negative, and a 1 may be one star.
        if word not in _POLARITIES or (word in ("0", "1") and not has_minus_one):
            raise OposumError(
                f"Line {line} has the sentiment {cells[column][:60]!r}. "
                "Write positive, neutral or negative, or leave it empty."
            )
    return dict(enumerate(map(_POLARITIES.__getitem__, given)))
