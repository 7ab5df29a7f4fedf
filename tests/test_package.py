"""The package as it is installed."""

import json
import os
import re
import shutil
import subprocess
import sys
import venv
from importlib.metadata import distribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from spacy_oposum.extras import missing_module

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
    sizes = [path.stat().st_size for path in (ROOT / "spacy_oposum/bundled").rglob("*.safetensors")]
    assert 0 < sum(sizes) < 45_000_000


@pytest.mark.slow
def test_the_readme_example_runs_and_imports_nothing_heavy():
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)
    *printed, modules = python("-c", f"{example}import sys; print(*sys.modules)").splitlines()
    assert f"# {printed[0]}" in example
    # transformers is not listed: spaCy itself imports it wherever spacy-transformers is installed.
    assert not {"gensim", "sklearn", "pandas", "dask"} & set(modules.split())


def required_by(name, found):
    """What installing it brings, without extras."""
    for requirement in map(Requirement, distribution(name).requires or ()):
        needed = not requirement.marker or requirement.marker.evaluate({"extra": ""})
        if needed and requirement.name not in found:
            found.add(requirement.name)
            required_by(requirement.name, found)
    return found


def fresh_environment(folder):
    """With the base requirements alone, linked from this one so that nothing is downloaded."""
    venv.create(folder, symlinks=True)
    [site] = folder.glob("lib/*/site-packages")
    for installed in map(distribution, required_by("spacy-oposum", set())):
        for top in {file.parts[0] for file in installed.files} - {"..", "__pycache__"}:
            if not (site / top).exists():
                (site / top).symlink_to(installed.locate_file(top))
    return folder / "bin"


@pytest.mark.slow
def test_a_users_commands_run_from_the_wheel_in_a_fresh_environment(tmp_path):
    source, scripts = tmp_path / "source", fresh_environment(tmp_path / "fresh")
    shutil.copytree(ROOT / "spacy_oposum", source / "spacy_oposum")
    for name in ("assets", "configs"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("corpora"))
    for (
        name
    ) in "setup.cfg setup.py MANIFEST.in pyproject.toml project.yml README.md LICENSE".split():
        shutil.copy(ROOT / name, source)
    python("-m", "build", "--no-isolation", "--outdir", tmp_path, source)  # by way of the sdist
    [wheel] = tmp_path.glob("*.whl")
    environment = os.environ | {"PYTHONPATH": ""}
    install = ["install", "--no-index", "--no-deps", wheel]
    python("-m", "pip", "--python", scripts / "python", *install, cwd=tmp_path, env=environment)

    def run(*arguments, succeeds=True):
        command = [scripts / "spacy-oposum", *arguments]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert (done.returncode == 0) == succeeds, done.stderr
        return done.stdout + done.stderr

    reviews = ROOT / "assets/sample_reviews.csv"
    run("sample", reviews, "--size", "30", "--output", "sheet.xlsx")
    run("summarize", reviews, "--checked", "sheet.xlsx")
    summaries = json.loads((tmp_path / "out/summaries.json").read_text("utf-8"))
    assert [bool(product["summary"]) for product in summaries["products"]] == [True] * 4
    assert summaries["checked"]["reviews"] == 30
    assert "<html" in (tmp_path / "out/report.html").read_text("utf-8")
    assert "Cross-validated F1 on 30 reviews" in run("teach", "sheet.xlsx", "--output", "taught")

    (tmp_path / "labels.csv").write_text(
        "text,aspect,sentiment\nGreat bass,sound,positive\nWeak battery,battery,negative\n"
    )
    run("prepare", "--labels", "labels.csv")
    steps = ["--training.max_steps", "2", "--training.eval_frequency", "2"]
    run("train", "fast", "--output", "trained", "--paths.seeds", "bluetooth", *steps)
    shown = run("evaluate", "--labels", "labels.csv", "--pipeline", "trained/model-best")
    assert "Sentiment of 2 labelled clauses" in shown
    advice = run("seeds", "labels.csv", succeeds=False)
    assert re.search(r"fresh/bin/python\S* -m pip install .*'spacy-lookups-data>=", advice)
    assert "spacy-oposum[" not in advice

    run("project", "mine")
    for file in (ROOT / "project.yml", ROOT / "assets/sample_reviews.csv", *ROOT.glob("configs/*")):
        assert not file.is_symlink()
        assert (tmp_path / "mine" / file.relative_to(ROOT)).read_bytes() == file.read_bytes()


def test_a_missing_module_is_traced_to_its_extra():
    assert re.search(r"train extra .* install .*gensim>=", missing_module("gensim.models"))
    assert re.search(r"dask extra .* install .*dask\[", missing_module("distributed"))
    assert "install " not in missing_module("unheard_of")


@pytest.mark.slow
def test_help_lists_a_users_commands_first_and_imports_no_benchmark():
    code = (
        "import atexit, sys; from spacy_oposum.cli import main;"
        "atexit.register(lambda: print(*sys.modules)); main()"
    )
    shown, modules = python("-c", code, "--help").rstrip().rsplit("\n", 1)
    order = ["Reviews", "summarize", "Training", "prepare", "Research", "reproduce"]
    assert sorted(order, key=lambda word: shown.index(f" {word} ")) == order
    assert "spacy_oposum.evaluation" not in modules.split()


@pytest.mark.slow
def test_a_console_without_emoji_ends_no_command(tmp_path):
    (labels := tmp_path / "labels.csv").write_text(
        "text,aspect\nGreat bass,sound 🎧\nWeak battery,电池\n", encoding="utf-8"
    )
    (seeds := tmp_path / "seeds.yml").write_text("sound 🎧: [bass]\n电池: [battery]", "utf-8")
    command = ["-m", "spacy_oposum", "evaluate", "--labels", labels, "--aspects", seeds]
    shown = python(*command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, encoding="cp1252")
    assert "sound ?" in shown
