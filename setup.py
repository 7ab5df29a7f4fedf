"""Puts the spaCy project, which a clone keeps at its top, into the wheel. See setup.cfg too."""

from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithProject(build_py):
    def run(self) -> None:
        super().run()
        for file in (
            Path("project.yml"),
            Path("assets/sample_reviews.csv"),
            *Path("configs").iterdir(),
        ):
            copy = Path(self.build_lib, "spacy_oposum", "project", file)
            self.mkpath(str(copy.parent))
            self.copy_file(str(file), str(copy))


setup(cmdclass={"build_py": BuildWithProject})
