"""The seeds behind a sheet's columns, for a user who does not name them again."""

from pathlib import Path

from ...seeds import Seeds, load_seeds
from .beside import SEEDS, find_beside
from .reading import Sheet, aspect_named


def saved_seeds(sheet: Sheet) -> Path | None:
    """The file that `sample` left with the sheet's aspects."""
    return find_beside(sheet.path, SEEDS, load_seeds, lambda seeds: covers(seeds, sheet))


def covers(seeds: Seeds, sheet: Sheet) -> bool:
    return all(aspect_named(column, list(seeds)) for column in sheet.labelled_columns)
