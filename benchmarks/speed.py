"""Times every interface beside spaCy's tokenizer and the peers, in one run.

python benchmarks/speed.py --data DIR [--quick] [--only fast --only commands]

The peers need the `peers` extra, and download their models. Times are of the
processor, summed over processes, with one thread each.
"""

import multiprocessing
import os
import resource
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Annotated

import spacy
import systems
import typer

from spacy_oposum import metrics
from spacy_oposum.evaluation.corpora.oposum import DOMAINS, read_oposum
from spacy_oposum.evaluation.corpora.rated import read_rated
from spacy_oposum.evaluation.experiment import gold
from spacy_oposum.evaluation.tables import Row, Table
from spacy_oposum.seeds import Seeds
from spacy_oposum.training.clarity import clarity_seeds
from spacy_oposum.training.files import DEFAULT_DATA

SAMPLE = Path(__file__).parents[1] / "assets/sample_reviews.csv"
REVIEWS = {"electronics": 4000, "hotels": 1500, "shoes": 200}  # nothing was profiled on these
WARM_UP = 50
FLOOR = "spaCy tokenizer"
Maker = Callable[[Seeds], systems.Tokenizer]

# Each with the share of the reviews that it reads. Its floor is the tokenizer on the same ones.
SYSTEMS: dict[str, tuple[Maker, float]] = {
    FLOOR: (systems.Tokenizer, 1),
    "fast: nlp.pipe, four components": (systems.FourComponents, 1),
    "fast: the same, one review a call": (systems.OneAtATime, 0.25),
    "fast: the same, in two processes": (systems.TwoProcesses, 1),
    "fast: the same, and the summarizer's summary": (systems.Summarizer, 1),
    "fast: nlp.pipe of load()": (partial(systems.Ready, name="fast"), 1),
    "fast: summarize, to the report": (systems.Summarize, 1),
    "transformer: nlp.pipe": (partial(systems.Ready, name="transformer"), 0.1),
    "multilingual: nlp.pipe": (partial(systems.Ready, name="multilingual"), 0.1),
    "peer: keywords and VADER": (systems.KeywordsAndVader, 1),
    "peer: sumy LexRank": (systems.LexRank, 0.25),
    "peer: MiniLM and DistilBERT": (systems.MiniLmAndDistilBert, 0.05),
    **{
        f"peer: sentence-transformers, {name}": (partial(systems.SentenceEncoder, name=name), 0.1)
        for name in ("all-MiniLM-L6-v2", "all-mpnet-base-v2")
    },
}
COMMAND_FLOOR = "import spacy, and a blank pipeline"
COMMANDS = {
    COMMAND_FLOOR: ["-c", "import spacy; spacy.blank('en')('Good.')"],
    "load(), and a first review": ["-c", "import spacy_oposum; spacy_oposum.load()('Good.')"],
    "summarize": ["-m", "spacy_oposum", "summarize", SAMPLE, "--output", "out"],
    "summarize --codebook": ["-m", "spacy_oposum", "summarize", SAMPLE, "--output", "again"]
    + ["--codebook", "out/codebook.yml"],
    "suggest": ["-m", "spacy_oposum", "suggest", SAMPLE, "--output", "seeds.yml"],
    "sample": ["-m", "spacy_oposum", "sample", SAMPLE, "--size", "50", "--output", "sheet.csv"],
    "teach": ["-m", "spacy_oposum", "teach", "sheet.csv", "--output", "taught"],
}


def processor_seconds(work: Callable[[], object]) -> float:
    def used() -> float:
        usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
        return sum(usage.ru_utime + usage.ru_stime for usage in usages)

    start = used()
    work()
    return used() - start


def seconds(make: Maker, seeds: Seeds, texts: list[str]) -> float:
    system = make(seeds)
    system.read(texts[:WARM_UP])
    return processor_seconds(partial(system.read, texts[WARM_UP:]))


def measure(name: str, seeds: Seeds, data: Path, corpus: str, scale: float) -> list[float]:
    """-> reviews a second, times the floor, and peak MB. It needs a process of its own.

    In a second run, the words that the first has looked up would cost nothing.
    """
    multiprocessing.set_start_method(None, force=True)  # the platform's, not this process's own
    make, share = SYSTEMS[name]
    count = max(10, round(REVIEWS[corpus] * share * scale))
    texts = [review.text for review in islice(read_rated(data, corpus), WARM_UP + count)]
    floor, own = (seconds(each, seeds, texts) for each in (systems.Tokenizer, make))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return [count / own, own / floor, peak / (2**20 if sys.platform == "darwin" else 2**10)]


def accuracy(name: str, seeds: Seeds, data: Path) -> dict[str, float]:
    """Not in the main process, whose peak memory every later one would inherit."""
    nlp, system = spacy.blank("en"), SYSTEMS[name][0](seeds)
    tests = {domain: read_oposum(nlp, data, domain, "test") for domain in DOMAINS}
    if not (answers := system.answer(tests["bluetooth"])):
        return {}
    found = [name.lower().replace("_", " ") for name in answers[0]]
    right = [
        [name.lower().replace("_", " ") for name in names]
        for names in gold(tests["bluetooth"], "aspects")
    ]
    rated = [doc for docs in tests.values() for doc in docs if "rating" in doc.cats]
    return {
        "aspect F1": 100 * metrics.aspect_micro_f1(found, right),
        "r, polarity": metrics.pearson(system.answer(rated)[1], gold(rated, "polarity")),
    }


def system_rows(names: list[str], data: Path, quick: bool, repeats: int) -> Iterator[Row]:
    seeds = clarity_seeds(read_oposum(spacy.blank("en"), data, "bluetooth", "dev"))
    with ProcessPoolExecutor(
        1, multiprocessing.get_context("spawn"), max_tasks_per_child=1
    ) as pool:
        for name in names:
            scores, peaks = {}, []
            for corpus in ["shoes"] if quick else REVIEWS:
                job = partial(measure, name, seeds, data, corpus, 0.2 if quick else 1)
                runs = [pool.submit(job).result() for _ in range(repeats)]
                rate, ratio, peak = map(median, zip(*runs, strict=True))
                scores |= {f"{corpus}/s": round(rate), f"{corpus}, × tokenizer": ratio}
                peaks.append(round(peak))
            scores["peak MB"] = max(peaks)
            scores |= {} if quick else pool.submit(accuracy, name, seeds, data).result()
            typer.echo(f"{name}: {scores}", err=True)
            yield Row(name, scores)


def command_rows(repeats: int) -> list[Row]:
    runs: dict[str, list[float]] = {name: [] for name in COMMANDS}
    for _ in range(repeats):
        with TemporaryDirectory() as folder:
            run = partial(subprocess.run, cwd=folder, check=True, stdout=subprocess.DEVNULL)
            for name, words in COMMANDS.items():
                runs[name].append(processor_seconds(partial(run, [sys.executable, *words])))
    times = {name: median(each) for name, each in runs.items()}
    floor = times[COMMAND_FLOOR]
    return [Row(name, {"seconds": time, "× import": time / floor}) for name, time in times.items()]


def main(
    data: Path = DEFAULT_DATA,
    only: Annotated[
        list[str] | None, typer.Option(help="The rows whose names hold this; or `commands`.")
    ] = None,
    repeats: Annotated[int, typer.Option(min=1, help="Each figure is their median.")] = 1,
    quick: Annotated[bool, typer.Option(help="A few reviews, to see that it runs.")] = False,
) -> None:
    os.environ.update(OMP_NUM_THREADS="1", MKL_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    if names := [name for name in SYSTEMS if not only or any(part in name for part in only)]:
        note = f"Processor time, on reviews that were not seen in the {WARM_UP} of warming up."
        typer.echo(Table("Speed", list(system_rows(names, data, quick, repeats)), note).markdown())
    if not only or "commands" in only:
        note = "Processor time of a new process, on the sample reviews."
        typer.echo(Table("Whole commands", command_rows(repeats), note).markdown())


if __name__ == "__main__":
    typer.run(main)
