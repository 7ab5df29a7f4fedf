"""Either kind of label file, a sheet of reviews or a table of clauses, as labelled Docs."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..errors import OposumError
from ..seeds import Seeds, load_seeds, preset_names
from ..summary.records import GENERAL
from .gold import GOLD_OPINIONS, SPANS_KEY, labels, set_clauses
from .label_tables import name_key, read_table
from .labelled import ASPECT_COLUMNS, SENTIMENT_COLUMN, read_labelled
from .sheets.cells import MAX_ROWS, read_label
from .sheets.reading import aspect_named, read_sheet, saved_seeds


class Labelled(NamedTuple):
    docs: list[Doc]
    aspects: list[str]  # those that the file judges
    notes: list[str]  # on what was left out


class LabelFile:
    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path, self.encoding = path, encoding
        self.sheet = None if _holds_clauses(path, encoding) else read_sheet(path, encoding)

    def aspect_names(self) -> list[str]:
        """As the file spells them."""
        if self.sheet:
            return self.sheet.labelled_columns
        docs = read_labelled(spacy.blank("xx"), self.path, None, self.encoding)
        named = (names or () for doc in docs for names in labels(doc)["gold_aspects"])
        return list({name: None for names in named for name in names if name != GENERAL})

    def covered_by(self, seeds: Seeds) -> bool:
        return all(aspect_named(name, list(seeds)) for name in self.aspect_names())

    def seeds(self) -> tuple[Seeds, str]:
        """Those that `sample` left, or a preset's, or the names; and a line that says which."""
        if self.sheet and (saved := saved_seeds(self.sheet)):
            return load_seeds(saved), f"Aspects come from {saved.name}."
        if not (names := self.aspect_names()):
            raise OposumError(
                f"{self.path.name} labels no aspect. It needs `text`, and either `aspect`, or a "
                "column for each aspect that holds praise, complaint or both."
            )

        def shared(preset: str) -> Seeds:
            seeds = load_seeds(preset)
            return {n: seeds[aspect] for n in names if (aspect := aspect_named(n, list(seeds)))}

        own = {name: {name_key(name): 1.0} for name in names}
        preset = max(preset_names(), key=lambda preset: len(shared(preset)))
        if 2 * len(known := shared(preset)) <= len(names):
            return own, "Aspects are those of the labels, with their names as seeds."
        return own | known, f"Aspects are those of the labels, with seeds from the preset {preset}."

    def read(self, nlp: Language, aspects: Sequence[str]) -> Labelled:
        aspects = [aspect for aspect in aspects if aspect != GENERAL]
        if not self.sheet:
            docs = read_labelled(nlp, self.path, aspects, self.encoding, sentiments=True)
            return Labelled(docs, aspects, [])
        judged, signs, notes = self.sheet.labels(aspects)
        if not judged:
            raise OposumError(f"{self.path.name} has a column for none of {', '.join(aspects)}.")
        if self.sheet.point_columns:
            notes.append("The columns of points are for `summarize --checked`, and teach nothing.")
        return Labelled(labelled_reviews(nlp, self.sheet.texts(), judged, signs), judged, notes)


def labelled_reviews(
    nlp: Language, texts: Sequence[str], aspects: Sequence[str], signs: np.ndarray
) -> list[Doc]:
    """Those that have text, with the clauses of `nlp`. signs: (texts, aspects, signs)"""
    rows = [(text, row) for text, row in zip(texts, signs.tolist(), strict=True) if text]
    docs = []
    for doc, row in nlp.pipe(rows, as_tuples=True):
        bounds = [(span.start, span.end) for span in doc.spans.get(SPANS_KEY, ())]
        docs.append(set_clauses(doc, bounds, domain=0))
        labels(doc)[GOLD_OPINIONS] = dict(zip(aspects, row, strict=True))
    return docs


def _holds_clauses(path: Path, encoding: str | None) -> bool:
    if path.suffix.lower() == ".asp":
        return True
    if not path.is_file():
        raise OposumError(f"There is no file {path}. `spacy-oposum sample` writes a sheet.")
    table = read_table(path, encoding, MAX_ROWS)
    signed = {
        n for row in table.rows for n, cell in row.cells.items() if any(read_label(cell) or ())
    }
    # A table of reviews may have a `category` or a `label` too, beside its aspects' columns.
    of_aspects = set(map(name_key, signed)) - {SENTIMENT_COLUMN, *ASPECT_COLUMNS}
    return table.has("aspect", "aspects") or (table.has(*ASPECT_COLUMNS) and not of_aspects)
