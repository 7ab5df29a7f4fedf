import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path

import pytest

import spacy_oposum
from spacy_oposum.analysis.outputs import FILES
from spacy_oposum.analysis.run import summarize
from spacy_oposum.pipeline.loading import default_pipeline
from spacy_oposum.writing import RECORD

SEEDS = {"sound": ["sound", "bass"], "battery": ["battery", "charge"], "price": ["price"]}
THINGS = ["sound", "bass", "battery", "price", "box", "delivery"]
VERDICTS = ["wonderful", "excellent", "awful", "terrible", "as described"]


@pytest.fixture(scope="session")
def seeds_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("seeds") / "seeds.json"
    path.write_text(json.dumps(SEEDS))
    return path


@pytest.fixture(scope="session")
def seeded_nlp():
    return default_pipeline(SEEDS)


@pytest.fixture(scope="session")
def many_records():
    """Enough for several partitions, with duplicates across them and some empty records."""
    rng = random.Random(0)

    def sentence():
        return f"The {rng.choice(THINGS)} is {rng.choice(VERDICTS)}."

    return [
        {
            "product": f"P{rng.randrange(4)}",
            "rating": rng.randint(1, 10),
            "date": f"2024-0{rng.randint(1, 6)}-15",
            "text": " ".join(sentence() for _ in range(rng.choice([0, 1, 1, 1, 1, 2]))),
        }
        for _ in range(8000)
    ]


@pytest.fixture(scope="session")
def large_export(many_records, tmp_path_factory):
    path = tmp_path_factory.mktemp("large") / "large.jsonl"
    path.write_text("".join(json.dumps(record) + "\n" for record in many_records))
    return path


@pytest.fixture(scope="session")
def outputs_in():
    def outputs_in(folder):
        assert sorted(path.name for path in folder.iterdir()) == sorted([*FILES, RECORD])
        return {name: (folder / name).read_bytes() for name in FILES}

    return outputs_in


@pytest.fixture(scope="session")
def large_outputs(large_export, seeds_file, outputs_in, tmp_path_factory):
    """What one process makes of the large export."""
    folder = tmp_path_factory.mktemp("single")
    summarize(large_export, aspects=seeds_file, output=folder)
    return outputs_in(folder)


@pytest.fixture
def start():
    """Starts `python -m ...` on this checkout, and ends it with the test."""
    started = []
    root = str(Path(spacy_oposum.__file__).parents[1])

    def start(*arguments, env=(), **options):
        environment = {**os.environ, "PYTHONPATH": root, "OMP_NUM_THREADS": "1", **dict(env)}
        command = [sys.executable, "-m", *map(str, arguments)]
        started.append(subprocess.Popen(command, env=environment, **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


@pytest.fixture(scope="session")
def wait_for():
    def wait_for(condition):
        deadline = time.monotonic() + 300
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.005)

    return wait_for
