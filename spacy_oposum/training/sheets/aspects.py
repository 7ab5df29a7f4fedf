"""The seeds behind a sheet's columns, for a user who does not name them again."""

from pathlib import Path

from ...errors import OposumError
from ...seeds import Seeds, load_seeds, preset_names
from ..labelled import name_key
from .reading import Sheet, aspect_named

_SUFFIX = ".aspects.yml"


def seeds_path(sheet: Path) -> Path:
    """Where `sample` leaves them: nothing within a sheet survives being saved as CSV."""
    return sheet.with_name(sheet.name + _SUFFIX)


def saved_seeds(sheet: Sheet) -> Path | None:
    """The sheet's own file or, if it was saved under another name, a neighbour's that fits."""
    if (own := seeds_path(sheet.path)).is_file():
        return own
    neighbours = {path: load_seeds(path) for path in sorted(own.parent.glob(f"*{_SUFFIX}"))}
    fitting = [path for path, seeds in neighbours.items() if covers(seeds, sheet)]
    if any(neighbours[path] != neighbours[fitting[0]] for path in fitting):
        raise OposumError(
            f"{sheet.path.name} may have been made with {' or '.join(p.name for p in fitting)}. "
            "Name one with --aspects."
        )
    return next(iter(fitting), None)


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
