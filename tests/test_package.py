"""The package as it is installed."""

import json
import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
REGISTERED = re.compile(r'(?:registry\.\w+(?:\.register)?|Language\.factory)\(\s*"([^"]+)"')


def python(*arguments, **options):
    return subprocess.check_output([sys.executable, *map(str, arguments)], text=True, **options)


def test_every_registered_name_has_an_entry_point_that_loads():
    sources = (path.read_text("utf-8") for path in (ROOT / "spacy_oposum").rglob("*.py"))
    names = {name for source in sources for name in REGISTERED.findall(source)}
    entry_points = distribution("spacy-oposum").entry_points
    assert {entry.name for entry in entry_points} == {*names, "spacy-oposum"}
    assert all(callable(entry.load()) for entry in entry_points)


def test_the_bundled_weights_stay_small():
    sizes = [path.stat().st_size for path in (ROOT / "spacy_oposum/bundled").glob("*.safetensors")]
    assert len(sizes) == 7
    assert sum(sizes) < 40_000_000


@pytest.mark.slow
def test_the_readme_example_runs_and_imports_nothing_heavy():
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)
    *printed, modules = python("-c", f"{example}import sys; print(*sys.modules)").splitlines()
    assert f"# {printed[0]}" in example
    # transformers is not listed: spaCy itself imports it wherever spacy-transformers is installed.
    assert not {"gensim", "sklearn", "pandas", "dask"} & set(modules.split())


@pytest.mark.slow
def test_the_wheel_runs_the_main_job_outside_the_checkout(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(ROOT / "spacy_oposum", source / "spacy_oposum")
    for name in ("assets", "configs"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("corpora"))
    for (
        name
    ) in "setup.cfg setup.py MANIFEST.in pyproject.toml project.yml README.md LICENSE".split():
        shutil.copy(ROOT / name, source)
    python("-m", "build", "--no-isolation", "--outdir", tmp_path, source)  # by way of the sdist
    python("-m", "pip", "install", "--no-deps", "--target", site, *tmp_path.glob("*.whl"))
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    assert str(site) in python("-c", "import spacy_oposum as s; print(s.__file__)", **options)
    python(site / "bin/spacy-oposum", "summarize", ROOT / "assets/sample_reviews.csv", **options)
    products = json.loads((tmp_path / "out/summaries.json").read_text("utf-8"))["products"]
    assert len(products) == 4
    assert all(product["summary"] for product in products)
    assert "<html" in (tmp_path / "out/report.html").read_text("utf-8")
    python(site / "bin/spacy-oposum", "project", "mine", **options)
    for file in (ROOT / "project.yml", ROOT / "assets/sample_reviews.csv", *ROOT.glob("configs/*")):
        assert not file.is_symlink()
        assert (tmp_path / "mine" / file.relative_to(ROOT)).read_bytes() == file.read_bytes()


@pytest.mark.slow
def test_help_lists_a_users_commands_first_and_imports_no_research():
    code = (
        "import atexit, sys; from spacy_oposum.cli import main;"
        "atexit.register(lambda: print(*sys.modules)); main()"
    )
    shown, modules = python("-c", code, "--help").rstrip().rsplit("\n", 1)
    order = ["Reviews", "summarize", "Training", "prepare", "Research", "reproduce"]
    assert sorted(order, key=lambda word: shown.index(f" {word} ")) == order
    assert "spacy_oposum.research" not in modules.split()


@pytest.mark.slow
def test_a_console_without_emoji_ends_no_command(tmp_path):
    (labels := tmp_path / "labels.csv").write_text(
        "text,aspect\nGreat bass,sound 🎧\nWeak battery,电池\n", encoding="utf-8"
    )
    (seeds := tmp_path / "seeds.yml").write_text("sound 🎧: [bass]\n电池: [battery]", "utf-8")
    command = ["-m", "spacy_oposum", "evaluate", "--labels", labels, "--aspects", seeds]
    shown = python(*command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, encoding="cp1252")
    assert "sound ?" in shown
