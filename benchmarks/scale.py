"""How `spacy-oposum summarize` scales. Each case prints its figures; docs/results.md has ours.

python benchmarks/scale.py [workers|products|million] [--quick] [--data DIR]
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from spacy_oposum.evaluation.corpora.rated import RatedReview, read_rated
from spacy_oposum.training.files import DEFAULT_DATA

PRODUCTS = 1000


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float  # the peak of the largest process

    def __str__(self) -> str:
        return f"{self.wall:.1f} s, {self.cpu:.1f} s of CPU, {self.megabytes:.0f} MB"


def write_export(path: Path, reviews: list[RatedReview], count: int, products: int) -> Path:
    """Repeats the reviews. Each gets a word of its own, so none is a duplicate or all cached."""
    with path.open("w", encoding="utf-8") as file:
        for number in range(count):
            review = reviews[number % len(reviews)]
            # Spread by a hash, so that a product does not get the same review each time round.
            product = (number * 2654435761 >> 8) % products
            varied = review._replace(product=f"P{product}", text=f"{review.text} Ref x{number:x}.")
            file.write(json.dumps(varied._asdict()) + "\n")
    return path


def run_command(export: Path, workers: int = 1) -> Cost:
    """The whole command in a new process, on one thread a process."""
    output = export.with_name("out")
    command = [sys.executable, "-m", "spacy_oposum", "summarize", str(export)]
    command += ["--aspects", "bluetooth", "--output", str(output), "--workers", str(workers)]
    start = time.perf_counter()
    environment = os.environ | {"OMP_NUM_THREADS": "1"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {' '.join(command)}")
    unit = 1e6 if sys.platform == "darwin" else 1e6 / 1024
    cpu = usage.ru_utime + usage.ru_stime
    return Cost(time.perf_counter() - start, cpu, usage.ru_maxrss / unit)


def compare(names: tuple[str, str], first: Cost, second: Cost) -> None:
    print(f"  {names[0]}: {first}\n  {names[1]}: {second}")
    print(f"  ratio: {first.wall / second.wall:.2f} (of CPU: {first.cpu / second.cpu:.2f})")


def workers(folder: Path, settings: argparse.Namespace) -> None:
    """One worker against two, on the bluetooth corpus's number of products."""
    count = 40_000 if settings.quick else 100_000
    export = write_export(folder / "export.jsonl", corpus(settings), count, 27)
    compare((f"{count:,}, 1 worker", "2 workers"), run_command(export), run_command(export, 2))


def products(folder: Path, settings: argparse.Namespace) -> None:
    """One large product against many."""
    count = 10_000 if settings.quick else 100_000
    costs = [
        run_command(write_export(folder / "export.jsonl", corpus(settings), count, number))
        for number in (1, PRODUCTS)
    ]
    compare((f"{count:,}, 1 product", f"{PRODUCTS:,} products"), *costs)


def million(folder: Path, settings: argparse.Namespace) -> None:
    """Ten times the reviews, of the same products."""
    count = 100_000 if settings.quick else 1_000_000
    costs = [
        run_command(write_export(folder / "export.jsonl", corpus(settings), number, PRODUCTS))
        for number in (count, count // 10)
    ]
    compare((f"{count:,}", f"{count // 10:,}"), *costs)


def corpus(settings: argparse.Namespace) -> list[RatedReview]:
    names = ("bluetooth", "electronics", "shoes")
    reviews = [review for name in names for review in read_rated(settings.data, name)]
    return [review for review in reviews if len(review.text) <= settings.max_chars]


def main() -> None:
    cases = {case.__name__: case for case in (workers, products, million)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help=f"of {', '.join(cases)}; all by default")
    parser.add_argument("--data", type=Path, default=DEFAULT_DATA, help="the corpora's folder")
    parser.add_argument("--quick", action="store_true", help="fewer reviews and no repeats")
    parser.add_argument("--max-chars", type=int, default=100_000, help="leave out longer reviews")
    settings = parser.parse_args()
    if unknown := set(settings.cases) - set(cases):
        parser.error(f"no such case: {', '.join(sorted(unknown))}")
    for name in settings.cases or cases:
        print(f"{name}: {cases[name].__doc__}", flush=True)
        with TemporaryDirectory() as folder:
            cases[name](Path(folder), settings)


if __name__ == "__main__":
    main()
