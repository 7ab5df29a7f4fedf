"""The seeds behind a sheet's columns, for a user who does not name them again."""

from pathlib import Path

from ...errors import OposumError
from ...seeds import Seeds, load_seeds, preset_names
from ..labelled import name_key
from .beside import SEEDS, find_beside
from .reading import Sheet, aspect_named


def saved_seeds(sheet: Sheet) -> Path | None:
    """The file that `sample` left with the sheet's aspects."""
    return find_beside(sheet.path, SEEDS, load_seeds, lambda seeds: covers(seeds, sheet))


def covers(seeds: Seeds, sheet: Sheet) -> bool:
    return all(aspect_named(column, list(seeds)) for column in sheet.labelled_columns)


def seeds_for_columns(sheet: Sheet) -> tuple[Seeds, str]:
    """For labels made elsewhere: a preset's seeds if it has most columns, and else their names."""
    columns = sheet.labelled_columns
    if not columns:
        raise OposumError(
            f"No column of {sheet.path.name} holds praise, complaint or both. "
            "A sheet has `text`, and a column of such labels for each aspect."
        )

    def shared(preset: str) -> Seeds:
        seeds = load_seeds(preset)
        return {c: seeds[aspect] for c in columns if (aspect := aspect_named(c, list(seeds)))}

    named = {column: {name_key(column): 1.0} for column in columns}
    preset = max(preset_names(), key=lambda preset: len(shared(preset)))
    if 2 * len(known := shared(preset)) <= len(columns):
        return named, "Aspects are the sheet's columns, with their names as seeds."
    return named | known, f"Aspects are the sheet's columns, with seeds from the preset {preset}."
