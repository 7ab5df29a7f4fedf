"""The files that `sample` leaves beside a sheet, since nothing within one survives CSV."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from ...codebook import Codebook
from ...errors import OposumError
from ...seeds import Seeds, write_seeds
from ...yaml_files import read_yaml

FORMAT = 2  # 1 is not stated, has no points, and may hold text that is now not read
SEEDS, CODEBOOK = ".aspects.yml", ".codebook.yml"
_FORMAT_KEY = "sheet_format"

Content = TypeVar("Content")


def names_beside(sheet: Path) -> list[str]:
    return [sheet.name + SEEDS, sheet.name + CODEBOOK]


def write_beside(sheet: Path, seeds: Seeds, codebook: Codebook | None) -> None:
    write_seeds(seeds, _beside(sheet, SEEDS))
    with _beside(sheet, SEEDS).open("a", encoding="utf-8") as file:
        file.write(f"{_FORMAT_KEY}: {FORMAT}\n")
    if codebook:
        _beside(sheet, CODEBOOK).write_text(codebook.to_yaml(), encoding="utf-8")


def read_format(sheet: Path) -> int:
    """By its own file or, if it was saved under another name, by the oldest of its neighbours."""
    own = _beside(sheet, SEEDS)
    versions = []
    for path in [own] if own.is_file() else own.parent.glob(f"*{SEEDS}"):
        content = read_yaml(path)
        versions.append(str(content.get(_FORMAT_KEY, 1) if isinstance(content, dict) else 1))
    version = min(versions, default=str(FORMAT))
    if version not in map(str, range(1, FORMAT + 1)):
        raise OposumError(
            f"{sheet.name} is a sheet of format {version[:20]}, and this release reads up to "
            f"{FORMAT}. Upgrade spacy-oposum."
        )
    return int(version)


def find_beside(
    sheet: Path, suffix: str, load: Callable[[Path], Content], fits: Callable[[Content], bool]
) -> Path | None:
    """The sheet's own file or, if it was saved under another name, a neighbour's that fits."""
    if (own := _beside(sheet, suffix)).is_file():
        return own
    neighbours = {path: load(path) for path in sorted(own.parent.glob(f"*{suffix}"))}
    fitting = [path for path, content in neighbours.items() if fits(content)]
    if any(neighbours[path] != neighbours[fitting[0]] for path in fitting):
        raise OposumError(
            f"{sheet.name} may have been made with {' or '.join(path.name for path in fitting)}. "
            f"Name one with --{suffix.split('.')[1]}."
        )
    return next(iter(fitting), None)


def _beside(sheet: Path, suffix: str) -> Path:
    return sheet.with_name(sheet.name + suffix)
