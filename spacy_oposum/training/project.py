"""The spaCy project: the workflow, the configs and the sample reviews."""

import configparser
import shutil
from pathlib import Path
from typing import Any

from ..errors import OposumError
from ..writing import new_files

_PACKAGE = Path(__file__).parents[1]
# setup.py copies the files into the wheel. In a clone they are at the top.
PROJECT = _PACKAGE / "project" if (_PACKAGE / "project").is_dir() else _PACKAGE.parent
CONFIGS = PROJECT / "configs"
CORPUS = Path("corpus")
# What `prepare` and `vectors` write, by the names under a config's [paths].
CORPUS_FILES = {
    "train": "train.spacy",
    "dev": "dev.spacy",
    "word_vectors": "vectors",
    "seeds": "aspects_and_points.yml",
    "codebook": "aspects_and_points.yml",
}


def copy_project(folder: Path) -> None:
    files = [PROJECT / "project.yml", PROJECT / "assets/sample_reviews.csv", *CONFIGS.iterdir()]
    names = {file: file.relative_to(PROJECT).as_posix() for file in files}
    if taken := [folder / name for name in names.values() if (folder / name).exists()]:
        raise OposumError(f"{taken[0]} exists, and may hold your edits. Name another folder.")
    with new_files(folder, names.values()) as staged:
        for file, name in names.items():
            shutil.copyfile(file, staged.path(name))


def read_config(given: Path, overrides: dict[str, Any] | None = None) -> Any:
    """A file, or else one of ours by its name."""
    from spacy.util import load_config

    ours = {path.stem: path for path in sorted(CONFIGS.glob("*.cfg"))}
    if not given.is_file() and (given.stem not in ours or given.parent != Path()):
        raise OposumError(
            f"There is no config {given}. Name one of {', '.join(ours)}, or a file. "
            "`spacy-oposum project FOLDER` writes ours, to edit."
        )
    try:
        return load_config(given if given.is_file() else ours[given.stem], overrides or {})
    except (ValueError, configparser.Error) as error:
        raise OposumError(f"{given} cannot be read as a spaCy config: {error}") from error
