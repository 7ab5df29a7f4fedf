import csv
import random

import pytest
from typer.testing import CliRunner

from spacy_oposum.cli import app, evaluate, prepare, sample, summarize, teach, train  # noqa: F401

SEEDS = "sound: [sound, bass]\nbattery: [battery, charge]\nprice: [price]\n"
# No seed tells that this user counts the hinge under price and the lamp under battery.
THINGS = {"sound": ["sound", "bass"], "battery": ["battery", "lamp"], "price": ["price", "hinge"]}
VERDICTS = {"praise": ["wonderful", "excellent", "great"], "complaint": ["awful", "terrible"]}
# Each review ends differently, so that none is a duplicate and no ending is a footer.
OWNERS = (
    "son aunt niece uncle wife dad mum boss friend cousin sister nephew coach tutor twin".split()
)
MONTHS = "January February March April May June July August September October".split()


@pytest.fixture(scope="session")
def run():
    def run(*arguments, status=0):
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return run


@pytest.fixture(scope="session")
def write_csv():
    def write_csv(path, rows, encoding="utf-8", **dialect):
        with path.open("w", encoding=encoding, errors="replace", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), **dialect)
            writer.writeheader()
            writer.writerows(rows)
        return path

    return write_csv


@pytest.fixture(scope="session")
def read_csv():
    def read_csv(path):
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return read_csv


@pytest.fixture(scope="session")
def things():
    return THINGS


@pytest.fixture(scope="session")
def truth():
    """Reviews, each with its right labels."""
    rng, rows = random.Random(0), []
    for number in range(150):
        labels = {aspect: rng.choice(list(VERDICTS)) for aspect in rng.sample(list(THINGS), 2)}
        lines = [
            f"The {rng.choice(THINGS[aspect])} is {rng.choice(VERDICTS[label])}."
            for aspect, label in labels.items()
        ]
        text = "\n".join(
            [*lines, f"It’s for my {OWNERS[number % 15]} in {MONTHS[number // 15]} 🎧"]
        )
        rows.append({"text": text, **dict.fromkeys(THINGS, ""), **labels})
    return rows


@pytest.fixture(scope="session")
def folder(tmp_path_factory, truth, write_csv, run):
    """With reviews.csv, seeds.yml, and sheet.csv as `sample` wrote it."""
    folder = tmp_path_factory.mktemp("checking")
    (folder / "seeds.yml").write_text(SEEDS)
    export = write_csv(folder / "reviews.csv", [{"text": row["text"]} for row in truth])
    flags = ["--aspects", folder / "seeds.yml", "--size", 60]
    run("sample", export, *flags, "--output", folder / "sheet.csv")
    return folder


@pytest.fixture
def corrected(folder, truth, read_csv):
    """The sheet's rows, once a person has corrected them."""
    rows = read_csv(folder / "sheet.csv")
    return [row | truth[int(row["row"]) - 1] | {"text": row["text"]} for row in rows]
