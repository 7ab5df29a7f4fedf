"""The spaCy project: the workflow, the configs and the sample reviews."""

import shutil
from pathlib import Path

from ..errors import OposumError

_PACKAGE = Path(__file__).parents[1]
# setup.py copies the files into the wheel. In a clone they are at the top.
PROJECT = _PACKAGE / "project" if (_PACKAGE / "project").is_dir() else _PACKAGE.parent
CONFIGS = PROJECT / "configs"


def copy_project(folder: Path) -> None:
    files = [PROJECT / "project.yml", PROJECT / "assets/sample_reviews.csv", *CONFIGS.iterdir()]
    copies = {file: folder / file.relative_to(PROJECT) for file in files}
    if taken := [copy for copy in copies.values() if copy.exists()]:
        raise OposumError(f"{taken[0]} exists, and may hold your edits. Name another folder.")
    for file, copy in copies.items():
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
