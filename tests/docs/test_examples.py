"""The README and the tutorial work as they are written."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_oposum import cli

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.M | re.S)

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("commands")]


@pytest.fixture
def follow(tmp_path, monkeypatch, capsys):
    """Does what a page's blocks say, in an empty folder, and returns all that was printed."""
    monkeypatch.chdir(tmp_path)

    def run(line):
        match shlex.split(line, comments=True):
            case ["spacy-oposum", *arguments]:
                result = CliRunner().invoke(cli.app, arguments, catch_exceptions=False)
                assert result.exit_code == 0, result.output
                print(result.output)
            case ["cd", folder]:
                monkeypatch.chdir(folder)
            case ["make", target]:  # which would install; its own commands of ours are run
                recipe = re.search(rf"^{target}:.*\n((?:\t.*\n)+)", read("Makefile"), re.M)[1]
                for command in re.findall(r"\$\(BIN\)/(spacy-oposum .*)", recipe):
                    run(command)
            case words:
                assert words == ["pip", "install", "."]

    def follow(page):
        for language, code in BLOCK.findall(read(page)):
            if language == "sh":
                for line in code.splitlines():
                    run(line)
            elif language == "python":
                exec(code, {})
            elif language == "yaml":  # its first line names the file
                Path(code.splitlines()[0].removeprefix("# ")).write_text(code, encoding="utf-8")
        return capsys.readouterr().out

    return follow


def read(page):
    return (ROOT / page).read_text("utf-8")


def test_the_readme(follow, tmp_path):
    (tmp_path / "assets").mkdir()
    for copy in ("assets/sample_reviews.csv", "reviews.csv"):
        shutil.copy(ROOT / "assets/sample_reviews.csv", copy)
    printed = follow("README.md")
    assert re.search(r"^# (\[.*)", read("README.md"), re.M)[1] in printed
    assert {path.name for path in Path("out").glob("[!.]*")} == {
        "report.html",
        "opinions.csv",
        "summaries.json",
        "codebook.yml",
        "report.xlsx",
    }


def test_the_tutorial(follow):
    printed = follow("docs/tutorial.md")
    assert re.search(r"^may.csv: .*", read("docs/tutorial.md"), re.M)[0] in printed
    assert "Aspects: the preset bluetooth" in printed
    assert "Top complaints, in 196 reviews" in printed
    complaints = dict(re.findall(r"^(.+): (\d+) of \d+ complain$", printed, re.M))
    assert max(complaints, key=lambda product: int(complaints[product])) == "Pebbit Mini"
    product = json.loads(Path("out/summaries.json").read_text("utf-8"))["products"][0]
    assert "calls" in {aspect["aspect"] for aspect in product["aspects"]}  # kept through `teach`
